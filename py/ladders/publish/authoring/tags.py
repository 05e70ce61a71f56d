"""What a chapter's Jinja tags stand for: figures, diagrams, questions, code and live prose."""

import inspect
from collections.abc import Collection
from pkgutil import resolve_name
from textwrap import dedent

from jinja2 import TemplateError
from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.figures.shared.chain_diagram import chapter_diagram
from ladders.game.settings import Settings
from ladders.page import registry
from ladders.page.figure import Memory
from ladders.page.templating import TEMPLATES, render
from ladders.prose import passages
from ladders.prose.facts import Facts
from ladders.prose.named_facts import of
from ladders.publish.authoring import student
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.markdown import code
from ladders.publish.authoring.programs import console_memory
from ladders.publish.authoring.proofreading import proofread
from ladders.publish.authoring.sources import unknown

BLOCKS = {"diagram", "figure", "guess", "question", "source"}
_FIXED = BLOCKS | {"of"}
"""Names whose meaning does not follow the page's game, so the build alone computes them."""


def view(name: str, settings: Settings, memory: Memory | None = None) -> Markup:
    """A view, drawn and wrapped in the element that the page morphs."""
    figure = registry.create(name, settings, memory)
    return render(
        "parts/view.html", name=name, figure=figure, html=registry.draw(name, figure).html
    )


class Tags:
    """Renders the paragraphs of one edition that hold tags, and keeps the views that they drew."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.views: dict[str, Markup] = {}
        self._questions: dict[str, Markup] = {}
        self._before_the_hand_in = Markup()

    def offer(self, questions: dict[str, Markup], places: Collection[str]) -> None:
        """Give `question` its HTML. Those of ours that no chapter asks stand above the hand-in."""
        self._questions = questions
        unplaced = (html for name, html in questions.items() if f"question-{name}" not in places)
        self._before_the_hand_in = Markup().join(unplaced)

    def write(self, source: str, *, alone: bool) -> Markup:
        """Render a paragraph. It is `alone` if it is one call, with no text or list around it."""
        settings = self.edition.settings
        proofread(source, settings, _FIXED | Facts.names() | {"settings"})
        names = passages.variables(source)
        if self.edition.student and (answers := names - student.NAMES):
            raise GameError(f"The student edition leaves out {quoted(min(answers))}.")
        if not alone and (blocks := names & BLOCKS):
            raise GameError(f"{min(blocks)}(…) needs a paragraph to itself, between blank lines.")
        if "of" in names and not names <= _FIXED:
            raise GameError("of(…) cannot share a paragraph with values that follow the page.")
        fixed = {"figure": self.figure, "guess": self.guess, "question": self.question}
        try:
            html = passages.write(
                source, settings, **fixed, diagram=chapter_diagram, source=_source, of=of
            )
        except GameError:
            raise
        except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise GameError(
                f"This paragraph cannot be worked out: {str(error).rstrip('.')}."
            ) from error
        if names <= _FIXED:
            return html
        return Markup('<span data-view="passage" data-source="{}">{}</span>').format(source, html)

    def figure(self, name: str, **first_view: object) -> Markup:
        if name not in (*registry.FIGURES, *(student.FIGURES if self.edition.student else ())):
            raise GameError(unknown("figure", str(name), registry.FIGURES))
        if self.edition.student and name not in student.FIGURES:
            raise GameError(f"The student edition leaves out the figure {quoted(name)}.")
        html = self._once(name, registry.first_memory(name, self.edition.settings, first_view))
        return self._before_the_hand_in * (name == "hand-in") + html

    def question(self, name: str) -> Markup:
        if name in self._questions:
            return self._questions.pop(name)
        if name in self.edition.questions:
            raise GameError(f"The question {quoted(name)} can be asked only once.")
        advice = f"Set it under [questions.{name}] in the course's file."
        raise GameError(f"There is no question called {quoted(name)}. {advice}")

    def guess(self, name: str) -> Markup:
        guesses = sorted(path.stem for path in (TEMPLATES / "figures/guess").glob("*.html"))
        if name not in guesses:
            raise GameError(unknown("guess", str(name), guesses))
        return self._once(f"guess/{name}")

    def _once(self, name: str, memory: Memory | None = None) -> Markup:
        if name in self.views:
            raise GameError(f"{quoted(name)} is already in this edition, and can appear only once.")
        memory = console_memory(self.edition) if name == "console" else memory
        try:
            self.views[name] = view(name, self.edition.settings, memory)
        except GameError:
            raise
        except Exception as fault:  # Not the chapter's mistake, and its author needs a traceback.
            raise RuntimeError(f"The figure {quoted(name)} has a fault, shown above.") from fault
        return self.views[name]


def _source(*names: str) -> Markup:
    """The package's own code for some functions, such as "game.rules:Game.move"."""
    return code("\n\n".join(map(_source_of, names)))


def _source_of(name: str) -> str:
    try:
        return dedent(inspect.getsource(resolve_name(f"ladders.{name}")))
    except (ImportError, AttributeError, TypeError, ValueError):
        raise GameError(f"The package has no function called {quoted(name)}.") from None
