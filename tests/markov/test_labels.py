import numpy as np
import pytest

from ladders import GameError, matrix_chain

RUIN = matrix_chain([[1, 0, 0, 0], [0.4, 0, 0.6, 0], [0, 0.4, 0, 0.6], [0, 0, 0, 1]], "abcd")
B, N = RUIN.B, RUIN.N


@pytest.mark.parametrize(
    ("array", "rows", "columns"),
    [
        *((x, "bc", "ad") for x in (B, B.round(2), np.round(B, 1), 100 * B, 1 - B, N @ B)),
        *((x, "bc", "ad") for x in (RUIN.exact.B, RUIN.exact.B.astype(float))),
        *((x, "bc", "bc") for x in (N, N.round(), RUIN.Q, N - np.eye(2), RUIN.exact.N)),
        (B.T, "ad", "bc"),
        (RUIN.power(2), "abcd", "abcd"),
        (np.ones((4, 4)), "abcd", "abcd"),
    ],
)
def test_a_matrix_keeps_its_states_through_arithmetic(array, rows, columns):
    named = RUIN.by_state(array)
    assert ("".join(named), "".join(named[rows[0]])) == (rows, columns)
    assert named[rows[0]][columns[1]] == array[0, 1]


def test_a_row_or_a_column_keeps_its_own():
    assert [list(RUIN.by_state(x)) for x in (B[0], B[:, 0])] == [["a", "d"], ["b", "c"]]
    assert [row["d"] for row in RUIN.by_state(RUIN.stationary_distributions)] == [0, 1]


@pytest.mark.parametrize(
    "array", [B[::-1], np.sort(B), B + N, np.array(B), B.sum(axis=0), B[0, ::-1], np.linalg.inv(B)]
)
def test_what_may_have_moved_is_refused_and_not_guessed(array):
    with pytest.raises(GameError, match="could be by"):
        RUIN.by_state(array)


def test_they_print_and_sum_as_plain_arrays_do():
    assert repr(B) == repr(np.array(B))
    assert type(B.sum()) is type(B[0, 0]) is type(B[0] @ B[0]) is np.float64
    with pytest.raises(GameError, match="not by these 4 states"):
        RUIN.by_state([1, 2, 3])
