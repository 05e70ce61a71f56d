"""The sum that gives the mean, cut off after so many turns."""

import numpy as np

from ladders.analysis.answers import distribution
from ladders.analysis.chain import chain
from ladders.game.rules import Game
from ladders.markov.chain import Chain


def cut_sum(game: Game | Chain, cut: int) -> float:
    """Σ n · P(T = n) for n up to `cut`."""
    lengths, solved = distribution(game), chain(game)
    if cut <= lengths.cut or lengths.is_listed:
        listed = lengths.pmf[: cut + 1]
        return float(listed @ np.arange(len(listed)))
    # Too many terms to add. Each game left out has had `cut` turns, and has its own still to come.
    where = solved.dense.advance(solved.point_mass(solved.start), cut)
    left_out = where @ (float(cut) * solved.finishing_ever + solved.turns_to_finish)
    return max(float(solved.turns_to_finish[solved.start] - left_out), 0)
