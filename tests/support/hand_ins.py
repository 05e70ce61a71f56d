"""Students' work, as the page would save it."""

import csv
import io
from dataclasses import replace

from ladders.formats.hand_in import HandIn, hand_in_text
from ladders.game.settings import Settings
from ladders.homework import key
from ladders.homework.assignment import Homework
from ladders.homework.marking import mark_work
from ladders.homework.submission import read_submission
from ladders.prose.values import Grid
from ladders.questions.key import answer_to
from ladders.questions.versions import record
from ladders.search.placement import Problem
from support.courses import questions_set_by


def two_lists(game, starts=None):
    """A placement as Problem 2 asks for it. Without `starts`, the game's own."""
    starts, ladders = (
        starts or [jump.start for jump in Problem(game).jumps],
        len(game.board.ladders),
    )
    return "Ladders: {}\nChutes: {}".format(
        *(", ".join(map(str, some)) for some in (starts[:ladders], starts[ladders:]))
    )


def right_answers(game):
    truth = key.of_the_board(game)
    return {
        "mean_by_solve": f"{truth['mean']:.2f}",
        "mean_from_distribution": f"{truth['mean']:.4f}",
        "mean_by_simulation": f"{truth['mean'] + 0.3:.2f}",
        "standard_error": "0.2",
        **{name: str(truth[name]) for name in ("shortest", "mode", "median")},
        "placement": two_lists(game),
        "claimed_mean": f"{truth['mean']:.2f}",
    }


def work(game, saved="2026-03-01T12:00:00Z", programs=None, **answers):
    """Right answers and the game's own placement, but for those given."""
    return HandIn(Settings(game).to_link(), saved, right_answers(game) | answers, programs or {})


def hand_in(game, **changes):
    return hand_in_text(work(game, **changes))


def marks_for(game, course="", players=2, **answers):
    """The marks for such work, under the questions that this course.toml sets."""
    homework = Homework(questions_set_by(course), Settings(game, players))
    given = work(game, **answers)
    keys = {*answers, *(key for question in homework.questions for key in question.keys)}
    given = replace(given, answers={k: text for k, text in given.answers.items() if k in keys})
    return mark_work(read_submission("", hand_in_text(given)), homework.edition, homework)


def problem_work(homework, code, **changes):
    """A hand-in for problems, with the key's answers but for those given."""
    versions = homework.versions_for(code)
    questions = homework.questions_in(versions)
    answers = {each.name: as_typed(answer_to(each, homework.edition)) for each in questions}
    numbers = {
        name: record(model, versions[name], names := model.run().parameters, names)
        for name, model, _ in homework.problems
    }
    link, answers = homework.edition.to_link(), answers | {"code": code} | changes
    return hand_in_text(HandIn(link, "", answers, salt=homework.salt, numbers=numbers))


def as_typed(answer):
    if isinstance(answer, Grid):
        return " ; ".join(" | ".join(f"{cell:.4f}" for cell in row) for row in answer.cells)
    return "\n".join(answer) if isinstance(answer, frozenset) else str(answer)


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table)))
