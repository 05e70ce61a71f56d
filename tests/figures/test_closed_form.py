import math
import re
from xml.etree import ElementTree

import pytest

from ladders.analysis.answers import distribution
from ladders.markov.spectrum import Spectrum
from ladders.page import registry
from support.awkward_games import QUERIES
from support.charts import column, figure_for, words


def printed_formula(figure):
    """The formula as a student would type it in from the page."""
    markup = registry.draw("closed-form", figure).html
    mathml = re.search(r'<p class="terms closed-form inset">.*?</p>', markup, re.DOTALL)[0]

    def typed(node):
        parts = [typed(child) for child in node]
        return "{}**{}".format(*parts) if node.tag == "msup" else "".join(parts) or node.text or ""

    text = typed(ElementTree.fromstring(mathml)).partition("≈")[2]
    python = re.sub(r"(?<=\d)n", "*n", text.translate(str.maketrans("−·×", "-**")))
    return lambda n: eval(python.replace("cos", "*cos"), {"n": n, "cos": math.cos})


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
    assert "may never end. The constant is the chance of never finishing" in text


def test_a_game_that_nobody_finishes_is_not_said_merely_to_risk_it():
    text = words("closed-form", figure_for("closed-form", spinner=1))
    assert "No player can finish" in text
    assert "may never" not in text


def test_a_negative_eigenvalue_is_written_with_a_minus_sign():
    two_loops = figure_for("closed-form", board="empty", size=8, spinner=2, jumps="3-0,7-3")
    assert "The eigenvalue −0.5 is repeated" in words("closed-form", two_loops)


def test_the_formula_is_checked_once_for_each_drawing(monkeypatch):
    checks, errors = [], Spectrum.errors
    monkeypatch.setattr(Spectrum, "errors", lambda *args: checks.append(args) or errors(*args))
    figure_for("closed-form").draw()
    assert len(checks) == 1
