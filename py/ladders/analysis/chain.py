"""A game's Markov chain, whose states are the squares of its board."""

import math
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import NDArray

from ladders.analysis.caching import cached_per_game
from ladders.analysis.limits import require_room
from ladders.game.presets import describe
from ladders.game.rules import Game, require_size
from ladders.game.transitions import LOST, BySquare, compile_moves, possible_spins
from ladders.markov.arrays import Mask, frozen
from ladders.markov.chain import Chain
from ladders.markov.solvers.dense import DENSE_SIZE
from ladders.words import name_squares


@overload
def chain(game: Game) -> "GameChain": ...
@overload
def chain(game: Chain) -> Chain: ...
def chain(game: Game | Chain) -> Chain:
    """The Markov chain of a game. Each of its answers is computed when first asked for."""
    return game if isinstance(game, Chain) else _compiled(game)


@cached_per_game(most=4)
def _compiled(game: Game) -> "GameChain":
    return GameChain(game)


class GameChain(Chain):
    """An array by state is also one by square, from square 0 to the last."""

    step_name = "spin"

    def __init__(self, game: Game) -> None:
        require_room(game)
        self.game, self.goal = game, game.board.size
        super().__init__(compile_moves(game), range(self.goal + 1), describe(game))

    @cached_property
    def block(self) -> Mask:
        kept = self.transient.copy()
        kept[[jump.start for jump in self.game.board.jumps if jump.start != self.start]] = False
        return frozen(kept)

    @cached_property
    def squares(self) -> NDArray[np.int64]:
        """The rows and columns of Q and N: transient squares, less those where jumps start."""
        # A browser's default of 32 bits would overflow in a reader's sums.
        return frozen(np.flatnonzero(self.block).astype(np.int64))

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

    def _endless(self) -> str:
        if self.can_finish[self.start]:
            return f"This game may never end: a player can get stuck {self._where_stuck()}."
        return f"This game never ends: every player gets stuck {self._where_stuck()}."

    def _inside(self, trap: tuple[int, ...]) -> str:
        if len(trap) == 1:
            return f"on {self._name(trap)}, which no spin leads away from"
        return f"going round {self._name(trap)}, with no way on to {self.goal}"

    def _name(self, trap: tuple[int, ...]) -> str:
        return f"square{'s' * (len(trap) > 1)} {name_squares(trap)}"
