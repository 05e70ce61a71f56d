"""Chapters with a model: what they print, what follows a parameter, and what stops the build."""

import re

import pytest

from ladders import GameError, browser
from ladders.book import Book, opened
from ladders.publish.authoring import trials
from ladders.publish.authoring.course import read_course
from ladders.publish.site.pages import Pages
from support.books import passages, words

RUIN = """from fractions import Fraction
from ladders import custom_chain, matrix_chain, parameter
p = parameter("p", [Fraction(k, 5) for k in range(1, 5)], default=Fraction(2, 5))
sky = parameter("sky", ["sun", "<rain>"], label="Sky")
ruin = custom_chain(1, lambda k: {k + 1: p, k - 1: 1 - p}, lambda k: k in (0, 3), states=range(4))
"""


@pytest.fixture
def pages(tmp_path):
    """An edition whose one chapter has this text from line 6, and these lines from line 6."""

    def build(text, more="", course=""):
        (tmp_path / "ruin.py").write_text(RUIN + more, "utf-8")
        (tmp_path / "ruin.md").write_text(f"---\nmodel: ruin.py\n---\n# Ruin\n\n{text}", "utf-8")
        (tmp_path / "course.toml").write_text(f'chapters = ["ruin.md"]\n{course}', "utf-8")
        return Pages(read_course(tmp_path / "course.toml"))

    return build


def in_browser(built):
    return Book.from_json(built.book.to_json())


def live(built, **query):
    query = {name.replace("_", "."): text for name, text in query.items()}
    return words(" ".join(passages(in_browser(built), query)))


@pytest.mark.parametrize(
    ("text", "at_first", "later"),
    [
        ("{{ p }} and {{ sky }}", "2/5 and sun", "4/5 and sun"),
        ("{{ ruin.exact.endings }}", "0: 15/19, 3: 4/19", "0: 5/21, 3: 16/21"),
        ("{{ ruin.exact.endings[3] }}", "4/19", "16/21"),
        ("{% set q = 1 - p %}\n\nWords.\n\n{% set r = q / p %}\n\n{{ r }}", "3/2", "1/4"),
        ("{% macro odds(x) %}{{ x / (1 - x) }}{% endmacro %}\n\n{{ odds(p) }}", "2/3", "4"),
        ("{{ of('tiny').mean | whole }}, {{ players }}, {{ p }}", "7, 2, 2/5", "7, 2, 4/5"),
        ("{{ p / 1000.0 }} {{ 1 - 0.7 }} {{ p / 3.0 }}", "0.0004 0.3 0.13", "0.0008 0.3 0.27"),
    ],
)
def test_a_passage_is_built_at_the_defaults_and_follows_the_link(pages, text, at_first, later):
    built = pages(text)
    assert words(built.chapters[0].html).endswith(at_first)
    assert "<p></p>" not in built.chapters[0].html
    assert live(built, ruin_p="4/5") == later


@pytest.mark.parametrize(
    ("formula", "mathml"),
    [
        ("$p = {{ p }}$", "<mo>&#x0003D;</mo><mrow><mfrac><mn>2</mn><mn>5</mn></mfrac></mrow>"),
        ("$$x^{{ 12 }}_{{p}}$$", "</mfrac></mrow><mn>12</mn></msubsup>"),
        (r"$\frac{{{ 1 }}}{ {{ ruin.mean | number(1) }} }$", "<mrow><mn>1.8</mn></mrow></mfrac>"),
        (r"$\text{under {{ sky }}}$", "under&#x000A0;sun</mtext>"),
        (r"$\frac{{a}}{b}$", "<mi>a</mi>"),
        ("$P = {{ ruin | matrix }}$", '<mtd class="state"><mtext>3</mtext></mtd><mtd><mn>0</mn>'),
        ("{{ {'a': p, '<b>': 1} | matrix }}", "<mtext>&lt;b&gt;</mtext>"),
    ],
)
def test_a_value_can_stand_inside_a_formula(pages, formula, mathml):
    assert mathml in pages(formula).chapters[0].html


def test_a_chapters_own_names_win_over_ours(pages):
    more = "mean, game, load, source, range, picture = 1, 2, 3, 4, 5, 6"
    text = "{{ mean }}{{ game }}{{ load }}{{ source }}{{ range }}{{ picture }}"
    built = pages(text + "\n\n{% set median = 7 %}\n\n{{ median }}", more)
    assert words(built.chapters[0].html) == "123456 7"
    assert not built.has_board


def test_a_function_of_the_model_follows_the_pages_game(pages):
    built = pages("{{ half(game) }}", "def half(game): return game.board.size // 2")
    assert live(built, board="empty", size="30") == "15"
    assert built.has_board


def test_a_link_picks_only_among_the_values(pages):
    with opened(in_browser(pages('{{ control("p") }} {{ control("sky") }}'))):
        chosen = browser.change({"spinner": "8"}, {"ruin.p": "0.8", "ruin.sky": "<rain>"})["query"]
        assert chosen == {"spinner": "8", "ruin.p": "4/5", "ruin.sky": "<rain>"}
        assert "ruin.p" not in browser.change(chosen, {"ruin.p": "2/5"})["query"]
        assert browser.change(chosen, {"board": "tiny"})["query"]["ruin.p"] == "4/5"
        for text in ("0.3", "__import__('os')", "1/0", ""):
            refused = browser.change(chosen, {"ruin.p": text})
            assert "must be one of" in refused["error"]
            assert refused["query"] == chosen
        assert "<rain>" not in browser.draw("passage/0", chosen, {}, {}, [])["html"]


def test_figures_of_one_kind_each_have_their_own_view_and_ids(pages):
    kinds = ("distribution", "editor", "expected", "any-chain", "play")
    tags = (f'{{{{ figure("{k}", name="{n}-{k}") }}}}' for k in kinds for n in ("one", "two"))
    html = pages("\n\n".join(tags) + "\n\n[See](#figure-two-play)").chapters[0].html
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert {*re.findall(r'type="radio" name="([^"]+-show)"', html)} >= {
        "one-expected-show",
        "two-expected-show",
    }


def test_a_figure_follows_the_parameters_and_keeps_what_its_reader_set(pages):
    built = pages('{{ figure("distribution", of=ruin, cut=10 * p, name="bets") }}')
    with opened(in_browser(built)):
        moved = browser.draw("bets", {"ruin.p": "4/5"}, {}, {}, [])
        assert (moved["memory"]["cut"], moved["view"]) == (8, {})
        assert "Mean 2.1429" in words(moved["html"].replace("</dt>", " "))
        assert "with p = 4/5 and sky = sun" in moved["html"]
        held = browser.draw("bets", {}, {}, {}, [{"memory": "cut", "value": "3"}])
        later = browser.draw("bets", {"ruin.p": "4/5"}, {}, held["memory"], [])
        assert later["view"] == {"cut": "3"}


def test_pictures_are_live_beside_their_sentences(pages):
    built = pages("{{ diagram(ruin) }}\n\n{{ plot([0, 1], {'a': [p, 1], 'b': [0, 1]}) }}")
    assert "4/5" in live(built, ruin_p="4/5")
    assert "0.8" in live(built, ruin_p="4/5")


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("Text", "x = = 1", "ruin.py, line 6: Python cannot read"),
        ("Text", "\nx = 1 / (5 * p - 4)", "ruin.py, line 7: ZeroDivisionError.*p = 4/5"),
        ("Text", "x = 1 / (p != Fraction(1, 5) or sky == 'sun')", "line 6.*1/5 and sky = <rain>"),
        ("Text", "matrix_chain([[p, p], [0, 1]])", "ruin.py, line 6: .*add up"),
        ("Text", "from scipy.special import comb", "ruin.py, line 6: .*not “scipy”"),
        ("Text", "import helpers", "ruin.py, line 6: .*not “helpers”"),
        ("Text", "open('ruin.md')", "ruin.py, line 6: FileNotFoundError"),
        ("Text", "import random\nx = random.random()", "ruin.py: “x” differs.*seed"),
        ("Text", "import numpy\nx = numpy.random.default_rng().random(2)", "“x” differs"),
        ("Text", "raise SystemExit", "ruin.py, line 6: SystemExit"),
        ("Text", "parameter('p', [1])", "ruin.py, line 6: .*already"),
        ("Text", "if sky != 'sun': parameter('n', [1])", "other parameters with"),
        ("{{ f(p) }}", "def f(x):\n  return 1 / (5 * x - 1)", "ruin.py, line 7: Zero.*p = 1/5"),
        ("One\n\n{{ 1 / (5 * p - 3) }}", "", "ruin.md, line 8: .*p = 3/5"),
        ("{% if p > 1 %}{{ ruin.meen }}{% endif %}", "", "ruin.md, line 6: .*“mean”"),
        ("{{ load('go', **{'ruin.p': 0.3}) }}", "", "ruin.md, line 6: .*must be one of"),
        ("{{ load('go', **{'ruin.q': 1}) }}", "", "ruin.md, line 6: .*“ruin.p”"),
        ('{{ figure("play", of=ruin) }}', "", "ruin.md, line 6: .*cannot be given a chain"),
        (
            "{{ long.mean }}",
            "long = custom_chain(0, lambda k: {k + 1: 1}, lambda k: k == 3000)",
            "ruin.md, line 6: .*SciPy",
        ),
    ],
)
def test_a_mistake_names_its_place_before_any_reader_meets_it(pages, text, more, message):
    with pytest.raises(GameError, match=message):
        pages(text, more)


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("Text", "while p > 0.7:\n  try: pass\n  except Exception: pass"),
        ("{{ f() }}", "def f():\n  while True: pass"),
    ],
)
def test_a_model_that_does_not_finish_is_stopped(pages, monkeypatch, text, more):
    monkeypatch.setattr(trials, "PATIENCE", 0.5)
    with pytest.raises(GameError, match=r"ruin\.py, line \d: It has not finished"):
        pages(text, more)


@pytest.mark.parametrize(
    ("text", "course", "message"),
    [
        ('{{ question("typo") }}', "[questions.type]\nask = 'A'", "ruin.md, line 6: .*“type”"),
        (
            '{{ question("a") }}',
            "[questions.a]\nask = '{{ game.board.size }}'\n[game]\nboard = 'typo.csv'",
            "course.toml, line 5: .*typo.csv",
        ),
        (
            '{{ question("a") }}',
            "[questions.a]\nask = '{{ game.board.ladders[0].end }}'\n[game]\nboard = 'empty'",
            "course.toml, line 3: .*cannot be worked out",
        ),
        (
            '{{ question("a") }}',
            "[questions.a]\nask = 'A'\nanswer = '1 / (5 * p - 1)'",
            "course.toml, line 4: .*p = 1/5",
        ),
    ],
)
def test_a_mistake_in_a_question_is_blamed_on_its_own_line(pages, text, course, message):
    with pytest.raises(GameError, match=message):
        pages(text, course=course)


def test_the_browser_gets_no_path_of_the_authors_machine(pages, tmp_path):
    assert tmp_path.name not in pages("{{ p }}").book.to_json()


def asked(answer):
    return f'[questions.q]\nask = "Which?"\n{answer}'


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ('answer = "1 / (p * 5 - 4)"', "p = 4/5"),
        ("answer = \"{'sun': 1}[sky]\"", "sky = <rain>"),
        ('choices = [1, 2, 3]\nanswer = "p * 5"', "not among the choices.*p = 4/5"),
    ],
)
def test_the_build_stops_on_any_version_without_an_answer(pages, answer, cause):
    with pytest.raises(GameError, match=rf"course\.toml, line \d.*{cause}"):
        pages('{{ question("q") }}', course=asked(answer))


@pytest.mark.parametrize(("answer", "warnings"), [("p", 0), ("[p, 0.4] | min", 1)])
def test_it_warns_when_most_versions_share_an_answer(pages, answer, warnings):
    built = pages('{{ question("q") }}', course=asked(f'answer = "{answer}"'))
    assert len(built.edition.warnings) == warnings
