import csv
import html
import json
import re
from random import Random
from xml.etree import ElementTree

import pytest

import ladders
from ladders import GameError, browser
from ladders.figures.shared.chain_examples import MATRICES, STARTS
from ladders.figures.shared.chain_table import as_text
from ladders.game.settings import Settings
from ladders.page import registry
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.tags import Tags
from support.programs import run_here

WEATHER = "sun,0.9,0.1;rain,1/2,1/2"


class Reader:
    """Uses the figure as the page does, with its memory going by way of JSON."""

    def __init__(self, matrix=WEATHER, **view):
        self.reply = {"memory": {"editing": True}}
        self.send(view={"matrix": matrix} | view)

    def send(self, **event):
        request = {"task": "draw", "view": "any-chain", "query": {}, "drawn_for": {}}
        request |= {"memory": self.reply["memory"], "events": [event]}
        self.reply = json.loads(browser.handle(json.dumps(request)))
        return self.reply

    def do(self, action, *value):
        return self.send(action=action, **({"value": value[0]} if value else {}))

    @property
    def words(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.reply["html"])).split())

    @property
    def link(self):
        return self.reply["view"].get("matrix")

    def cell(self, row, column):
        return html.unescape(
            re.search(f'id="any-chain-{row}-{column}".*? value="(.*?)"', self.reply["html"])[1]
        )


@pytest.mark.parametrize(
    ("example", "answers"),
    [
        ("endless", ["π 1/8 5/24 1/8 1/6 1/4 1/8", "Return time 8 24/5 8 6 4 8", "aperiodic"]),
        ("ring", ["π" + " 1/6" * 6, "Step 20 0.333 0 0.333 0 0.333 0", "period 2"]),
        ("two homes", ["Ends in 5 4/7", "Ends in 9 3/7", "Transient: {0} and {1, 4, 7}"]),
        ("weather", ["π 5/6 1/6", "Return time 6/5 6"]),
        ("ruin", ["Ends in 0 7/10 = 0.7", "Mean steps 21"]),
        ("tennis", ["Ends in won 9/13 ≈ 0.692", "Mean steps 50/13"]),
        ("urn", ["π 1/16 1/4 3/8 1/4 1/16", "period 2", "reversible"]),
    ],
)
def test_each_example_gets_the_textbooks_answers(example, answers):
    words = Reader(MATRICES[example], state=STARTS.get(example, "")).words
    assert [answer for answer in answers if answer not in words] == []


def test_closed_classes_are_marked_and_each_has_its_chance_and_its_own_pi():
    reader = Reader("s,1/4,1/4,0,1/2;a,0,0,1,0;b,0,1,0,0;z,0,0,0,1")
    assert "Ends in {a, b} 1/3 ≈ 0.333 Ends in z 2/3 ≈ 0.667 Mean steps 4/3" in reader.words
    assert "π, by class 0 1/2 1/2 1" in reader.words
    assert reader.reply["html"].partition("upright")[0].count('class="closed"') == 3


def test_long_fractions_give_way_to_decimals():
    words = Reader("a,0.87654,0.12346;b,0.31417,0.68583").words
    assert "π 0.718 0.282 Return time 1.39 3.54" in words


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_random_and_extreme_chains_draw_without_nan():
    random = Random(1)
    matrices = [
        "a,1",
        "a,1,0;b,0,1",
        "a,1,1e-300;b,0,1",
        "a,1,1e-300;b,1e-300,1",
        "a,1,1e-320;b,1,0",
    ]
    for size in [*range(2, 13)] * 3:
        ends = [random.choices(range(size), k=random.randint(1, 3)) for _ in range(size)]
        rows = [[f"{row.count(j)}/{len(row)}" for j in range(size)] for row in ends]
        matrices.append(as_text([f"s{i}", *row] for i, row in enumerate(rows)))
    for matrix in matrices:
        reply = Reader(matrix).reply
        assert not re.search(r"refusal|\b(nan|inf|None)\b", reply["html"]), matrix


def test_the_crowd_steps_from_the_chosen_state_and_play_stops_once_it_has_settled():
    reader = Reader()
    reader.do("set_out", "rain")
    assert reader.do("next_step")["announcement"] == "Step 1: 0.500 on sun, 0.500 on rain."
    assert reader.reply["html"].count('class="flow"') == 2
    reader.do("start")
    while reader.reply["memory"]["running"]:
        reader.do("tick")
    assert re.search(r"Step 1\d 0.833 0.167", reader.words)


def test_a_wrong_row_is_kept_as_typed_while_the_picture_and_the_link_stay_good():
    reader = Reader()
    reader.do("edit", [0, 1, "0,"])
    reader.do("edit", [0, 1, "0,8"])
    assert (reader.cell(0, 1), reader.link) == ("0,8", WEATHER)
    assert "Row 1, “sun”, adds up to 0.9, not 1." in reader.words
    assert "π 5/6 1/6" in reader.words
    reader.do("edit", [0, 2, "20%"])
    assert "π 5/7 2/7" in reader.words
    assert "π 5/7 2/7" in Reader(reader.link).words
    reader.do("undo")
    assert (reader.cell(0, 1), reader.cell(0, 2), reader.link) == ("0,8", "0.1", WEATHER)
    reader.do("undo")
    assert reader.cell(0, 1) == "0.9"
    reader.do("redo")
    assert reader.cell(0, 1) == "0,8"


def test_states_are_added_renamed_and_removed_and_the_start_follows():
    reader = Reader(state="rain")
    reader.do("add_state")
    assert reader.link == "sun,0.9,0.1,0;rain,1/2,1/2,0;2,0,0,1"
    for name in ("", "sun", "wet"):
        reader.do("edit", [1, 0, name])
    assert reader.reply["view"]["state"] == "wet"
    reader.do("remove_state", "1")
    assert "Row 1, “sun”, adds up to 0.9" in reader.words
    assert reader.do("edit", [0, 2, "0.1"])["view"] == {"matrix": "sun,0.9,0.1;2,0,1"}


def test_undo_takes_back_an_example_a_link_and_a_paste():
    reader = Reader()
    reader.do("example", "tennis")
    reader.send(view={"matrix": MATRICES["ring"]})
    reader.do("paste", "0 1\n1 0")
    for matrix in (MATRICES["ring"], MATRICES["tennis"], WEATHER, WEATHER):
        assert reader.do("undo")["view"]["matrix"] == matrix


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ('"","sun","rain"\n"sun",0.9,0.1\n"rain",0.5,0.5\n', "sun,0.9,0.1;rain,0.5,0.5"),
        ("     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.5  0.5", "1,0.9,0.1;2,0.5,0.5"),
        ("\ta\tb\na\t1/4\t3/4\nb\t1\t0", "a,1/4,3/4;b,1,0"),
        ("  a b\na 0.3333333 0.6666667\nb 0.5 0.5", "a,1/3,2/3;b,0.5,0.5"),
    ],
)
def test_a_pasted_matrix_goes_into_the_link(text, link):
    assert Reader().do("paste", text)["view"] == {"matrix": link}


def test_a_larger_matrix_is_sent_to_the_console_and_nothing_is_lost():
    rows = [[str(int(i == j)) for j in range(13)] for i in range(13)]
    reader, full = Reader(), Reader(as_text([str(i), *row[:12]] for i, row in enumerate(rows[:12])))
    for reply in [
        reader.do("paste", "\n".join(map(" ".join, rows))),
        reader.do("paste", "0 " * 100_000),
        reader.send(view={"matrix": as_text([str(i), *row] for i, row in enumerate(rows))}),
        full.do("add_state"),
    ]:
        assert re.search("up to 12 states.*console", reply["error"])
    assert reader.link == WEATHER


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        ({"matrix": "a,1,0;b,0.5,0.4"}, "Row 2, “b”, adds up to 0.9, not 1."),
        ({"matrix": "a,1,0;b,1"}, "Row 2, “b”, needs a name and then 2 chances, but has 1."),
        ({"matrix": "a,1.5,-0.5;b,0,1"}, "Row 1, “a”, has “1.5”"),
        ({"matrix": "a,1,0;b,half,1/0"}, "Row 2, “b”, has “half”"),
        ({"matrix": "a,1,0;a,0,1"}, "Row 2, “a”, has the name of an earlier row."),
        ({"matrix": ",1"}, "Row 1 needs a name."),
        ({"matrix": "a%00,1"}, "letters that can be printed"),
        ({"matrix": ""}, "a row for each state"),
        ({"matrix": WEATHER, "state": "snow"}, "snow"),
    ],
)
def test_a_bad_link_or_first_view_says_what_is_wrong(view, reason):
    reader = Reader()
    assert reason in reader.send(view=view)["error"]
    assert reader.link == WEATHER
    with pytest.raises(GameError, match=re.escape(reason)):
        registry.first_memory("any-chain", Settings(), view)


def test_a_link_may_replace_a_chapters_chain_and_its_start():
    first = registry.first_memory("any-chain", Settings(), {"matrix": WEATHER, "state": "rain"})
    assert "2 states, from rain" in browser.draw("any-chain", {}, {}, first, [])["html"]
    reply = browser.draw("any-chain", {}, {}, first, [{"view": {"matrix": "a,1"}}])
    assert "1 state, from a" in reply["html"]


@pytest.mark.parametrize(
    "name", ["<b>&amp;", "=1+1", "a,b;c%2C", '"x', "a data-b", "{{ 1 }}", "雨"]
)
def test_a_name_stays_text_in_the_page_the_link_and_saved_files(name):
    typist = Reader()
    typist.do("edit", [0, 0, name])
    reader = Reader(typist.link)
    assert reader.cell(0, 0) == name
    assert "<b>&" not in reader.reply["html"]
    svg = ElementTree.fromstring(reader.do("save-picture", "the-state-diagram")["download"]["text"])
    lines = [text.text for text in svg.iter() if "state-name" in text.get("class", "")]
    assert " ".join(lines) == f"{name} rain"
    saved = reader.do("save_matrix")["download"]["text"]
    assert next(csv.reader(saved.splitlines()))[1] == ("'=1+1" if name == "=1+1" else name)
    assert ladders.read_chain(saved).chain.P.tolist() == [[0.9, 0.1], [0.5, 0.5]]


def test_a_chapter_shows_its_own_chain_with_no_script():
    html = Tags(Edition()).figure("any-chain", matrix=WEATHER, state="rain", step=0)
    assert "<td>5/6<td>1/6" in html
    assert "2 states, from rain" in html


def test_a_small_chain_draws_itself_in_a_notebook_and_in_the_console():
    source = "ladders.matrix_chain([[0.9, 0.1], [0.5, 0.5]], ['sun', '<rain>'])"
    svg = ElementTree.fromstring(eval(source)._repr_svg_())
    assert {"sun", "<rain>", "0.9", "0.1"} <= {part.text for part in svg.iter()}
    assert ladders.chain(ladders.preset())._repr_svg_() is None
    for program in (source, f"show({source})"):
        run = run_here(program)
        assert run.text("picture").count('class="way"') == 4
        assert "Irreducible" in run.text()
    assert run_here("ladders.chain(game)").all("picture") == []
