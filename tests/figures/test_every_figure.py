"""What holds for every view, whatever the game."""

import html
import json
import re
from xml.etree import ElementTree

import pytest

import ladders
from ladders import browser
from ladders.book import opened
from ladders.game.settings import Settings
from ladders.page import registry, standalone
from ladders.page.templating import TEMPLATES
from support.awkward_games import AWKWARD
from support.books import essay_book
from support.charts import figure_for, words

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b(?![-_])", re.IGNORECASE)


def shown(markup):
    """Markup less what may hold such words by right: code, and a style's "none"."""
    return re.sub(r'<(pre|textarea)\b.*?</\1>|="none"|\bnone\b', "", markup, flags=re.DOTALL)


def draw(name, settings, **request):
    query = settings.to_query()
    request = {"view": name, "query": query, "drawn_for": {}, "memory": {}, "events": []} | request
    return json.loads(browser.handle(json.dumps({"task": "draw"} | request)))


@pytest.mark.parametrize("name", [*registry.FIGURES, "bar"])
@pytest.mark.parametrize("game", AWKWARD)
def test_it_draws_an_awkward_game_without_nan_and_leaves_the_game_alone(name, game):
    reply = draw(name, AWKWARD[game])
    assert re.findall(r'class="refusal"[^>]*>([^<]+)', reply["html"]) == []
    assert NOT_A_NUMBER.findall(shown(reply["html"])) == []
    assert reply["query"] == AWKWARD[game].to_query()


@pytest.mark.parametrize("name", registry.FIGURES)
def test_its_memory_survives_the_trip_through_the_page(name):
    first = draw(name, Settings())
    assert draw(name, Settings(), memory=first["memory"])["html"] == first["html"]


@pytest.mark.parametrize("name", registry.FIGURES)
def test_every_chart_has_a_summary_and_a_row_for_each_stop(name):
    markup = draw(name, Settings())["html"]
    charts = re.findall(r'data-stops="([^"]*)".*?<summary>.*?</summary>(.*?)</table>', markup, re.S)
    assert len(charts) == markup.count('class="plot"')
    for stops, table in charts:
        assert table.lstrip().startswith("<p>")
        assert len(stops.split()) == table.count("<tr><th>") > 0


@pytest.mark.parametrize("name", [name for name in registry.FIGURES if name != "console"])
def test_its_pictures_save_as_svg_that_needs_nothing_else(name):
    files = standalone.pictures(name, Settings())
    assert files
    for text in files.values():
        assert ElementTree.fromstring(text).tag == "{http://www.w3.org/2000/svg}svg"
        assert "var(--" not in text
        assert {"any-chain": "A chain of", "target": "A line of"}.get(name, "finish") in text, (
            "It names its rules."
        )


@pytest.mark.parametrize(
    ("name", "usual"),
    [
        ("closed-form", "Add terms"),
        ("distribution", "simulated games"),
        ("distribution", "falls short"),
        ("players", "more chances to be lucky"),
        ("simulation", "is piled"),
    ],
)
def test_a_caption_says_nothing_of_games_that_end_when_none_does(name, usual):
    assert usual in words(name, figure_for(name))
    assert usual not in words(name, figure_for(name, spinner=1))


@pytest.mark.parametrize("name", [name for name in registry.FIGURES if name != "console"])
def test_it_has_a_game_of_its_own_exactly_if_the_pages_changes_nothing(name):
    usual, other = (
        registry.draw(name, figure_for(name, **query)).html for query in ({}, {"spinner": 8})
    )
    assert (usual == other) == bool(figure_for(name).own_game)


def test_the_save_menu_hands_over_the_same_file():
    event = {"action": "save-picture", "value": "the-board"}
    download = draw("play", Settings(), events=[event])["download"]
    assert {download["name"]: download["text"]} == standalone.pictures("play", Settings())


def test_a_refused_value_is_named_as_text_and_changes_nothing():
    event = {"memory": "turns", "value": "<b>"}
    reply = draw("play", Settings(), memory={"turns": 3}, events=[event])
    assert html.escape("not “<b>”") in reply["html"]
    assert reply["memory"]["turns"] == 3


def test_only_actions_can_be_called():
    with pytest.raises(TypeError, match="not marked as an action"):
        draw("play", Settings(), events=[{"action": "draw"}])


def test_boards_and_games_draw_themselves_in_a_notebook():
    game = ladders.preset("tiny")
    assert game.board._repr_svg_().count('class="jump ') == 4
    assert "tiny board, spinner 1–2" in game._repr_svg_()
    assert ladders.Board(size=100_000)._repr_svg_() is None


@pytest.mark.parametrize(
    "path", sorted((TEMPLATES / "figures/guess").iterdir()), ids=lambda p: p.stem
)
def test_a_guess_has_an_answer_for_whoever_makes_none(site, path):
    with opened(essay_book(site)):
        markup = draw(f"guess/{path.stem}", Settings())["html"]
    assert re.search(r"Just tell me</summary><p>(?!\s*</p>)", markup)
