import html
import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import Board, Game, GameError, chain, preset, read_board
from ladders.browser import handle
from ladders.figures.editor.handles import Grip, outlook
from ladders.game.parameters import HOUSE_RULES
from ladders.game.settings import Settings
from ladders.page import registry
from support.charts import figure_for

CLASSIC = preset("classic")


class Reader:
    """Uses the editor through the worker's door, as the page does."""

    def __init__(self, **query):
        self.query = self.drawn_for = Settings.from_query(query).to_query()
        self.memory = {}

    def do(self, action=None, *value):
        events = [{"action": action} | ({"value": value[0]} if value else {})] if action else []
        state = {"query": self.query, "drawn_for": self.drawn_for, "memory": self.memory}
        request = {"task": "draw", "view": "editor", "events": events} | state
        self.reply = json.loads(handle(json.dumps(request)))
        self.query = self.drawn_for = self.reply["query"]
        self.memory, self.html = self.reply["memory"], self.reply["html"]
        return self

    def change(self, **values):
        self.query = Settings.from_query(self.query).changed(values).to_query()
        return self.do()

    def grab(self, start, end, part):
        return self.do("grab", {"square": start, "grip": [start, end, part]})

    def tap(self, *squares):
        for square in squares:
            self.do("tap", square)
        return self

    @property
    def last_change(self):
        return re.search(r"Last change</dt><dd><b[^>]*>([^<]*)", self.html)[1]

    @property
    def game(self):
        return Settings.from_query(self.query).game


def moved(start, *jump):
    return CLASSIC.replace(board=CLASSIC.board.removing(start).adding(*jump))


@pytest.mark.parametrize(
    ("part", "square", "jump"),
    [("whole", 90, (90, 27)), ("start", 90, (90, 24)), ("end", 99, (87, 99))],
)
def test_a_drag_is_previewed_then_dropped_as_one_step(part, square, jump):
    reader = Reader().grab(87, 24, part).do("hover", 70).do("hover", square)
    assert f'<b class="mean">{chain(moved(87, *jump)).mean:.2f}</b>' in reader.html
    assert reader.game == CLASSIC
    assert reader.do("drop", square).game == moved(87, *jump)
    assert reader.do("undo").game == CLASSIC
    assert reader.do("redo").game == moved(87, *jump)


@pytest.mark.parametrize(
    "game", [preset("tiny"), Game(Board({3: 1, 5: 8}, 12), 1)], ids=["tiny", "endless"]
)
@pytest.mark.parametrize("part", ["whole", "start", "end", "new"])
def test_every_square_foretells_what_a_drop_there_does(game, part):
    grip = Grip(4, 4, part) if part == "new" else Grip(*game.board.jumps[0], part)
    view = outlook(game, grip)
    for square in set(range(game.board.size + 1)) - {grip.square}:
        try:
            mean, reason = chain(game.replace(board=grip.dropped(game.board, square))).mean, ""
        except GameError as refusal:
            mean, reason = math.nan, str(refusal)
        assert view.means[square] == pytest.approx(mean, nan_ok=True)
        assert (view.labels[square] == "×") == bool(reason)
        assert reason in view.sentences[square]


def test_two_taps_add_a_jump_and_a_chained_one_gets_its_note():
    reader = Reader().tap(10, 16)
    assert reader.game.board == CLASSIC.board.adding(10, 16)
    assert "so it leads on to 6" in reader.html


def test_tapping_one_square_goes_through_all_that_it_offers():
    reader = Reader(jumps="10-20,20-5")
    held = [reader.tap(20).memory["held"] for _ in range(4)]
    assert held == [[20, 5, "start"], [20, 5, "whole"], [10, 20, "end"], None]


@pytest.mark.parametrize(
    ("grip", "square", "said"),
    [
        ((87, 24, "start"), 16, "from 16 to 6 already starts there"),
        ((28, 84, "whole"), 90, "ends off the board"),
        ((16, 6, "start"), 100, "starts on the last square"),
        ((16, 6, "end"), 16, "ends where it starts"),
    ],
)
def test_an_illegal_drop_says_why_and_loses_nothing(grip, square, said):
    reader = Reader().tap(2, 3).do("undo").grab(*grip).do("drop", square)
    assert said in reader.reply["announcement"]
    assert said in reader.do("hover", 50).html
    assert reader.game == CLASSIC
    assert reader.do("redo").game.board == CLASSIC.board.adding(2, 3)


def test_a_handle_that_is_out_of_date_takes_hold_of_nothing():
    reader = Reader(board="empty").grab(87, 24, "start").do("drop", 50)
    assert "has already moved" in reader.html
    assert reader.game.board.jumps == ()


def test_undo_takes_back_an_edit_but_not_a_later_change_of_spinner():
    reader = Reader().tap(16).do("remove").change(spinner="9")
    assert reader.game == CLASSIC.replace(board=CLASSIC.board.removing(16), spinner=9)
    assert reader.do("undo").game == CLASSIC.replace(spinner=9)


def test_a_board_replaced_from_elsewhere_can_be_had_back():
    reader = Reader().do("clear").tap(2, 50, 2).change(board="tiny")
    assert reader.memory["held"] is None
    assert reader.do("undo").game == Game(Board({2: 50}))


def test_the_last_change_is_only_ever_an_edit_made_here_to_this_game():
    assert Reader().tap(29, 23).last_change == "−2.04"
    assert Reader().tap(29, 23).do("undo").last_change == "+2.04"
    assert Reader().tap(29, 23).change(spinner="9").last_change == "—"


def test_a_game_that_came_from_a_link_has_no_last_change_and_nothing_to_undo():
    reader = Reader().change(size="30", jumps="3-22")
    assert reader.last_change == "—"
    assert reader.do("undo").game.board == Board({3: 22}, 30)


def test_a_change_to_or_from_an_endless_game_is_put_in_words():
    reader = Reader(spinner="2d6")
    assert reader.tap(5, 7).last_change == "still ∞"
    assert reader.tap(99, 100).last_change == "now ends"
    assert reader.do("undo").last_change == "now ∞"


def test_a_trap_is_explained_and_the_way_out_is_shown():
    reader = Reader(jumps="50-1,51-1,52-1,53-1,54-1").tap(55, 1)
    assert chain(reader.game).explanation in reader.html
    assert "The game is sure to end" in reader.tap(55).html


def test_a_file_is_read_from_its_bytes_and_its_warnings_shown():
    data = "ladder from 3 to 22\nladder from 40 to 8\n".encode("utf-16")
    reader = Reader(spinner="8").do("read", {"hex": data.hex()})
    assert "Read 1 ladder (3→22) and 1 chute (40→8)" in reader.html
    assert "Check: Line 2" in reader.html
    assert reader.do("accept").game == Game(Board({3: 22, 40: 8}), spinner=8)


def test_a_pasted_board_is_shown_before_it_replaces_the_readers():
    reader = Reader().do()
    example = re.search(r'placeholder="([^"]*)"', reader.html)[1]
    reader.do("read", {"text": html.unescape(example)})
    assert "The board that was read: 30 squares, 2 ladders and 1 chute" in reader.html
    assert "not yet played: custom board (30 squares" in reader.html
    assert reader.game == reader.do("release").game == CLASSIC
    assert "The board to edit: 100 squares" in reader.html
    assert reader.do("read", {"text": "size: 30\n3 to 22"}).do("accept").game.board.size == 30
    assert reader.do("undo").game == CLASSIC


def test_undo_takes_back_the_house_rules_that_came_with_a_pasted_board():
    reader = Reader().do("read", {"text": "?board=course&again=1&third=home&opening=6"})
    assert (reader.do("accept").game.third, reader.game.opening) == ("home", 6)
    assert reader.do("undo").game == CLASSIC


def test_house_rules_that_are_set_while_a_pasted_board_waits_are_played_with_it():
    reader = Reader(opening="6").do("read", {"text": "size: 30\n3 to 22"})
    assert not reader.change(third="undo").change(opening="none").reply["forgot"]
    assert "a third in a row undoes the turn" in reader.memory["reading"][0]
    assert reader.do("accept").game == Game(Board({3: 22}, 30), again=True, third="undo")


def test_a_house_rule_that_the_pasted_game_cannot_play_is_warned_of():
    reader = Reader().do("read", {"text": "?board=tiny"}).change(opening="6")
    assert "That house rule will not be played" in reader.html


@pytest.mark.parametrize("rule", [{"again": "1"}, {"third": "home"}, {"opening": "6"}])
def test_undo_takes_back_a_house_rule_and_then_the_edit_before_it(rule):
    reader = Reader().tap(2, 50)
    edited, with_rule = reader.game, reader.change(**rule).game
    assert reader.do("undo").game == edited != with_rule
    assert reader.do("undo").game == CLASSIC
    assert reader.do("redo").do("redo").game == with_rule


def test_a_rule_for_a_third_six_and_spinning_again_bring_each_other_into_line():
    reader = Reader().change(third="void")
    assert reader.game == CLASSIC.replace(again=True, third="void")
    assert reader.change(again="false").game == CLASSIC


@pytest.mark.parametrize("name", ["editor", "bar"])
def test_every_house_rule_has_a_control_that_shows_its_value(name):
    figure = figure_for(name, again=1, third="undo", opening=4)
    markup = registry.draw(name, figure).html
    assert all(f'data-setting="{rule.name}"' in markup for rule in HOUSE_RULES)
    assert 'data-setting="again" checked' in markup
    assert {"undo", "4"} <= set(re.findall(r'value="(\w+)" selected', markup))


@pytest.mark.parametrize(
    ("text", "said"),
    [("3 to 22\n5 to 500", "Line 2"), ('{"size": 900, "jumps": {"3": 22}}', "400"), ("<b>", "")],
)
def test_a_board_that_cannot_be_played_changes_nothing(text, said):
    reader = Reader().do("read", {"text": text})
    assert re.search(f'class="refusal">[^<]*{said}[^<]*has not changed', reader.html)
    assert (reader.game, reader.memory["past"]) == (CLASSIC, [])


@pytest.mark.parametrize("action", ["save_json", "save_r"])
def test_a_saved_board_reads_back(action):
    reader = Reader(finish="overshoot").tap(2, 50).do(action)
    assert read_board(reader.reply["download"]["text"]).game.board == reader.game.board


SQUARES = st.integers(0, 9)
GESTURES = st.one_of(
    st.tuples(st.just("tap"), SQUARES),
    st.tuples(st.just("grab"), SQUARES.map(lambda square: {"square": square})),
    st.tuples(st.just("read"), st.just({"text": "2 to 8"})),
    st.tuples(st.sampled_from(["hover", "drop", "remove"]), SQUARES | st.none()),
    st.tuples(st.just("hold_by"), st.sampled_from(["start", "whole", "end"])),
    st.tuples(st.sampled_from(["undo", "redo", "release", "clear", "accept"])),
)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(GESTURES, min_size=15, max_size=30))
def test_any_run_of_gestures_can_be_undone(gestures):
    reader = Reader(board="tiny")
    for gesture in gestures:
        markup = reader.do(*gesture).html
        assert 'class="squares' in markup
        assert not re.search(r"\b(nan|inf)\b", markup)
    while reader.memory["past"]:
        reader.do("undo")
    assert reader.game == preset("tiny")
