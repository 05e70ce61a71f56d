"""A figure's view in a link, and in the files that it saves."""

import re
from dataclasses import dataclass, fields
from pathlib import Path

import pytest

from ladders import GameError, browser
from ladders.game.settings import Settings
from ladders.page import registry, standalone
from ladders.page.fields import set_view, view_of
from ladders.page.figure import Figure, view
from support.charts import figure_for

VIEW_FIELDS = [
    pytest.param(name, each, id=f"{name}.{each.name}")
    for name in registry.FIGURES
    for each in fields(registry.create(name, Settings()))
    if each.metadata.get("view")
]


@dataclass
class Sample(Figure):
    turn: int = view(5, "The turn", within=(0, 99))
    heat: float = view(0.5, "The heat", within=(0.1, 2))
    side: str = view("left", "The side", choices=("left", "right"))
    is_lit: bool = view(True, "The light")
    tally: int = 0


def test_a_link_sets_what_it_names_and_the_rest_of_the_view_goes_back_to_its_default():
    figure, link = Sample(Settings(), turn=9, tally=3), {"heat": "0.3", "is_lit": "0"}
    set_view(figure, link)
    assert (figure.turn, figure.heat, figure.is_lit, figure.tally) == (5, 0.3, False, 3)
    assert view_of(figure) == link


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("turn", "100", "from 0 to 99, not “100”"),
        ("heat", "nan", "from 0.1 to 2, not “nan”"),
        ("side", "up", "one of left, right, not “up”"),
        ("is_lit", "2", "not “2”"),
        ("tally", "7", "no “tally”: a link can set turn, heat, side, is_lit"),
    ],
)
def test_a_bad_view_is_refused_in_words(field, text, reason):
    with pytest.raises(GameError, match=reason):
        set_view(Sample(Settings()), {field: text})


@pytest.mark.parametrize(("name", "field"), VIEW_FIELDS)
def test_every_value_at_the_edge_of_a_view_opens_on_a_small_board(name, field):
    query = {"board": "tiny"}
    usual = [field.default] if isinstance(field.default, str) else (0, 1)
    for value in field.metadata["choices"] or field.metadata.get("range") or usual:
        reply = browser.draw(name, query, query, {}, [{"view": {field.name: str(value)}}])
        assert reply["error"] == ""
        assert "<svg" in reply["html"]
        reopened = browser.draw(name, query, query, {}, [{"view": reply["view"]}])
        assert reopened["html"] == reply["html"]


def test_a_first_view_takes_the_place_of_the_defaults():
    memory = registry.first_memory("mixing", Settings(), {"temperature": 1.0, "steps": 5})
    first = browser.draw("mixing", {}, {}, memory, [])
    assert (first["memory"]["temperature"], first["view"]) == (1, {})
    linked = browser.draw("mixing", {}, {}, first["memory"], [{"view": {"steps": "30"}}])
    assert (linked["memory"]["temperature"], linked["view"]) == (1, {"steps": "30"})
    with pytest.raises(GameError, match="no “turn”"):
        registry.first_memory("mixing", Settings(), {"turn": 3})


def test_the_manual_lists_every_view():
    manual = (Path(__file__).parents[2] / "docs/readers/links.md").read_text("utf-8")
    assert [each.id for each in VIEW_FIELDS if f"`{each.id}`" not in manual] == []


def test_a_saved_picture_names_its_game_and_its_view():
    figure = registry.create("new-jump", Settings(), {"from_square": 30, "to_square": 12})
    svg = standalone.figure_svg(figure, registry.draw("new-jump", figure).pictures[0])
    words = " ".join(line.rpartition('">')[2] for line in svg.split("</text>"))
    assert "classic board, spinner 1–6, exact finish; the jump from 30 to 12 picked" in words


@pytest.mark.parametrize("name", registry.FIGURES)
def test_every_picture_has_a_file_of_its_own_and_a_caption_in_words(name):
    figure = registry.create(name, Settings())
    files = [picture.file for picture in registry.draw(name, figure).pictures]
    assert len(set(files)) == len(files)
    assert not re.search(r"-1\b|\b(on|off)$|_", figure.view_in_words)


def test_two_custom_boards_never_save_under_the_same_name():
    def saved(jumps):
        query = {"jumps": jumps}
        table = browser.draw("matrix", query, query, {}, [{"action": "save_matrix"}])["download"]
        return table["name"], standalone.board_number(figure_for("matrix", **query))

    (one, number), (other, other_number) = saved("3-22"), saved("4-22")
    assert one != other
    assert number != other_number


def test_a_saved_table_is_named_for_its_game():
    query, kind = {"spinner": "15"}, type(registry.create("distribution", Settings()))
    reply = browser.draw("distribution", query, query, {}, [{"action": next(iter(kind.files))}])
    assert reply["download"]["name"].startswith("distribution_classic-board-spinner-1-15-exact")


@pytest.mark.parametrize(
    ("name", "text", "is_unfinished"),
    [
        *[("spinner", "2d", True), ("size", "1", True)],
        *[("spinner", "200", False), ("spinner", "six", False), ("players", "0", False)],
    ],
)
def test_a_refusal_says_whether_more_typing_could_mend_it(name, text, is_unfinished):
    assert browser.change({}, {name: text})["unfinished"] == is_unfinished
