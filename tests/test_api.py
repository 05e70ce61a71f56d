import inspect
import re
import rlcompleter
import subprocess
import sys
from pathlib import Path

import pytest

import ladders
from support.games import CLASSIC

MANUAL = Path(__file__).parents[1] / "docs/readers/api.md"


def test_every_public_name_exists_and_is_documented():
    manual = MANUAL.read_text(encoding="utf-8")
    for name in ladders.__all__:
        docstring = inspect.getdoc(getattr(ladders, name))
        assert docstring.endswith("."), f"{name} has only the signature that a dataclass is given."
        assert re.search(rf"`{name}[`(]", manual)
    assert dir(ladders) == sorted(ladders.__all__)


def test_tab_on_a_chain_offers_what_the_manual_describes():
    manual = MANUAL.read_text(encoding="utf-8")
    tables = re.findall(r"### (?:The chain|What every chain has)\n(.*?)\n##", manual, re.DOTALL)
    described = set(re.findall(r"`\.(\w+)", " ".join(re.findall(r"(?m)^\|.*?\|", "".join(tables)))))
    completer = rlcompleter.Completer({"chain": ladders.chain(CLASSIC.replace(size=9, jumps={}))})
    offered = {re.split(r"\W", match)[1] for match in completer.attr_matches("chain.")}
    assert offered == described == set(dir(ladders.chain(CLASSIC)))


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="analyse"):
        _ = ladders.analyse


def test_an_ordinary_board_needs_no_scipy():
    program = "from ladders import *; import sys; analyze(preset(), 2); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert b"numpy" in done.stdout.split()
    assert b"scipy" not in done.stdout.split()


@pytest.mark.parametrize(
    "name", ["analyze", "chain", "distribution", "race", "simulate", "spectrum"]
)
def test_every_result_names_its_board_and_rules(name):
    assert "classic board, spinner 1–6, exact finish" in repr(getattr(ladders, name)(CLASSIC))


def takes_a_game(function):
    return not inspect.isclass(function) and "game" in inspect.signature(function).parameters


@pytest.mark.parametrize("name", [n for n in ladders.__all__ if takes_a_game(getattr(ladders, n))])
@pytest.mark.parametrize("wrong", [CLASSIC.board, {4: 14}, [(4, 14)]])
def test_anything_else_in_place_of_a_game_gets_a_sentence(name, wrong):
    with pytest.raises(ladders.GameError, match="needs a Game"):
        getattr(ladders, name)(wrong)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"spinner": {1: 0.5, 2: 0.25, 3: 0.25}}, "list it more often"),
        ({"again": "no"}, "True or False"),
        ({"jumps": {"3": 22}}, "not “'3'” and “22”"),
    ],
)
def test_a_value_of_a_likely_but_wrong_type_is_refused_and_not_misread(change, message):
    with pytest.raises(ladders.GameError, match=message):
        CLASSIC.replace(**change)


def test_a_turn_takes_a_list_of_spins_and_says_if_it_is_too_short():
    game = CLASSIC.replace(again=True)
    assert [move.end for move in game.turn(0, [6, 2, 5])] == [6, 8]
    with pytest.raises(ladders.GameError, match="ran out"):
        game.turn(0, [6])


def test_an_analysis_is_a_table_in_a_notebook():
    html = ladders.analyze(CLASSIC, players=2)._repr_html_()
    assert "<caption>classic board, spinner 1–6, exact finish, 2 players</caption>" in html
    assert "<th>Mean rounds</th><td>26.3310</td>" in html
