import pytest

from ladders import GameError, preset, read_board
from ladders.book import Book
from ladders.game.settings import Settings
from ladders.game.students import student_game
from ladders.homework.roster import read_roster
from ladders.page import registry
from ladders.publish.authoring.course import read_course
from ladders.publish.site.link_format import link_format


def student(typed):
    memory = {"salt": "spring", "edition": "board=course"}
    figure = registry.create("student", Settings(preset("tiny")), memory)
    figure.derive(typed)
    return figure


@pytest.mark.parametrize("typed", ["ab123", "O’Neil", "“Al” Lee", "\u200bab\xa0123 "])
def test_a_typed_code_gives_the_board_that_it_gives_on_a_class_list(typed):
    (code,) = read_roster(typed).codes
    assert (student(typed).code, student(typed).assigned) == (code, student_game(code, "spring"))


def test_a_code_of_unseen_marks_is_refused():
    with pytest.raises(GameError, match="cannot be empty"):
        student("\u200b")


def test_the_board_for_r_is_the_assigned_one_whatever_the_page_is_playing():
    figure = student("ab123")
    figure.save_board()
    assert read_board(figure.download.text).game == student_game("ab123", "spring")


def test_a_link_that_was_cut_short_shows_no_board():
    figure = registry.create("student", Settings(), {"board": "board=classic&jumps=3-22,40-"})
    html = registry.draw("student", figure).html
    assert ("Your link is damaged" in html, "<svg" in html) == (True, False)


def test_a_courses_salt_reaches_the_page_and_needs_a_student_edition(tmp_path):
    course = tmp_path / "course.toml"
    course.write_text('student = true\nsalt = "spring"')
    assert link_format(read_course(course), Book(), True)["salt"] == "spring"
    course.write_text('\nsalt = "spring"')
    with pytest.raises(GameError, match=r"line 2: .* needs student = true"):
        read_course(course)
