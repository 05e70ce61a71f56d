"""Chapters: Markdown files whose figures are drawn, and whose numbers are computed."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from ladders.progress import Progress, no_progress
from ladders.prose.sources import slug
from ladders.publish.archives import Files
from ladders.publish.authoring.drafts import Draft, Fragment, ids_in
from ladders.publish.authoring.edition import Edition, is_ours
from ladders.publish.authoring.questions import Questions
from ladders.publish.authoring.references import References
from ladders.publish.authoring.scope import Scope
from ladders.publish.authoring.tags import OF_THE_GAME, Tags
from ladders.publish.authoring.trials import trials
from ladders.questions.problems import problem_in

_ENDING = Markup('<h3 class="ending" id="{}-ending">{}</h3>\n')
_NUMERALS = ("I", "II", "III", "IV", "V", "VI")


@dataclass(frozen=True)
class Part:
    """The opening of a run of chapters."""

    numeral: str
    title: str
    html: Markup

    @property
    def anchor(self) -> str:
        """In capitals, which no chapter's name has."""
        return f"Part-{self.numeral}"


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: str
    html: Markup
    figures: dict[str, Markup]
    topic: str = ""
    """Its subject as a textbook would name it."""
    opens: Part | None = None


class Text(NamedTuple):
    """An edition, written out."""

    chapters: list[Chapter]
    files: Files
    """The author's own, which it points to."""
    tags: Tags
    """They hold its book, and can write more of its views."""
    warnings: list[str]


def outline(edition: Edition) -> dict[str, dict[str, Draft]]:
    """The chapters of each part by name, under the part's title."""
    parts: dict[str, dict[str, Draft]] = {}
    for path, opening in ((path, edition.parts.get(path)) for path in edition.chapters):
        part = parts.setdefault(Draft(opening).title, {}) if opening else [*parts.values()][-1]
        part[slug(path)] = Draft(path)
    return parts


def read_chapters(edition: Edition, progress: Progress = no_progress) -> Text:
    """An error names the file and the line."""
    writer = _Writer(edition)
    chapters: dict[Path, Chapter] = {}
    for path, draft in writer.drafts.items():
        progress("Writing chapters", len(chapters), len(writer.drafts))
        chapters[path] = writer.chapter(draft)
    for path, draft in writer.endings.items():
        ending = _ENDING.format(slug(path), draft.title) + writer.chapter(draft).html
        chapters[path] = replace(chapters[path], html=chapters[path].html + ending)
    for numeral, (path, draft) in zip(_NUMERALS, writer.openings.items(), strict=False):
        part = Part(numeral, draft.title, writer.chapter(draft).html)
        chapters[path] = replace(chapters[path], opens=part)
    writer.questions.check_places()
    writer.tags.check_links()
    return Text(
        list(chapters.values()), writer.references.files, writer.tags, writer.questions.warnings
    )


class _Writer:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.references = edition, References(edition)
        self.drafts = {path: Draft(path) for path in edition.chapters}
        self.openings = {chapter: Draft(path) for chapter, path in edition.parts.items()}
        self.endings = {chapter: Draft(path) for chapter, path in edition.endings.items()}
        self.places = [place for draft in self.drafts.values() for place in draft.places()]
        self.places += [f"{slug(path)}-ending" for path in self.endings]
        self.places += ids_in("parts/student.html") if edition.student else []
        self.has_own_styles = any(re.search("<(style|link)", d.text) for d in self.drafts.values())
        self.tags = Tags(edition, lambda name: self.questions.ask(name))
        self.questions: Questions = Questions(self.tags, self.places, self._fragment)
        self.tags.before_the_hand_in = self.questions.unplaced()

    def chapter(self, draft: Draft) -> Chapter:
        name, earlier, problem = (
            slug(draft.path),
            set(self.tags.views.figures),
            problem_in(draft.path),
        )
        model = problem.model if problem else None
        tried = trials(model, self.edition.versions) if model and not is_ours(draft.path) else []
        self.tags.begin(Scope(name, model, tried))
        html = self._written(draft)
        if problem and problem.questions and self.tags.scope.run.parameters:
            html += self.questions.another()
        figures = {
            name: each for name, each in self.tags.views.figures.items() if name not in earlier
        }
        return Chapter(name, draft.title, html, figures, draft.front_matter.get("topic", ""))

    def _fragment(self, text: str, path: Path, line: int, is_inline: bool) -> Markup:
        return self._written(Fragment(text, path, line, is_inline))

    def _written(self, draft: Draft) -> Markup:
        scope = self.tags.scope
        names = {*OF_THE_GAME, *scope.names, *scope.set_above}
        draft.prepare(names, self.references, has_own_styles=self.has_own_styles)
        # Our links mean our chapters, not an instructor's that happens to have the name of one.
        theirs = {slug(path) for path in self.drafts if is_ours(draft.path) and not is_ours(path)}
        draft.check_links([place for place in self.places if place not in theirs])
        return draft.write(self.tags.write)
