"""A course's problems as plain pages, one for each version: for a quiz, or to look over."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from ladders.book import Book, Entry
from ladders.errors import GameError
from ladders.figures.shared.chain_diagram import chapter_diagram
from ladders.game.presets import describe
from ladders.game.settings import Settings
from ladders.game.students import student_settings
from ladders.page.pictures import collecting
from ladders.page.plotting import plotted
from ladders.page.standalone import svg
from ladders.page.templating import TEMPLATES, render
from ladders.prose.models import Chosen
from ladders.prose.passages import passage
from ladders.prose.sources import at, slug, unknown
from ladders.publish.archives import digest
from ladders.publish.authoring.drafts import Draft, Fragment
from ladders.publish.authoring.edition import Edition, is_ours
from ladders.publish.authoring.printing import printed
from ladders.publish.authoring.proofreading import proofread
from ladders.publish.authoring.references import References
from ladders.publish.authoring.scope import Scope
from ladders.publish.authoring.tags import NAMES, OF_THE_GAME, source_code
from ladders.publish.authoring.trials import trials
from ladders.questions.key import Answer, answer_to, needs_the_game
from ladders.questions.problems import problem_in
from ladders.questions.question import Question

_BREAK = "<!-- question -->"
_LINK_IN_PAGE = re.compile(r'<a href="#[^>]*>(.*?)</a>', re.DOTALL)
_MATRIX = re.compile(r'<math display="block" alttext="([^"]*)">.*?</math>', re.DOTALL)


class Asked(NamedTuple):
    question: Question
    before: Markup
    """The text since the question before it."""
    ask: Markup
    why: Markup
    choices: dict[str, Markup]
    answer: Answer | None


class Sheet(NamedTuple):
    name: str
    title: str
    asked: list[Asked]
    after: Markup


@dataclass
class Printer:
    edition: Edition
    is_for_export: bool
    """Then formulas stay LaTeX and pictures are files, as course platforms want them."""

    def __post_init__(self) -> None:
        self.references = References(self.edition)
        self.files = self.references.files

    def chapters(self) -> list[Path]:
        """Those that ask a question."""
        return [path for path in self.edition.chapters if self._questions_in(path)]

    def versions(self, path: Path, numbers: range) -> Iterator[Sheet]:
        """A chapter's. One that would repeat an earlier is left out."""
        problem, seen = problem_in(path), []
        model = problem.model if problem else None
        tried = trials(model, self.edition.versions) if model and not is_ours(path) else []
        is_on_a_board = any(map(needs_the_game, self._questions_in(path)))
        for number in numbers:
            chosen, settings = model.version(number) if model else {}, self.edition.settings
            if is_on_a_board and not self.edition.salt_fault:
                settings = student_settings(f"version {number}", self.edition.salt, settings)
            if (chosen, settings) not in seen:
                seen.append((chosen, settings))
                version = _Version(self, Scope(slug(path), model, tried), chosen, settings)
                yield version.sheet(Draft(path), is_on_a_board)

    def _questions_in(self, path: Path) -> list[Question]:
        places = set(Draft(path).places())
        return [q for name, q in self.edition.questions.items() if f"question-{name}" in places]

    def picture(self, draw: Callable[..., Markup], *values: Any, **options: Any) -> Markup:
        """Its words for a screen reader hold all its numbers, so they go with it."""
        with collecting() as drawn:
            markup = draw(*values, **options)
        if not self.is_for_export:
            return markup
        content = svg(drawn[0], "").encode()
        self.files[name := f"assets/picture-{digest(content)}.svg"] = content
        said = dict.fromkeys(map(unescape, re.findall(r'aria-label="(From [^"]*)"', markup)))
        image = Markup('<p><img src="{}" alt="{}" style="max-width: 100%"></p>')
        return image.format(name, ". ".join([drawn[0].title, *said]))


@dataclass
class _Version:
    printer: Printer
    scope: Scope
    chosen: Chosen
    settings: Settings

    def __post_init__(self) -> None:
        scope = self.scope
        self.book = Book({scope.chapter: scope.model} if scope.model else {})
        self.asked: list[Asked] = []

    def sheet(self, draft: Draft, is_on_a_board: bool) -> Sheet:
        html = self._board() if is_on_a_board else Markup()
        *texts, after = (html + self._written(draft)).split(_BREAK)
        asked = [each._replace(before=text) for each, text in zip(self.asked, texts, strict=True)]
        return Sheet(self.scope.chapter, draft.title, asked, after)

    def _board(self) -> Markup:
        game = self.settings.game
        picture = self.printer.picture(render, "parts/lone-board.html", subject=game.board)
        return picture + render("quiz/board.html", game=game, described=describe(game))

    def _written(self, draft: Draft) -> Markup:
        draft.env["keeps_latex"] = self.printer.is_for_export
        draft.prepare(
            {*OF_THE_GAME, *self.scope.names, *self.scope.set_above}, self.printer.references
        )
        html = _LINK_IN_PAGE.sub(r"\1", str(draft.write(self._paragraph)))
        return Markup(_MATRIX.sub(r"\\[\1\\]", html) if self.printer.is_for_export else html)

    def _paragraph(self, source: str, *_: object) -> Markup:
        scope, picture = self.scope, self.printer.picture
        proofread(source, self.settings, NAMES, scope.names, scope.set_above)
        entry = Entry(scope.chapter, scope.leading_to(source))
        scope.paragraphs += [source] * bool(passage(source).sets)
        tags: dict[str, Any] = {"question": self._ask, "guess": lambda _: "", "source": source_code}
        tags |= {"diagram": partial(picture, chapter_diagram), "plot": partial(picture, plotted)}
        work = partial(printed, self.book, entry, self.settings, **tags)
        return scope.try_each(work, [self.chosen])[0]

    def _ask(self, name: str) -> Markup:
        edition = self.printer.edition
        if name not in edition.questions:
            raise GameError(unknown("question", name, edition.questions))
        values = self.scope.model.run(self.chosen).names if self.scope.model else {}
        question = replace(edition.questions[name], values=values)

        def place(key: str) -> tuple[Path, int]:
            is_own = name in edition.own_questions
            return edition.locate("questions", name, key) if is_own else (TEMPLATES, 1)

        def text(key: str, markdown: str) -> Markup:
            return self._written(Fragment(markdown, *place(key), key == "choices"))

        with at(*place("answer")):
            answer = answer_to(question, self.settings) if question.answer else None
        choices = {choice: text("choices", choice) for choice in question.choices}
        ask, why = text("ask", question.ask), text("why", question.why)
        self.asked.append(Asked(question, Markup(), ask, why, choices, answer))
        return Markup(_BREAK)
