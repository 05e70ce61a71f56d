"""A question as a page shows it: checking itself in the essay, or as a field of the hand-in."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from ladders.book import Query
from ladders.errors import GameError, quoted
from ladders.page.templating import TEMPLATES, render
from ladders.prose.sources import at, unknown
from ladders.prose.values import Grid
from ladders.publish.authoring.tags import Tags
from ladders.questions.key import (
    Answer,
    answer_to,
    needs_the_game,
    number_for,
    questions_in,
    written,
)
from ladders.questions.question import Question

Writer = Callable[[str, Path, int, bool], Markup]
"""Turns Markdown into HTML, given its file, its line, and whether it is only a few words."""

_ENDINGS = TEMPLATES / "essay/endings/questions.toml"
_FOR_THE_FORM = ("name", "kind", "within", "error", "agrees_with", "at_least", "fingerprint")
_FOR_SELF_CHECK = ("name", "kind", "answer", "within", "choices")


class Questions:
    """Those of an edition. `places` are the ids that its chapters make."""

    def __init__(self, tags: Tags, places: Collection[str], write: Writer) -> None:
        self.tags, self.edition, self.places, self.write = tags, tags.edition, places, write
        endings = questions_in(_ENDINGS) if self.edition.is_whole_essay else {}
        self.questions = {**endings, **self.edition.questions}
        self.asked: set[str] = set()
        self.warnings: list[str] = []

    def ask(self, name: str) -> Markup:
        if name in self.asked:
            raise GameError(f"The question {quoted(name)} can be asked only once.")
        if name not in self.questions:
            advice = f"Set it under [questions.{name}] in the course's file."
            if self.edition.own_questions:
                raise GameError(f"{unknown('question', name, self.questions)} {advice}")
            raise GameError(f"There is no question called {quoted(name)}. {advice}")
        self.asked.add(name)
        question = self.questions[name]
        self.tags.has_board |= needs_the_game(question)
        if name in self.edition.own_questions:
            self._try(question)
        if self.edition.student and "figure-hand-in" not in self.places:
            return Markup()  # Our problems, only to be read.
        return self._html(question)

    def another(self) -> Markup:
        """The button that gives the chapter's next version. A student has only one."""
        source = f"{{{{ another_version({self.edition.versions}) }}}}"
        return Markup() if self.edition.student else self.tags.own(source)

    def unplaced(self) -> Markup:
        """Those of ours that no chapter asks, which stand above the hand-in."""
        ours = (name for name in self.edition.questions if name not in self.edition.own_questions)
        return Markup().join(self.ask(n) for n in ours if f"question-{n}" not in self.places)

    def check_places(self) -> None:
        edition = self.edition
        for name in edition.own_questions:
            with at(*edition.locate("questions", name)):
                if name not in self.asked:
                    advice = f'Put {{{{ question("{name}") }}}} in one, or remove it.'
                    raise GameError(f"No chapter asks the question {quoted(name)}. {advice}")
                if edition.student and "figure-hand-in" not in self.places:
                    advice = "Add “workbench” to the chapters."
                    raise GameError(f"Nobody could hand in {quoted(name)}. {advice}")

    def _try(self, question: Question) -> None:
        edition = self.edition
        with at(*edition.locate("questions", question.name)):
            if not edition.student and question.kind in ("simulation", "placement"):
                raise GameError(f"A {question.kind} can be asked for only where student = true.")
        if question.answer:
            with at(*edition.locate("questions", question.name, "answer")):
                self._try_answers(question)
        if question.largest_error:
            with at(*edition.locate("questions", question.name, "largest_error")):
                number_for(question, question.largest_error, edition.settings)

    def _try_answers(self, question: Question) -> None:
        scope, name = self.tags.scope, quoted(question.name)

        def answer(query: Query) -> Answer:
            values = self.tags.book.run(scope.chapter, query).names
            return answer_to(replace(question, values=values), self.edition.settings)

        if len({type(each) for each in scope.try_each(answer)}) > 1:
            raise GameError(f"The answer to {name} must be of one shape in every version.")
        if not (scope.model and scope.run.parameters) or needs_the_game(question):
            return
        versions = list(map(scope.model.version, range(self.edition.versions)))
        answers = Counter(written(question, each) for each in scope.try_each(answer, versions))
        [(usual, count)] = answers.most_common(1)
        if count > max(len(versions) * (0.75 if len(question.choices) == 2 else 0.5), 1):
            share = f"{count} of its {len(versions)} versions"
            self.warnings.append(
                f"The answer to {name} is {usual} in {share}, so it is easily shared."
            )

    def _html(self, question: Question) -> Markup:
        edition, chapter = self.edition, self.tags.scope.chapter * bool(question.values)

        def text(key: str, markdown: str) -> Markup:
            is_own = question.name in edition.own_questions
            place = edition.locate("questions", question.name, key) if is_own else (TEMPLATES, 1)
            return self.write(markdown, *place, key == "choices")

        answer, cells = None, Markup()
        with suppress(GameError):  # One of ours may have no answer in a course's game.
            answer = answer_to(question, edition.settings) if question.answer else None
        if isinstance(answer, Grid):
            source = f'{{{{ answer_cells("{question.name}", ({question.answer})) }}}}'
            cells = self.tags.own(source, sees_game=needs_the_game(question))
        data = {key: getattr(question, key) for key in _FOR_SELF_CHECK}
        if edition.student:
            data = {key: getattr(question, key) for key in _FOR_THE_FORM} | {
                "has_cells": bool(cells)
            }
        return render(
            "question.html",
            question=question,
            is_homework=edition.student,
            reply="" if edition.student else self.tags.views.reply(question.name, chapter),
            data=data,
            ask=text("ask", question.ask),
            hint=text("hint", question.hint),
            why="" if edition.student else text("why", question.why),
            choices={choice: text("choices", choice) for choice in question.choices},
            is_set=isinstance(answer, frozenset),
            cells=cells,
        )
