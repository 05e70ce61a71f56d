"""What a jump is worth: the mean without each jump, and with every jump that could be added.

Let h be the mean turns left, and g[x] count the moves onto s in a game from x. Sending those
moves on to t changes one column of the equations for h, so one inverse prices every such change:

    new mean = h[start] + g[start] · (h[t] − h[s]) / (1 − g[t] + g[s])

So a jump on a reachable square helps exactly when h[t] < h[s], whether it points up or down.
Where the subtractions lose too many digits, or the game may not end, the game is solved afresh.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ladders.analysis.caching import cached_per_game
from ladders.analysis.chain import GameChain, chain
from ladders.analysis.stopped_game import means_by_stopping
from ladders.analysis.whole_turns import means_by_whole_turns
from ladders.errors import GameError
from ladders.game.board import Jump
from ladders.game.rules import Game, require_size
from ladders.game.transitions import (
    LOST,
    BySquare,
    Squares,
    is_spin_by_spin,
    landing_table,
    resting_squares,
)
from ladders.markov.arrays import Mask, Matrix, frozen
from ladders.markov.solvers.dense import DENSE_SIZE, TRUSTED_MEAN, product

TOLERANCE = 1e-7
"""The formula is used where its rounding error is surely below this share of the mean."""


@dataclass(frozen=True)
class Worth:
    """What one of the board's jumps does to the game."""

    jump: Jump
    mean_without: float
    effect: float
    """The turns that it adds: negative if it helps, 0 if the game is endless either way."""
    uses: float
    """How often a game takes it, on average."""


@cached_per_game(most=4)
def jump_worths(game: Game) -> tuple[Worth, ...]:
    """Every jump of the board, the most helpful first."""
    prices = _prices(game)
    mean, landings = prices.chain.mean, prices.chain.landings
    worths = [
        Worth(jump, without, 0 if without == mean else mean - without, _uses(game, jump, landings))
        for jump, without in zip(game.board.jumps, prices.without_each_jump(), strict=True)
    ]
    return tuple(sorted(worths, key=lambda worth: worth.effect))


def _uses(game: Game, jump: Jump, landings: BySquare) -> float:
    """The landings on a jump's start, and on the starts of the jumps that lead there."""
    return float(landings[_feeding(game, jump.start)].sum())


def new_jump_means(game: Game) -> Matrix:
    """means[s, t] is the mean with the jump s→t added; NaN where no such jump is allowed."""
    return _prices(game).with_each_new_jump


def chaining(game: Game) -> Mask:
    """Whether the jump s→t would start where another ends, or end where another starts."""
    joined = np.zeros((game.board.size + 1,) * 2, dtype=bool)
    for jump in game.board.jumps:
        joined[jump.end] = joined[:, jump.start] = True
    return joined


def extreme_new_jump(game: Game, kind: str, best: bool = True) -> tuple[Jump, float] | None:
    """The best or worst new "ladder" or "chute" that joins no other jump, with its mean."""
    means = new_jump_means(game)
    starts, ends = np.nonzero(~np.isnan(means) & ~chaining(game))
    of_kind = (ends > starts) == (kind == "ladder")
    if not of_kind.any():
        return None
    starts, ends = starts[of_kind], ends[of_kind]
    # Rounded, so that ties go to the same jump on every machine.
    ranks = np.log(means[starts, ends]).round(10)
    choice = ranks.argmin() if best else ranks.argmax()
    jump = Jump(int(starts[choice]), int(ends[choice]))
    return jump, float(means[jump])


def drop_means(game: Game, jump: Jump, held: str = "whole") -> BySquare:
    """The mean for each square that a held jump could be dropped on; NaN where it cannot be.

    `held` is "start" or "end" to move that end alone, or "whole" to slide the jump by its start.
    """
    if jump in game.board.jumps:
        game = game.replace(board=game.board.removing(jump.start))
    means = new_jump_means(game)
    if held == "end":
        return means[jump.start, :]
    if held == "start":
        return means[:, jump.end]
    if held != "whole":
        raise GameError("A jump is held by its start, by its end, or whole.")
    padding = (max(-jump.length, 0), max(jump.length, 0))
    return np.pad(means.diagonal(jump.length), padding, constant_values=math.nan)


class _Prices:
    """A game's means with any one jump removed or added, all from its fundamental matrix."""

    def __init__(self, game: Game) -> None:
        require_size(game, "Pricing every jump", DENSE_SIZE)
        self.game, self.chain = game, chain(game)
        self.rest = resting_squares(game.board)

    def without_each_jump(self) -> list[float]:
        """The mean with each jump removed in turn, in the order of the board's jumps."""
        board = self.game.board
        starts = np.array([jump.start for jump in board.jumps], dtype=np.intp)
        means = np.full(len(starts), math.nan)
        if self.chain.ends and len(starts) and is_spin_by_spin(self.game):
            feeding = np.zeros((board.size + 1, len(starts)))
            for column, start in enumerate(starts.tolist()):
                feeding[_feeding(self.game, start), column] = 1
            g, highest = (product(landings, feeding) for landings in self._landings)
            means = self._redirected(g, highest, self.rest[starts], starts[:, None])[:, 0]
        return [
            GameChain(self.game.replace(board=board.removing(start))).mean
            if math.isnan(mean)
            else mean
            for start, mean in zip(starts.tolist(), means.tolist(), strict=True)
        ]

    @cached_property
    def with_each_new_jump(self) -> Matrix:
        solved, squares = self.chain, np.arange(len(self.rest))
        free = (self.rest == squares) & (squares > 0) & (squares < solved.goal)
        allowed = free[:, None] & (self.rest != squares[:, None])
        if not is_spin_by_spin(self.game):
            return frozen(means_by_whole_turns(solved, allowed))
        means = np.full(allowed.shape, math.nan)
        if solved.ends:
            g, highest = (self._at_rest(landings) for landings in self._landings)
            means = self._redirected(g, highest, squares, self.rest[None, :])
            means[:, ~solved.must_finish[self.rest]] = math.inf
            means[g[solved.start] == 0] = solved.mean
        doubtful = np.isnan(means) & allowed
        if doubtful.any():
            means = np.where(doubtful, means_by_stopping(solved, doubtful), means)
        return frozen(np.where(allowed, means, math.nan))

    @cached_property
    def _landings(self) -> tuple[Matrix, Matrix]:
        """G[x, s] counts the landings on s from x: by any spin, and by one that spins again."""
        solved, moves, table = self.chain, self.chain.moves, landing_table(self.game)
        squares, faces = np.nonzero((table != LOST) & solved.transient[:, None])
        cells, size = squares * len(table) + table[squares, faces], len(table)

        def count(chances: BySquare) -> Matrix:
            if not chances.any():
                return np.zeros((size, size))
            per_spin = np.bincount(cells, chances[faces], size**2).reshape(size, size)
            return product(solved.dense.N, moves.per_turn(per_spin.astype(float)))

        return count(moves.chances), count(moves.chances - moves.closing_chances)

    def _at_rest(self, landings: Matrix) -> Matrix:
        """Count a landing on a jump's start as a move onto its end."""
        arrivals = landings.copy()
        for start, end in self.game.board.destinations.items():
            arrivals[:, end] += landings[:, start]
        return arrivals

    def _redirected(self, g: Matrix, highest: Matrix, old: Squares, new: Squares) -> Matrix:
        """The mean if the moves that g[:, i] counts ended on new[i, j] and not on old[i].

        NaN where the formula cannot be trusted.
        """
        solved, h = self.chain, self.chain.turns_left
        i, old = np.arange(len(old))[:, None], old[:, None]
        # A spin that would have earned another ends the turn after all, if it now finishes.
        extra = (new == solved.goal) * 1.0 - (old == solved.goal)
        with np.errstate(all="ignore"):
            escape = 1 - g[new, i] + g[old, i]
            saving = (h[new] - h[old] + extra * (highest[new, i] - highest[old, i])) / escape
            uses = g[solved.start, i]
            means = solved.mean + uses * saving + extra * highest[solved.start, i]
            lost = h[new] + h[old] + np.abs(saving) * (1 + g[new, i] + g[old, i])
            error = self._rounding * (solved.mean + uses * lost / escape)
            trusted = (escape > 0) & (error < TOLERANCE * means)
        return np.where(trusted, means, math.nan)

    @property
    def _rounding(self) -> float:
        """The relative error in N, which is least when it was found without subtracting."""
        longest = float(self.chain.dense.N.sum(axis=1).max())
        return 1e-16 * (10 + longest if longest < TRUSTED_MEAN else 10)


_prices = cached_per_game(most=4)(_Prices)


def _feeding(game: Game, square: int) -> list[int]:
    """A square, and the starts of all jumps that lead to or through it."""
    squares = [square]
    for reached in squares:
        squares += [jump.start for jump in game.board.jumps if jump.end == reached]
    return squares
