"""The reply under one of the essay's questions. It is empty until the reader tries it."""

from dataclasses import dataclass, field
from typing import Any

from ladders.errors import GameError
from ladders.formats.numbers import one_number
from ladders.game.settings import Settings
from ladders.page.figure import Context, Figure, action
from ladders.prose.values import Grid
from ladders.questions.key import Answer, answer_to, written
from ladders.questions.question import Question
from ladders.questions.remarks import on_its_reading
from ladders.questions.tables import compare

_MISS = "wrong", "Not yet."


@dataclass
class SelfCheck(Figure):
    title = "Your answer"

    question: dict[str, Any] = field(default_factory=dict)
    """The fields of a `Question`, which come with each attempt."""
    typed: str | None = None
    """None if the reader has asked to be told."""
    answered: str = ""
    """What the right answer was, at the attempt."""
    is_outdated: bool = False

    def draw(self) -> Context:
        self.off: list[tuple[int, int]] = []
        outcome, sentence = self._reply() if self.question else ("", "")
        return {"outcome": outcome, "sentence": sentence, "off": self.off}

    @action
    def attempt(self, given: dict[str, Any]) -> None:
        self.question, self.typed, self.is_outdated = given["question"], given["typed"], False
        self.answered = self._written()

    def follow(self, previous: Settings) -> None:
        self.is_outdated |= bool(self.typed) and self.answered != self._written()

    def _reply(self) -> tuple[str, str]:
        answer = self._answer()
        if answer is None:
            return "unjudged", "For the game in the bar, this question has no answer."
        if self.typed is None:
            return "told", f"The answer is {self._written()}."
        if self.is_outdated:
            what = "numbers have" if self.placing.names else "game has"
            return "unjudged", f"The {what} changed, and so has the answer. Try it again."
        if not self.typed.strip():
            return "unjudged", "Give an answer first."
        question = self._asked()
        if isinstance(answer, Grid):
            return self._on_cells(answer)
        if not isinstance(answer, float):
            return ("right", "Right.") if question.accepts(self.typed, answer) else _MISS
        try:
            number = one_number(self.typed)
        except GameError as error:
            return "unjudged", str(error)
        outcome, sentence = _MISS
        if question.is_near(number, answer):
            outcome, sentence = "right", "Right."
        elif question.is_close(number, answer):
            sentence = f"Close, but give it {question.precision.lower()}."
        return outcome, " ".join([sentence, *(r.sentence for r in on_its_reading(self.typed))])

    def _on_cells(self, answer: Grid) -> tuple[str, str]:
        try:
            _, self.off, sentence = compare(self._asked(), self.typed or "", answer)
        except GameError as error:
            return "unjudged", str(error)
        return ("wrong", f"Not yet. {sentence}") if self.off else ("right", "Right.")

    def _asked(self) -> Question:
        fields: dict[str, Any] = self.question | {"choices": tuple(self.question["choices"])}
        return Question(**fields, values=self.placing.names)

    def _written(self) -> str:
        return "" if (answer := self._answer()) is None else written(self._asked(), answer)

    def _answer(self) -> Answer | None:
        try:
            return answer_to(self._asked(), self.settings)
        except GameError:
            return None
