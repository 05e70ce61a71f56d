"""The mean of a game by three routes: a solve, the summed distribution, and simulation."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ladders.analysis.answers import distribution
from ladders.analysis.chain import chain
from ladders.drawing.numbers import number, percent, scientific, whole
from ladders.figures.shared.bins import sample
from ladders.game.rules import Game
from ladders.words import counted


class Mean(NamedTuple):
    """An answer as the page writes it, and how it came about."""

    answer: str
    working: str


class ThreeMeans(NamedTuple):
    solved: Mean
    summed: Mean
    simulated: Mean


@lru_cache(maxsize=6)
def three_means(game: Game, seed: int) -> ThreeMeans:
    return ThreeMeans(_solved(game), _summed(game), _simulated(game, seed))


def _solved(game: Game) -> Mean:
    solved = chain(game)
    if not solved.ends:
        return Mean(number(math.inf), "a player can reach a square with no way home")
    return Mean(_precise(solved.mean), f"the sum of row {solved.start} of N")


def _summed(game: Game) -> Mean:
    lengths = distribution(game)
    if not chain(game).ends:
        return Mean(number(math.inf), f"{percent(lengths.never)} of games never end")
    if not lengths.is_complete:
        return Mean(number(None), "too many terms to add up")
    # Σ n·P(T = n) is also Σ P(T > n), the form in which the far terms come.
    total = 1 + float(lengths.terms.weights @ lengths.terms.survival)
    cut = min(int(np.count_nonzero(lengths.survival > 1e-3)), lengths.cut)
    head = float(np.arange(cut + 1) @ lengths.pmf[: cut + 1])
    tail = _precise(max(total - head, 0))
    working = f"{_precise(head)} up to turn {whole(cut)}, and a tail of {tail}"
    return Mean(_precise(total), working)


def _simulated(game: Game, seed: int) -> Mean:
    solved = chain(game)
    if not solved.can_finish[solved.start]:
        return Mean(number(None), "no game would ever end")
    tally = sample(game, seed)
    if tally.stopped or not tally.games:
        return Mean(number(None), "these games are too long to play out here")
    if not solved.ends:
        answer = number(math.inf if tally.stuck else None)
        return Mean(answer, f"{tally.stuck:,} of {counted(tally.games, 'game')} got stuck for ever")
    # With one standard error, a third of all games would seem to disagree with the other routes.
    answer = f"{number(tally.mean)}\u00a0± {number(2 * tally.standard_error)}"
    return Mean(answer, f"{counted(tally.games, 'game')}, ± two standard errors")


def _precise(mean: float) -> str:
    """Enough digits to show that two routes agree, and none that are only rounding."""
    return number(mean, 4) if mean < 1e5 else scientific(mean, 5)
