"""The page and marking ask the same question, and work on any other gets no mark."""

from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ladders import GameError, chain, preset, race
from ladders.formats.hand_in import HandIn, hand_in_text, read_hand_in
from ladders.game.settings import Settings
from ladders.game.students import salt_fault, student_game, student_settings
from ladders.homework.assignment import Homework
from ladders.homework.classwork import mark_class
from ladders.page import registry
from ladders.publish.authoring.course import read_course
from support.commands import run
from support.courses import questions_set_by
from support.hand_ins import hand_in, rows_of
from support.platforms import zipped

COURSE = Settings(preset("course"))
ROUNDS = """
chapters = ["own.md", "workbench"]
questions.rounds = {ask = "How many rounds?", answer = "mean_rounds"}
questions.size = {ask = "Is it 100?", answer = 100}
questions.why = {ask = "Why?"}
"""
EDITIONS = st.builds(
    lambda players, seed, **rules: Settings(COURSE.game.replace(**rules), players, seed),
    players=st.integers(1, 4),
    seed=st.integers(1, 2),
    spinner=st.sampled_from([3, 6, 8, "2d6"]),
    finish=st.sampled_from(["exact", "overshoot", "bounce"]),
    again=st.booleans(),
    start=st.integers(0, 1),
)


def from_the_page(edition, salt, code, course=ROUNDS):
    """The hand-in of a student who answers what the page's own game gives."""
    memory = {"salt": salt, "edition": edition.to_link()}
    student = registry.create("student", edition, memory | {"board": edition.to_link()})
    if salt:
        student.derive(code)
    shown = HandIn(student.board).settings
    answers = {"rounds": str(race(shown.game, shown.players).mean_rounds), "size": "100"}
    questions = list(map(asdict, questions_set_by(course)))
    form = registry.create("hand-in", shown, memory | {"questions": questions})
    form.save({"board": student.board, "answers": answers | {"code": code}})
    return form.download.text


def marked(folder, texts, edition=COURSE, salt="", course=ROUNDS, code="ab123"):
    (folder / "in.zip").write_bytes(zipped({f"{n}.txt": text for n, text in enumerate(texts)}))
    homework = Homework(questions_set_by(course), edition, salt)
    return mark_class(folder / "in.zip", f"code\n{code}".encode(), homework, lambda *_: None)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(EDITIONS, st.sampled_from(["", "spring", " é 1"]), st.from_regex(r"\A[a-z]{2}[0-9]\Z"))
def test_what_the_page_asks_earns_full_marks(tmp_path_factory, edition, salt, code):
    assume(chain(edition.game).ends and not salt_fault(edition.game))
    text = from_the_page(edition, salt, code)
    asked = read_hand_in(text).settings
    assert asked.playing(asked.game.replace(jumps=edition.game.board.jumps)) == edition
    (student,) = marked(tmp_path_factory.mktemp("in"), [text], edition, salt, code=code).students
    assert (student.score, student.asked) == (2, asked)


def test_a_code_keeps_its_jumps_under_other_rules_unless_they_would_trap_a_player():
    edition, kept = Settings(COURSE.game.replace(spinner=2)), []
    for code in map(str, range(20)):
        game, usual = student_settings(code, "x", edition).game, student_game(code, "x")
        kept.append(game.board == usual.board)
        assert chain(game).ends
        assert kept[-1] == chain(usual.replace(spinner=2)).ends
    assert set(kept) == {True, False}


@pytest.mark.parametrize(
    ("game", "cause"),
    [('board = "tiny"', "100 squares"), ('spinner = "2d6"\nfinish = "exact"', "never end")],
)
def test_a_salt_that_cannot_work_stops_the_build(game, cause, tmp_path):
    (tmp_path / "course.toml").write_text(f'student = true\nsalt = "x"\n[game]\n{game}')
    with pytest.raises(GameError, match=f"line 2: .*{cause}"):
        read_course(tmp_path / "course.toml")


@pytest.mark.parametrize("salt", ["spring", ""])
def test_an_earlier_releases_hand_in_is_marked_on_what_its_page_asked(salt, tmp_path):
    edition = Settings(COURSE.game.replace(spinner=8), players=3)
    asked = Settings(student_game("ab123", salt)) if salt else edition
    answers = {"code": "ab123", "rounds": str(race(asked.game, asked.players).mean_rounds)}
    text = hand_in_text(HandIn(Settings(asked.game).to_link(), answers=answers))
    assert marked(tmp_path, [text], edition, salt).students[0].score == 1


@pytest.mark.parametrize(
    ("course", "cause"),
    [
        ("", "not being marked: “rounds”"),
        (ROUNDS + 'questions.more = {ask = "?", answer = 1}', "did not ask: “more”"),
        (ROUNDS.replace("Is it 100", "Is it 50"), "under these names: “size”"),
        (ROUNDS.replace("?", " now?"), "under these names: “rounds”"),
    ],
)
def test_answers_to_other_questions_get_no_mark_and_the_cause_is_named(course, cause, tmp_path):
    (student,) = marked(tmp_path, [from_the_page(COURSE, "", "ab123")], course=course).students
    assert (student.score, "should be" in student.grade.feedback) == (None, False)
    assert cause in student.grade.feedback


def test_a_forgotten_course_is_noticed_even_if_it_only_changes_the_key_of_one_of_ours(tmp_path):
    course = '[questions.mode]\nask = "Which number of turns is the likeliest?"\nanswer = 1'
    text = from_the_page(COURSE, "", "ab123", course)
    assert "“mode”" in marked(tmp_path, [text], course="").students[0].marks.withheld


def test_a_corrected_word_or_a_change_of_points_costs_no_mark(tmp_path):
    course = ROUNDS.replace("Is it 100", "Is that 100").replace("= 100", "= 100, points = 4")
    result = marked(tmp_path, [from_the_page(COURSE, "", "ab123")], course=course)
    assert (result.students[0].score, "reworded" in result.warnings[0]) == (5, True)


@pytest.mark.parametrize(
    ("edition", "salt", "marking", "cause"),
    [
        (COURSE, "", "spring", "without its salt"),
        (COURSE, "resit", "spring", "the salt “resit”"),
        (replace(COURSE, players=3), "", "", "3 playing"),
        (Settings(COURSE.game.replace(spinner=8)), "spring", "spring", "other rules"),
    ],
)
def test_work_on_another_game_is_offered_its_points_and_displaces_nothing(
    edition, salt, marking, cause, tmp_path
):
    other = from_the_page(edition, salt, "ab123").replace('saved = ""', 'saved = "2030"')
    result = marked(tmp_path, [other], salt=marking)
    (warning,) = result.warnings
    assert (result.students[0].score, cause in warning, "2 of 2" in warning) == (None, True, True)
    assert "got no mark" in result.summary
    poor = from_the_page(COURSE, marking, "ab123").replace('"100"', '"99"')
    assert marked(tmp_path, [poor, other], salt=marking).students[0].score == 1


@pytest.mark.parametrize(("link", "marking"), [("a ", "a"), ("a", " a\t"), (" a  ", "a ")])
def test_spaces_round_a_salt_cost_no_marks(link, marking, tmp_path):
    text = from_the_page(COURSE, link, "ab123")
    assert marked(tmp_path, [text], salt=marking).students[0].score == 2


def test_nor_in_an_earlier_releases_hand_in():
    text = hand_in(student_game("ab123", "a "))
    assert run("check", "-", "--code", "ab123", "--salt", "a", "--json", stdin=text).json["valid"]


def test_the_key_is_for_the_courses_own_game(tmp_path):
    Path(course := tmp_path / "course.toml").write_text('salt = "x"\n[game]\nspinner = 8')
    (row,) = rows_of(run("assign", "-", "--config", course, stdin="ab123").out)
    game = student_game("ab123", "x").replace(spinner=8, finish="exact")
    assert float(row["mean"]) == pytest.approx(chain(game).mean)
    assert "spinner=8" in row["link"]
