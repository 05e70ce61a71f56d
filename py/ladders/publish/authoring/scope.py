"""The names that a paragraph has from its chapter: its model's, and those set above it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ladders.errors import GameError, PlacedError
from ladders.prose.models import NO_MODEL, Chosen, Model, Run, in_words
from ladders.prose.passages import passage
from ladders.publish.authoring.trials import watched

Result = TypeVar("Result")


@dataclass
class Scope:
    chapter: str = ""
    model: Model | None = None
    trials: list[Chosen] = field(default_factory=list)
    """The parameters with which to try each paragraph. The tests try our own chapters."""
    paragraphs: list[str] = field(default_factory=list)
    """Those so far that set a name."""

    @property
    def run(self) -> Run:
        return self.model.run() if self.model else NO_MODEL

    @property
    def names(self) -> Mapping[str, Any]:
        return self.run.names

    @property
    def set_above(self) -> set[str]:
        return {name for source in self.paragraphs for name in passage(source).sets}

    def leading_to(self, source: str) -> tuple[str, ...]:
        """A paragraph, after those that set the names which it needs."""
        sources, wanted = [source], passage(source).needs
        for earlier in reversed(self.paragraphs):
            if wanted & passage(earlier).sets:
                sources.insert(0, earlier)
                wanted |= passage(earlier).needs
        return tuple(sources)

    def try_each(
        self, work: Callable[[dict[str, str]], Result], trials: Sequence[Chosen] = ()
    ) -> list[Result]:
        """Do some work with each choice of parameters, as a link gives it. An error names that."""
        results = []
        for chosen in trials or self.trials or [{}]:
            try:
                with self.watching(chosen):
                    results.append(work(self.query(chosen)))
            except PlacedError:
                raise
            except GameError as error:
                values = f" That is with {in_words(chosen)}." * bool(chosen)
                raise GameError(f"{error}{values}") from None
        return results

    def query(self, chosen: Chosen) -> dict[str, str]:
        return {f"{self.chapter}.{name}": text for name, text in chosen.items()}

    def watching(self, chosen: Chosen) -> AbstractContextManager[None]:
        return watched(self.model, chosen) if self.model and self.trials else nullcontext()
