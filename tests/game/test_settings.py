from urllib.parse import parse_qsl

import pytest
from hypothesis import given

from ladders import GameError, preset
from ladders.game.settings import Settings
from support.games import games, seeded


def test_a_links_rules_win_over_its_presets():
    settings = Settings.from_query({"board": "course", "spinner": "15", "utm_source": "mail"})
    assert settings == Settings(preset("course").replace(spinner=15))
    assert settings.to_query() == {"board": "course", "spinner": "15"}


def test_a_links_jumps_are_the_whole_list():
    assert Settings.from_query({"jumps": "4-14,16-6"}).game.board.jumps == ((4, 14), (16, 6))
    assert Settings.from_query({"jumps": ""}).game == preset("empty")


def test_choosing_a_preset_brings_its_rules_and_keeps_the_players():
    settings = Settings(preset().replace(spinner=9), players=4, seed=0)
    assert settings.changed({"board": "tiny"}) == Settings(preset("tiny"), players=4, seed=0)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"size": "401"}, "to 400"),
        ({"spinner": "101"}, "to 100"),
        ({"spinner": "0"}, "to 100,"),
        ({"pin.size": "0"}, "pinned game.*squares"),
        ({"players": "0"}, "number of players"),
        ({"seed": "-1"}, "seed"),
        ({"again": "maybe"}, "1 or 0"),
        ({"jumps": "4>14"}, "start-end"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(query, cause):
    with pytest.raises(GameError, match=cause):
        Settings.from_query(query)


@seeded(60)
@given(games())
def test_a_link_restores_any_game(game):
    settings = Settings(game, players=3, seed=0)
    query = dict(parse_qsl(settings.to_link(), keep_blank_values=True))
    assert Settings.from_query(query) == settings


def test_a_pinned_game_rides_in_the_link_and_outlasts_a_change_of_board():
    pinned = Settings(preset("course").replace(spinner=9), players=3)
    settings = pinned.pinning().changed({"board": "tiny"})
    assert settings.to_link() == "board=tiny&players=3&pin.board=course&pin.spinner=9&pin.players=3"
    assert Settings.from_query(dict(parse_qsl(settings.to_link()))).pinned == pinned
    assert settings.changed({"pin.board": ""}) == settings.unpinned() == Settings(preset("tiny"), 3)
