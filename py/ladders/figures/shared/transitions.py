"""A game's transition matrix as the figures show it: its entries as text, and as a heatmap."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Idea
from ladders.drawing.heatmap import Heatmap, Texts, written
from ladders.drawing.numbers import rough_percent
from ladders.game.board import Jump
from ladders.game.rules import Game, Move
from ladders.game.transitions import landing_table
from ladders.markov.arrays import Mask, Matrix


def transition_heatmap(
    game: Game, squares: Sequence[int], title: str, tints: dict[Idea, Mask] | None = None
) -> Heatmap:
    """P with its rows and columns in the order of `squares`.

    Unless other `tints` are given, an entry reached by a ladder or a chute has that one's colour.
    """
    among = np.ix_(squares, squares)
    P = chain(game).P[among]
    if tints is None:
        tints = {kind: entries[among] for kind, entries in _by_jump(game).items()}
    summary = f"Of its {P.size:,} entries, {np.count_nonzero(P):,} are not 0."
    return Heatmap(title, P, _texts(game, P), squares, _scale(game, P), summary, tints=tints)


def jump_taken(move: Move) -> Jump | None:
    """The ladder or chute that a spin lands on, followed to where it leaves the player."""
    return (
        None if move.landing is None or move.landing == move.end else Jump(move.landing, move.end)
    )


def _scale(game: Game, P: Matrix) -> Axis:
    """A log scale about the chance of one face. An end that some entries lie beyond says so."""
    usual = max(game.spinner.chances)
    low, high = usual / 16, min(2 * usual, 1)
    beyond = {low: " or less" * bool(P[P > 0].min() < low), high: " or more" * (high < 1)}
    return Axis("", low, high, lambda end: rough_percent(end) + beyond[end], log=True)


def _by_jump(game: Game) -> dict[Idea, Mask]:
    """The entries of P that come by a ladder, and by a chute; none if a turn may take both."""
    if not game.is_one_spin_a_turn:
        return {}
    climbs = np.zeros(chain(game).P.shape, dtype=int)
    landings = landing_table(game)
    for start, end in game.board.destinations.items():
        climbs[(landings == start).any(axis=1), end] = end - start
    return {"ladder": climbs > 0, "chute": climbs < 0}


def _texts(game: Game, P: Matrix) -> Texts:
    """Exact fractions where a turn is one spin, and otherwise decimals. Zeros are left blank."""
    if not game.is_one_spin_a_turn:
        return written(P, digits=3)
    outcomes = sum(game.spinner.weights)
    texts = np.full(P.shape, "", dtype=object)
    texts[P > 0] = [_fraction(chance, outcomes) for chance in P[P > 0].tolist()]
    return texts


@lru_cache(maxsize=256)
def _fraction(chance: float, outcomes: int) -> str:
    return str(Fraction(round(chance * outcomes), outcomes))
