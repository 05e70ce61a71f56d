"""Pinning a game, and how the bar and the figures show it."""

import pytest

from ladders.game.settings import Settings
from ladders.page import registry
from support.awkward_games import AWKWARD
from support.charts import column, figure_for, landmarks, words

CHANGED = {"spinner": 15, "players": 4, "pin.board": "classic"}


def test_the_bar_pins_the_game_keeps_its_mean_and_unpins_it():
    bar = figure_for("bar")
    bar.pin()
    bar.settings = bar.settings.changed({"spinner": "15"})
    assert "Pinned × 39.23" in words("bar", bar)
    assert "2 players, with a mean of 39.23 turns" in words("bar", bar)
    bar.unpin()
    assert "Pinned" not in words("bar", bar)


def test_the_pinned_curve_and_mean_stay_in_the_distribution():
    chart = figure_for("distribution", **CHANGED).draw()["chances"]
    assert column(chart, "Pinned")["22"] == "2.497%"
    assert {"mean 25.81", "pinned mean 39.23"} <= landmarks(chart)


def test_the_pinned_sweep_stays_beside_that_of_other_rules():
    chart = figure_for("spinner", finish="overshoot", **CHANGED).draw()["curve"]
    assert (column(chart, "Mean")["6"], column(chart, "Pinned")["6"]) == ("35.83", "39.23")


def test_the_pinned_seats_stay_though_there_are_now_more():
    figure = figure_for("players", **CHANGED)
    seats = column(figure.draw()["seats"], "Pinned")
    assert list(seats.values()) == ["50.791%", "49.209%", "—", "—"]
    assert "pinned 26.33" in words("players", figure)
    assert figure.rules.endswith("Pinned: classic board, spinner 1–6, exact finish, 2 players")


@pytest.mark.parametrize(
    ("name", "query", "label"),
    [
        ("distribution", {}, "the same"),
        ("distribution", CHANGED, "spinner 6"),
        ("players", CHANGED, "spinner 6, 2 players"),
        ("spinner", {"jumps": "3-22"}, "classic board"),
        ("spinner", {"pin.jumps": "3-22"}, "another board"),
        ("spinner", {"board": "tiny"}, "classic board, other rules"),
    ],
)
def test_the_pinned_game_is_labelled_with_what_differs(name, query, label):
    assert figure_for(name, **query | {"pin.board": "classic"}).pin.label == f"Pinned: {label}"


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ["distribution", "spinner", "players", "bar"])
@pytest.mark.parametrize("game", ["never-ends", "may-not-end", "one-square", "ages-long"])
def test_an_awkward_game_may_be_pinned_or_have_a_pin(name, game):
    awkward = AWKWARD[game]
    for settings in (Settings(pinned=awkward), Settings(awkward.game, pinned=Settings())):
        text = words(name, registry.create(name, settings))
        assert "Pinned" in text
        assert not {"nan", "inf", "None"} & set(text.split())
