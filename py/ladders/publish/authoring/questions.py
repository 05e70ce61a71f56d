"""A question as a page shows it: checking itself in the essay, or as a field of the hand-in."""

from collections.abc import Callable, Collection
from pathlib import Path

from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.page.templating import TEMPLATES, render
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.sources import at
from ladders.questions.key import answer_to, number_for, questions_in
from ladders.questions.question import Question

Writer = Callable[[str, Path, int, bool], Markup]
"""Turns Markdown into HTML, given its file, its line, and whether it is only a few words."""

_ENDINGS = TEMPLATES / "essay/endings/questions.toml"
_FOR_THE_FORM = ("name", "kind", "within", "error", "agrees_with", "at_least", "fingerprint")
_FOR_SELF_CHECK = ("name", "kind", "answer", "within", "choices")


def write_questions(edition: Edition, places: Collection[str], write: Writer) -> dict[str, Markup]:
    """Each question's HTML, by name. `places` are the ids that the edition's chapters make."""
    for name in edition.own_questions:
        with at(*edition.locate("questions", name)):
            _check_its_place(edition.questions[name], edition, places)
        _try_its_expressions(edition.questions[name], edition)
    if edition.student and "figure-hand-in" not in places:  # Our problems, only to be read.
        return dict.fromkeys(edition.questions, Markup())
    questions = {**(questions_in(_ENDINGS) if edition.endings else {}), **edition.questions}
    return {name: _html(question, edition, write) for name, question in questions.items()}


def _check_its_place(question: Question, edition: Edition, places: Collection[str]) -> None:
    name = quoted(question.name)
    if f"question-{question.name}" not in places:
        tag = f'{{{{ question("{question.name}") }}}}'
        raise GameError(f"No chapter asks the question {name}. Put {tag} in one, or remove it.")
    if edition.student and "figure-hand-in" not in places:
        raise GameError(f"Nobody could hand in {name}. Add “workbench” to the chapters.")
    if not edition.student and question.kind in ("simulation", "placement"):
        raise GameError(f"A {question.kind} can be asked for only where student = true.")


def _try_its_expressions(question: Question, edition: Edition) -> None:
    if question.answer:
        with at(*edition.locate("questions", question.name, "answer")):
            answer_to(question, edition.settings)
    if question.largest_error:
        with at(*edition.locate("questions", question.name, "largest_error")):
            number_for(question, question.largest_error, edition.settings)


def _html(question: Question, edition: Edition, write: Writer) -> Markup:
    def written(key: str, text: str) -> Markup:
        is_own = question.name in edition.own_questions
        path, line = edition.locate("questions", question.name, key) if is_own else (TEMPLATES, 1)
        return write(text, path, line, key == "choices")

    keys = _FOR_THE_FORM if edition.student else _FOR_SELF_CHECK
    return render(
        "question.html",
        question=question,
        is_homework=edition.student,
        data={key: getattr(question, key) for key in keys},
        ask=written("ask", question.ask),
        hint=written("hint", question.hint),
        why="" if edition.student else written("why", question.why),
        choices={choice: written("choices", choice) for choice in question.choices},
    )
