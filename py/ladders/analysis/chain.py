"""A game's Markov chain, whose states are the squares of its board."""

import math
from functools import cached_property

import numpy as np

from ladders.analysis.caching import cached_per_game
from ladders.analysis.limits import require_room
from ladders.game.presets import describe
from ladders.game.rules import Game, require_size
from ladders.game.transitions import LOST, BySquare, Squares, compile_moves, possible_spins
from ladders.markov.arrays import frozen
from ladders.markov.chain import Chain
from ladders.markov.dense import DENSE_SIZE
from ladders.words import name_squares


@cached_per_game(most=4)
def chain(game: Game) -> "GameChain":
    """The Markov chain of a game. Each of its answers is computed when first asked for."""
    return GameChain(game)


class GameChain(Chain):
    """An array by state is also one by square, from square 0 to the last."""

    step_name = "spin"

    def __init__(self, game: Game) -> None:
        require_room(game)
        self.game, self.goal = game, game.board.size
        super().__init__(compile_moves(game), range(self.goal + 1), describe(game))

    @cached_property
    def squares(self) -> Squares:
        """The rows and columns of Q and N: transient squares, less those where jumps start."""
        kept = self.transient.copy()
        kept[[jump.start for jump in self.game.board.jumps if jump.start != self.start]] = False
        return frozen(np.flatnonzero(kept))

    @cached_property
    def landings(self) -> BySquare:
        """The mean number of spins that land on each square: at a jump's start, its uses."""
        spins = np.where(self.reachable & self.transient, self.steps_made, 0)
        spins[list(self.traps)] = math.inf
        table, chances, _ = possible_spins(self.game)
        weights = np.outer(spins, chances)[table != LOST]
        return frozen(np.bincount(table[table != LOST], weights, self.goal + 1).astype(float))

    def require_matrix(self, what: str) -> None:
        require_size(self.game, what, DENSE_SIZE)

    @property
    def block(self) -> Squares:
        return self.squares

    def why_endless(self) -> str:
        return f"This game never ends: every player gets stuck {self.where_stuck()}."

    def _inside(self, trap: tuple[int, ...]) -> str:
        if len(trap) == 1:
            return f"on {self._name(trap)}, which no spin leads away from"
        return f"going round {self._name(trap)}, with no way on to {self.goal}"

    def _name(self, trap: tuple[int, ...]) -> str:
        return f"square{'s' * (len(trap) > 1)} {name_squares(trap)}"
