"""Results as CSV, for a spreadsheet or for R."""

from ladders.analysis.answers import distribution
from ladders.formats.boards.writing import numbers_csv
from ladders.game.rules import Game
from ladders.markov.chain import Chain


def distribution_csv(game: Game | Chain) -> str:
    """P(T = n), P(T ≤ n) and P(T > n) by turn. The last P(T > n) is the tail that was cut."""
    lengths = distribution(game)
    columns = lengths.pmf, lengths.pmf.cumsum().clip(max=1), lengths.survival
    rows = zip(range(len(lengths.pmf)), *(column.tolist() for column in columns), strict=True)
    return numbers_csv(["turns", "probability", "finished", "still_playing"], rows)
