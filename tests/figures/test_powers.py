import re

import pytest

from ladders.figures.powers import LAST_TURN
from support.charts import column, figure_for, words


def test_the_powers_hold_fibonacci_numbers_and_the_top_row_matches_the_formula():
    drawn = figure_for("powers", {"turn": 10}).draw()
    assert drawn["powered"] == [[89, 55], [55, 34]]
    assert drawn["total"] == pytest.approx(144 / 1024)


@pytest.mark.parametrize("turn", range(LAST_TURN + 1))
def test_the_matrix_and_the_formula_are_rounded_alike(turn):
    by_matrix, by_formula = re.findall(
        r"≈ (\S+)", words("powers", figure_for("powers", {"turn": turn}))
    )
    assert by_matrix == by_formula


def test_the_two_terms_add_up_to_the_exact_chance_and_the_second_flips_its_sign():
    chart = figure_for("powers").draw()["curves"]
    first, second, exact = (
        [float(cell.replace("−", "-")) for cell in column(chart, heading).values()]
        for heading in ("First term", "Second term", "Exact")
    )
    assert [a + b for a, b in zip(first, second, strict=True)] == pytest.approx(exact, abs=2e-5)
    assert [term > 0 for term in second[:4]] == [False, True, False, True]
