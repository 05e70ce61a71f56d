"""A question put to the reader before a surprise. Its template answers the guess that was made."""

from dataclasses import dataclass

from ladders.page.figure import Context, Figure
from ladders.prose.facts import of


@dataclass
class Guess(Figure):
    title = "Your guess"

    guess: str = ""

    def draw(self) -> Context:
        return {"guess": self.guess, "of": of, **self.placing.names}
