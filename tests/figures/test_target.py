import json
import re

import numpy as np
import pytest

from ladders import browser, metropolis_chain
from ladders.figures.shared.chain_table import chain_in

HILLS = [2, 8, 20, 8, 1, 1, 6, 14, 6, 2]


def after(*events, memory=None):
    return json.loads(json.dumps(browser.draw("target", {}, {}, memory or {}, list(events))))


def showing(weights, reach=1):
    return {"view": {"weights": weights, "reach": str(reach)}}


def mixing_time(reply):
    return re.search(r'data-value="mixing-time">([^<]*)', reply["html"])[1]


def test_it_starts_on_two_hills_and_answers_a_drag_and_a_reach():
    deeper = [{"action": "drag", "value": [bar, 0]} for bar in (4, 5)]
    replies = after(), after({"memory": "reach", "value": "6"}), after(*deeper)
    weights = [*map(float, replies[2]["view"]["weights"].split(","))]
    assert 0 < weights[4] == weights[5] < 1, "Only a pull past the floor makes a weight 0."
    slow = f"{metropolis_chain(weights).mixing_time():,}"
    assert [*map(mixing_time, replies)] == ["92", "4", slow]


def test_the_acceptance_rate_is_exact():
    assert re.search(r"Accepted</dt>.*?>25%<", after(showing("1,3"))["html"])


def test_a_gap_is_explained_until_the_reach_spans_it():
    assert "never cross from 1 to 4" in after(showing("1,0,0,1", 2))["html"]
    assert "never cross" not in after(showing("1,0,0,1", 3))["html"]


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ("0,0", "all be 0"),
        ("1", "2 to 24"),
        ("1," * 24 + "1", "2 to 24"),
        ("1,-2", "-2"),
        ("1,x", "x"),
    ],
)
def test_bad_weights_are_refused(weights, cause):
    assert cause in after(showing(weights))["error"]


def test_the_last_bar_cannot_be_dragged_to_0():
    reply = after(showing("0,1"), {"action": "drag", "value": [1, -1]})
    assert ("all be 0" in reply["error"], reply["view"]["weights"]) == (True, "0,1")


@pytest.mark.parametrize("weights", ["1e-50,1e50", "1e49,1e-50,1e49", "0,0,1", "1/3,0,0", "1,1"])
@pytest.mark.parametrize("reach", [1, 24])
def test_extreme_targets_draw(weights, reach):
    for more in ([], [{"action": "step"}], [{"action": "nudge", "value": [0, 1]}]):
        reply = after(showing(weights, reach), *more)
        assert not reply["error"]
        assert not re.search(r"refusal|\b(nan|inf|None)\b", reply["html"])


def test_a_step_follows_its_coin_and_a_run_fills_the_target():
    memory = {}
    for _ in range(25):
        memory = after({"action": "step"}, memory=memory)["memory"]
        walk = memory["walk"]
        before, now, proposal = *walk["trace"][-2:], walk["proposal"]
        accepts = 0 <= proposal < 10 and walk["toss"] < HILLS[proposal] / HILLS[before]
        assert now == (proposal if accepts else before)
    walk = after(*[{"action": "tick"}] * 130, memory=memory)["memory"]["walk"]
    assert walk["steps"] > 300_000
    assert np.divide(walk["visits"], walk["steps"]) == pytest.approx(np.divide(HILLS, 68), abs=0.02)


def test_its_matrix_opens_as_the_chain_that_metropolis_built():
    drawn = after({"memory": "reach", "value": "3"}, {"action": "show_matrix"})["html"]
    opened = chain_in(re.search('data-opens="([^"]*)"', drawn)[1])
    assert opened.exact.P.tolist() == metropolis_chain(HILLS, 3).exact.P.tolist()
