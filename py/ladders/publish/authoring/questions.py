"""A question as a page shows it: checking itself in the essay, or as a field of the hand-in."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.page.templating import TEMPLATES, render
from ladders.prose.sources import at, unknown
from ladders.publish.authoring.tags import Tags
from ladders.questions.key import answer_to, needs_the_game, number_for, questions_in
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
        endings = questions_in(_ENDINGS) if self.edition.endings else {}
        self.questions = {**endings, **self.edition.questions}
        self.asked: set[str] = set()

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
        edition, chapter = self.edition, self.tags.scope.chapter
        with at(*edition.locate("questions", question.name)):
            if not edition.student and question.kind in ("simulation", "placement"):
                raise GameError(f"A {question.kind} can be asked for only where student = true.")
        if question.answer:
            with at(*edition.locate("questions", question.name, "answer")):
                self.tags.try_each(
                    lambda query: answer_to(
                        replace(question, values=self.tags.book.run(chapter, query).names),
                        edition.settings,
                    )
                )
        if question.largest_error:
            with at(*edition.locate("questions", question.name, "largest_error")):
                number_for(question, question.largest_error, edition.settings)

    def _html(self, question: Question) -> Markup:
        edition = self.edition

        def written(key: str, text: str) -> Markup:
            is_own = question.name in edition.own_questions
            place = edition.locate("questions", question.name, key) if is_own else (TEMPLATES, 1)
            return self.write(text, *place, key == "choices")

        keys = _FOR_THE_FORM if edition.student else _FOR_SELF_CHECK
        return render(
            "question.html",
            question=question,
            is_homework=edition.student,
            reply="" if edition.student else self.tags.reply(question.name, bool(question.values)),
            data={key: getattr(question, key) for key in keys},
            ask=written("ask", question.ask),
            hint=written("hint", question.hint),
            why="" if edition.student else written("why", question.why),
            choices={choice: written("choices", choice) for choice in question.choices},
        )
