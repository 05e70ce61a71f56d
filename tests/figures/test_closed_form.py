import math
import re
from xml.etree import ElementTree

import pytest

from ladders.analysis.answers import distribution
from ladders.views import registry
from support.awkward_games import QUERIES
from support.charts import column, figure_for, words


def printed_formula(figure):
    """The formula as a student would type it in from the page."""
    markup = registry.draw("closed-form", figure).html
    mathml = re.search(r'<p class="terms closed-form">.*?</p>', markup, re.DOTALL)[0]

    def typed(node):
        parts = [typed(child) for child in node]
        return "{}**{}".format(*parts) if node.tag == "msup" else "".join(parts) or node.text or ""

    text = typed(ElementTree.fromstring(mathml)).partition("≈")[2]
    python = re.sub(r"(?<=\d)n", "*n", text.translate(str.maketrans("−·×", "-**")))
    return lambda n: eval(python.replace("cos", "*cos"), {"n": n, "cos": math.cos})


def test_the_powers_of_the_small_matrix_are_fibonacci_numbers_and_match_its_formula():
    drawn = figure_for("closed-form", {"power": 10}).draw()
    assert drawn["powered"] == [[89, 55], [55, 34]]
    assert drawn["two_sum"] == pytest.approx(144 / 1024)


def test_two_terms_are_within_0035_of_the_classic_curve():
    text = words("closed-form", figure_for("closed-form"))
    assert "1.8844 · 0.9597 n − 2.1228 · 0.8333 n" in text
    assert "Worst miss from turn 20 0.0035" in text


def test_twenty_terms_lie_on_the_curve():
    drawn = figure_for("closed-form", {"terms": 20}).draw()
    assert drawn["miss"] < 1e-9
    assert column(drawn["curves"], "Formula")["25"] == column(drawn["curves"], "Exact")["25"]


@pytest.mark.parametrize(
    ("query", "turns"),
    [({"board": "tiny"}, range(10)), ({"spinner": "2d6"}, [150]), (QUERIES["ages-long"], [10**12])],
)
def test_the_printed_formula_gives_the_exact_chances(query, turns):
    figure = figure_for("closed-form", **query)
    exact = distribution(figure.game).at(turns)[1]
    assert list(map(printed_formula(figure), turns)) == pytest.approx(exact, abs=1e-3)


def test_a_ripple_lights_both_of_its_eigenvalues():
    roles = column(figure_for("closed-form", {"terms": 3}).draw()["disc"], "Term")
    lit = [value for value, role in roles.items() if role == "in use"]
    assert lit[:2] == ["0.9597", "0.8333"]
    assert lit[2:] == [lit[2], lit[2].replace("+", "−")]


def test_a_repeated_eigenvalue_is_owned_up_to():
    figure = figure_for("closed-form", board="empty", spinner="0,1", size=3)
    text = words("closed-form", figure)
    assert "The eigenvalue 0.5 is repeated" in text
    assert figure.draw()["miss"] > 0.01


def test_an_endless_game_has_a_constant_term():
    text = words("closed-form", figure_for("closed-form", spinner="2d6"))
    assert "≈ 0.360933 +" in text
    assert "The constant is the chance of never finishing" in text


def test_it_claims_no_precision_that_a_later_turn_belies():
    drawn = figure_for("closed-form", **QUERIES["ages-long"]).draw()
    assert (drawn["miss"] > 1e-6) == (drawn["holds_from"] is None)
