import json
import math
import re

import pytest

from ladders.figures.metropolis import LAP
from ladders.figures.shared.board_map import CELLS
from ladders.page import registry
from support.charts import column, figure_for, words


@pytest.mark.parametrize(("temperature", "share"), [(0.05, "93.97"), (0.2, "31.63"), (1, "2.13")])
@pytest.mark.parametrize("show", ["visits", "traffic", "lopsided", "hastings"])
def test_every_view_marks_the_exact_share_of_the_best_board(show, temperature, share):
    figure = figure_for("metropolis", {"show": show, "temperature": temperature})
    assert f'data-value="best-share">{share}</span>%' in registry.draw("metropolis", figure).html


@pytest.mark.parametrize(
    ("show", "fits"), [("visits", True), ("lopsided", False), ("hastings", True)]
)
def test_untouched_it_shows_a_long_run_that_fits_unless_it_is_lopsided(show, fits):
    drawn = figure_for("metropolis", {"show": show}).draw()
    assert (drawn["misplaced"] < 0.08) == fits
    assert drawn["step"].accepted
    assert drawn["step"].chance < 1


def test_the_lopsided_walker_has_its_own_limit_charted():
    chart = figure_for("metropolis", {"show": "lopsided"}).draw()["shares"]
    assert (column(chart, "Limit")[1], column(chart, "Target")[1]) == ("22.99%", "31.63%")


def test_each_step_by_hand_shows_its_working_and_few_are_invalid():
    figure, verdicts = figure_for("metropolis"), []
    for count in range(1, 21):
        figure.step()
        drawn, text = figure.draw(), words("metropolis", figure)
        step = drawn["step"]
        assert drawn["walk"].steps == count
        assert drawn["here"] == (step.proposal if step.accepted else step.board)
        assert f"Verdict {'accept' if step.accepted else 'refuse'}" in text
        if step.is_valid:
            assert f"Chance {min(1, math.exp(-step.change / 0.2)):.2f}" in text
            assert f"Toss {step.toss:.2f}" in text
            verdicts.append(step.accepted)
    assert len(verdicts) >= 14
    assert set(verdicts) == {True, False}


def test_the_traffic_is_equal_both_ways_and_the_crossings_nearly():
    figure = figure_for("metropolis", {"show": "traffic"})
    text, walk = words("metropolis", figure), figure.draw()["walk"]
    assert "31.6% × 1/8 × 0.50 = 1.97%" in text
    assert "15.8% × 1/8 × 1.00 = 1.97%" in text
    assert walk.crossings == pytest.approx([0.0197 * walk.steps] * 2, rel=0.15)


def test_a_run_gathers_speed_and_pauses_on_target_after_a_million_steps():
    figure = figure_for("metropolis", {"temperature": 0.3})
    figure.start()
    figure.tick()
    assert figure.draw()["walk"].steps == 1
    while figure.running:
        figure.tick()
    assert figure.draw()["walk"].steps == LAP
    assert figure.draw()["misplaced"] < 0.03
    assert figure.announcement.startswith("Of 1,000,000 steps")


def test_a_walk_is_kept_through_another_temperature_another_proposal_and_the_page():
    figure = figure_for("metropolis")
    figure.step()
    figure.carry(CELLS.index((9, 24)))
    for elsewhere in ({"temperature": 1}, {"temperature": 1, "show": "lopsided"}):
        figure = figure_for("metropolis", json.loads(json.dumps(figure.memory)) | elsewhere)
        assert figure.draw()["walk"].steps == 0
        figure.step()
    figure.temperature, figure.show = 0.2, "traffic"
    assert (figure.draw()["walk"].steps, figure.draw()["here"]) == (1, (9, 24))
    figure.clear()
    assert figure.draw()["walk"].steps == 0


@pytest.mark.parametrize("temperature", ["0.05", "5"])
def test_a_link_shows_a_long_walk_and_step_goes_back_to_the_readers(temperature):
    figure = figure_for("metropolis", {"temperature": float(temperature), "show": "hastings"})
    figure.step()
    registry.apply(figure, {"view": {"temperature": temperature, "show": "hastings"}})
    assert figure.draw()["walk"].steps >= 200_000
    figure.step()
    assert figure.draw()["walk"].steps == 2


def test_a_hastings_step_shows_both_factors_of_its_chance():
    figure = figure_for("metropolis", {"show": "hastings"})
    shown = re.search(r"Chance (\S+) (\S+) × (\d)/(\d)", words("metropolis", figure))
    chance, coin, here, there = map(float, shown.groups())
    assert here != there
    assert coin == pytest.approx(math.exp(-figure.draw()["step"].change / 0.2), abs=0.005)
    assert chance == pytest.approx(coin * here / there, abs=0.02)


def test_each_read_out_waits_until_it_has_something_to_say():
    def labels():
        return re.findall("<dt>([^<]*)", registry.draw("metropolis", figure).html)

    figure = figure_for("metropolis")
    assert labels() == ["The best’s target", "Its visits"]
    figure.step()
    assert labels() == ["Proposal", "Change", "Chance", "Toss", "Verdict", "The best’s target"]
    figure.start()
    for _ in range(15):
        figure.tick()
    assert labels() == ["The best’s target", "Its visits", "Out of place"]
