import csv
import html
import json
import re
from random import Random
from xml.etree import ElementTree

import pytest

import ladders
from ladders import GameError, browser
from ladders.figures.any_chain.walk import LEG, walk
from ladders.figures.shared.chain_examples import MATRICES, STARTS
from ladders.figures.shared.chain_table import chain_in
from ladders.figures.shared.typed_matrix import as_text
from ladders.game.settings import Settings
from ladders.page import registry
from ladders.page.figure import Placing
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
    rows = [[str(int(i == j)) for j in range(25)] for i in range(25)]
    reader, full = Reader(), Reader(as_text([str(i), *row[:24]] for i, row in enumerate(rows[:24])))
    for reply in [
        reader.do("paste", "\n".join(map(" ".join, rows))),
        reader.do("paste", "0 " * 100_000),
        reader.send(view={"matrix": as_text([str(i), *row] for i, row in enumerate(rows))}),
        full.do("add_state"),
    ]:
        assert re.search("up to 24 states.*console", reply["error"])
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


def given(chain, **memory):
    figure = registry.create("any-chain", Settings(), memory, Placing("mine", chain))
    return registry.draw("any-chain", figure).html


def test_a_chapters_chain_is_shown_with_its_answers_and_cannot_be_edited():
    drawn = given(ladders.matrix_chain([[0.9, 0.1], [0.5, 0.5]], [(0, 1), "rain"], "rain"))
    assert "<td>5/6<td>1/6" in drawn
    assert "2 states, from rain" in drawn
    assert "Edit" not in drawn


@pytest.mark.parametrize(("show", "maps"), [("crowd", 1), ("walk", 2)])
def test_past_twelve_states_the_matrix_is_a_heat_map_with_its_answers(show, maps):
    drawn = given(ladders.chain(ladders.preset()), show=show)
    assert (drawn.count('class="heatmap"'), 'class="diagram' in drawn) == (maps, False)
    assert "39.2" in drawn


def test_a_walk_in_the_books_order_starts_where_something_happens_and_answers_for_every_state():
    words = Reader("0,1,0,0,0;1,.4,0,.6,0;2,0,.4,0,.6;3,0,0,0,1").words
    for said in ("4 states, from 1", "Ends in 3 0 9/19 15/19 1", "Mean steps 0 40/19 35/19 0"):
        assert said in words


def test_the_start_stays_with_its_state_when_another_is_removed_and_one_added():
    reader = Reader()
    reader.do("example", "tennis")
    reader.do("remove_state", "0")
    reader.do("add_state")
    assert reader.do("edit", [0, 5, "0.4"])["view"]["state"] == "deuce"
    assert reader.link.startswith("behind")


def test_typed_rows_may_be_rounded_as_pasted_ones_may():
    assert "π 1/3 1/3 1/3" in Reader("a,.33,.33,.33;b,0,0.5,0.5;c,2/3,1/6,1/6").words
    reader = Reader("well,1,0;dead,0,1")
    reader.do("edit", [0, 1, "0.995"])
    assert "rescaled" in reader.words
    reader.do("edit", [1, 1, "0.005"])
    assert "The columns add up to 1" in reader.words
    assert reader.link == "well,0.995,0;dead,0,1"


def test_pasted_counts_are_offered_as_counts():
    reader = Reader()
    reader.do("paste", ",v,c\nv,1,3\nc,2,1")
    assert ("Read it as counts" in reader.words, reader.link) == (True, WEATHER)
    reader.do("paste_counts")
    assert ("Read it as counts" in reader.words, reader.link) == (False, "v,1/4,3/4;c,2/3,1/3")


def test_a_walk_closes_in_on_pi_and_on_its_matrix_where_the_crowd_never_settles():
    ring = chain_in(MATRICES["ring"])
    seen = walk(ring, 0, 1, 3 * LEG + 7)
    assert seen.counts.sum() == 3 * LEG + 7
    assert seen.shares == pytest.approx(ring.stationary, abs=0.01)
    assert seen.matrix == pytest.approx(ring.P, abs=0.02)
    for steps in (5, LEG):
        assert walk(ring, 0, 1, steps + 1).latest[-6:-1] == walk(ring, 0, 1, steps).latest[-5:]


def test_a_chain_that_ends_is_played_again_and_tallied_against_b():
    reader = Reader(MATRICES["tennis"], state="deuce", show="walk", walked="50000")
    won, steps = re.search(
        r"won (\S+) exactly 9/13 Mean steps (\S+) exactly", reader.words
    ).groups()
    assert (float(won), float(steps)) == pytest.approx((9 / 13, 50 / 13), rel=0.02)


def test_a_running_walk_starts_step_by_step_and_stops_at_a_million():
    reader = Reader(show="walk")
    lengths = [reader.do("start")["memory"]["walked"]]
    while reader.reply["memory"]["running"]:
        lengths.append(reader.do("tick")["memory"]["walked"])
    assert (lengths[:4], lengths[-1]) == ([0, 1, 2, 3], 10**6)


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
