"""From a course's questions to its pages."""

import json
import math
import re
from pathlib import Path

import pytest
from markupsafe import Markup

from ladders import GameError, chain, matrix_chain
from ladders.game.settings import Settings
from ladders.page.templating import TEMPLATES
from ladders.publish.authoring.chapters import read_chapters
from ladders.publish.authoring.course import read_course
from ladders.questions.key import answer_to, questions_in, written
from support.courses import questions_set_by

ROOT = Path(__file__).parents[3]
ASKED = '{{ question("q") }}'
HAND_IN = '\n\n{{ figure("hand-in") }}'
Q = '[questions.q]\nask = "Give the answer."\n'
"""After the two lines that `page` writes, so the next key is on line 5."""


@pytest.fixture
def page(tmp_path):
    def html(questions, chapter=ASKED, student=False, chapters=("own.md",)):
        (tmp_path / "own.md").write_text(f"# Own\n\n{chapter}", "utf-8")
        above = f"student = {json.dumps(student)}\nchapters = {json.dumps(chapters)}\n"
        (tmp_path / "course.toml").write_text(above + questions, "utf-8")
        built, *_ = read_chapters(read_course(tmp_path / "course.toml"))
        return Markup().join(each.html for each in built)

    return html


def fields(html):
    return list(dict.fromkeys(re.findall(r'data-answer="(?!code")(\w+)"', html)))


@pytest.mark.parametrize(
    ("questions", "line", "words"),
    [
        (Q + "anser = 1", 5, "cannot have “anser”. Use ask, answer"),
        (Q + "within = 1", 5, "has “within”, but no “answer”"),
        (Q + "answer = 1\nwithin = -1", 6, "must be a number from 0"),
        (Q + "answer = true", 5, "must be a number, or text"),
        (Q + 'choices = ["Yes", "No"]\nanswer = "no"', 6, "not among the choices"),
        (Q + "choices = [1, 2]\nanswer = 3", 6, "not among the choices"),
        (Q + 'choices = ["a", "A"]\nanswer = "a"', 5, "different texts"),
        (Q + 'choices = ["a", "b"]', 3, "needs “answer”"),
        (Q + 'answer = "maen"', 5, "no value called “maen”"),
        (Q + 'answer = "mean +"', 5, "cannot be worked out"),
        (Q + 'answer = "mean / 0"', 5, "division by zero"),
        (Q + 'answer = "game.board.sise"', 5, "sise"),
        (Q + 'answer = "ends"', 5, "not a number"),
        (Q + 'answer = 1\nat_least = "p"', 3, "is called “p”"),
        (Q + 'kind = "essay"', 3, "must be one of"),
        (Q + 'kind = "placement"\ntarget = 1', 3, "called “placement”"),
        (Q + 'kind = "simulation"\nanswer = 1\nlargest_error = 1', 3, "student = true"),
        (Q + 'hint = "$\\frac12$"', 5, "single quotes"),
        (Q + 'hint = "$a \\times b$"', 5, "single quotes"),
        (Q + 'hint = "$\\pi$"', 5, "single quotes"),
        (Q + "hint = '$\\alhpa$'", 5, "alhpa"),
        (Q + "why = '{{ maen }}'", 5, "Did you mean “mean”?"),
        (Q + "choices = ['a', '$x^$']\nanswer = 'a'", 5, "incomplete"),
        (Q + 'answer = "median"\n[questions.median]\nask = "?"', 6, "No chapter asks"),
        (Q + '[questions.code]\nask = "?"', 5, "field called “code”"),
        (Q + '[questions."a b"]\nask = "?"', 5, "name has only"),
        ("[questions.q]\nanswer = 1", 3, "needs “ask”"),
        ('[questions]\nask = "?"', 3, "Each question is a table"),
    ],
)
def test_a_faulty_question_stops_the_build_at_its_line(page, questions, line, words):
    with pytest.raises(GameError, match=rf"course.toml, line {line}: .*{re.escape(words)}"):
        page(questions)


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ('{{ question("p") }}', "no question called “p”"),
        (ASKED, "only once"),
        (f"Now {ASKED}", "a paragraph to itself"),
        ('{ question("q") }', "two braces"),
        *(
            (f"{{{{ {name}{call} }}}}", f"{name}(…) takes one text in quotes")
            for name in ("question", "figure", "guess", "load", "of")
            for call in ("", "()", '("a", "b")')
        ),
        ("{{ question(median) }}", "in quotes"),
        ('{{ question("q", points=2) }}', "in quotes"),
        ("{{ mean() }}", "no brackets"),
        ("{{ mean | whole(2) }}", "“whole” is given the wrong values"),
    ],
)
def test_a_tag_that_is_called_wrongly_gets_a_sentence(page, tag, words):
    with pytest.raises(GameError, match=rf"own.md, line 5: .*{re.escape(words)}"):
        page(Q, f"{ASKED}\n\n{tag}")


def test_a_chapter_may_go_on_using_a_name_that_has_since_become_ours(page, monkeypatch):
    monkeypatch.setattr("ladders.prose.facts.Facts.newer", property(lambda _: 0), raising=False)
    for name in ("question", "newer"):
        own = f"{{% set {name} = 12345 %}}{{{{ {name} }}}} is not {{{name}}} or ${{{{{name}}}}}$."
        assert f"12345 is not {{{name}}}" in page("", own).striptags()


def test_a_students_page_holds_the_hint_and_neither_the_answer_nor_the_reason(page):
    secrets = Q + 'answer = "mean + 1234"\nwhy = "Since {{ mean }}"\nhint = "Try"'
    for student, chapter in [(False, ASKED), (True, ASKED + HAND_IN)]:
        html = page(secrets, chapter, student)
        assert [word in html for word in ("Try", "1234", "Since")] == [True, *[not student] * 2]
    with pytest.raises(GameError, match="Nobody could hand in “q”"):
        page(secrets, student=True)


@pytest.mark.parametrize(
    ("chapters", "questions", "count"),
    [
        (["length", "workbench"], "", 7),
        (["design", "workbench"], "", 4),
        (["length", "workbench"], '[questions.mode]\nask = "?"\nanswer = 1', 7),
        (["own.md", "workbench", "length"], "", 11),
        (["own.md", "workbench", "length"], "[questions]", 7),
    ],
)
def test_the_form_has_the_very_fields_that_are_marked(page, tmp_path, chapters, questions, count):
    html = page(questions, "Text", student=True, chapters=chapters)
    marked = questions_set_by((tmp_path / "course.toml").read_text("utf-8"))
    assert sorted(fields(html)) == sorted(key for question in marked for key in question.keys)
    assert html.count('class="asked"') == len(marked)
    assert len(fields(html)) == count


def test_a_students_diagram_gives_the_chances_and_marks_no_class(page):
    html = page("", '{{ diagram("a,1/2,1/2; <b>,0,1") }}', student=True)
    assert 'aria-label="From a: 1/2 to a, 1/2 to &lt;b&gt;"' in html
    assert not re.search("closed|absorbing|<b>", html)
    with pytest.raises(GameError, match=r"own\.md.*3.*Row 1, “a”, adds up to 0\.9"):
        page("", '{{ diagram("a,0.4,0.5; b,0,1") }}')


def test_the_manuals_questions_build(page):
    manual = (ROOT / "docs/instructors/questions.md").read_text("utf-8")
    tables = re.search("```toml\n(.*?)```", manual, re.DOTALL)[1]
    tags = [f'{{{{ question("{name}") }}}}' for name in ("median", "recurrent", "explain")]
    assert fields(page(tables, "\n\n".join(tags))) == ["median", "recurrent"]


def test_the_answers_at_the_ends_of_the_parts_are_the_packages():
    ours = questions_in(TEMPLATES / "essay/endings/questions.toml")
    ring = [[0.5 * (abs(i - j) in (1, 4)) for j in range(5)] for i in range(5)]
    expected = {
        "part-1-last-square": pytest.approx(6),
        "part-1-visits": pytest.approx(chain(Settings().game).N[0].sum()),
        "part-2-rain": pytest.approx(matrix_chain([[0.9, 0.1], [0.5, 0.5]]).return_times[1]),
        "part-2-period": str(matrix_chain(ring).classes[0].period),
        "part-3-coin": pytest.approx(math.exp(-2)),
    }
    assert written(ours["part-2-rain"], 6 + 1e-15) == "6"
    assert {name: answer_to(ours[name], Settings()) for name in expected} == expected
