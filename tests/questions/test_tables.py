import pytest

from ladders.prose.values import Grid
from ladders.questions.question import Question
from ladders.questions.tables import compare

QUESTION = Question("q", "number")
MATRIX = Grid([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"], ["sun", "rain"])
ROW = Grid([[0, 0.25, 0.75]], (), "ABC")


@pytest.mark.parametrize(
    ("truth", "typed", "share", "off", "cause"),
    [
        (MATRIX, "90% | 1-0.9 ; ½ | 0,5", 1, [], ""),
        (MATRIX, "0.9 | 0.1 ; 0.5 | 0.4", 0.5, [(1, 1)], "rain → rain. Row rain adds up to 0.9"),
        (MATRIX, "0.9 | 0.5 ; 0.1 | 0.5", 0, [(0, 1), (1, 0)], "transpose"),
        (MATRIX, "x | 0.1 ; 0.5 | 0.5", 0.5, [(0, 0)], "“x” cannot be read"),
        (ROW, " | 1/4 | 3/4", 1, [], ""),
        (ROW, "0 | 3/4 | 1/4", 0, [(0, 1), (0, 2)], "B; C"),
    ],
)
def test_each_row_earns_its_share_and_the_cells_that_are_off_are_named(
    truth, typed, share, off, cause
):
    found = compare(QUESTION, typed, truth)
    assert (found.share, found.off, bool(found.sentence)) == (share, off, bool(cause))
    assert cause in found.sentence
