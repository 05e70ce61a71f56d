"""An edition: what one build of the site says and shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ladders.game.settings import Settings
from ladders.game.students import salt_fault
from ladders.page.templating import TEMPLATES
from ladders.prose.models import VERSIONS
from ladders.prose.sources import slug
from ladders.questions.key import of_the_bank, with_own
from ladders.questions.problems import problems_in
from ladders.questions.question import Question

STUDENT_TITLE = "Two problems on a board game"
STUDENT_DESCRIPTION = "How long does Chutes and Ladders take, and how quick could it be made?"


def is_ours(chapter: Path) -> bool:
    return chapter.is_relative_to(TEMPLATES)


def our_chapters(folder: str = "essay") -> dict[str, Path]:
    """The chapters in templates/essay or templates/student, in order, by name."""
    return {slug(path): path for path in sorted((TEMPLATES / folder).glob("*.md"))}


def our_programs(folder: str = "essay") -> list[Path]:
    """The console's programs in templates/essay or templates/student, in order."""
    return sorted((TEMPLATES / folder / "programs").glob("*.py"))


@dataclass(frozen=True)
class Edition:
    title: str = "Will this game ever end?"
    description: str = (
        "Chutes and Ladders, or Snakes and Ladders to much of the world, "
        "is a Markov chain, and full of surprises."
    )
    settings: Settings = field(default_factory=Settings)
    chapters: list[Path] = field(default_factory=lambda: list(our_chapters().values()))
    url: str = ""
    """The site's public address, ending with a slash, if it is known."""
    package_index: str = "https://pypi.org/simple"
    """Where the console installs packages from. Empty if it may not."""
    pyodide_packages: str | None = None
    """The folder of Pyodide's own packages, such as SciPy: None for its own, empty for none."""
    programs: list[Path] = field(default_factory=our_programs)
    """What the console offers."""
    questions: Mapping[str, Question] = field(default_factory=dict)
    own_questions: tuple[str, ...] = ()
    """The names of those that the course's file sets."""
    locate: Callable[..., tuple[Path, int]] = field(
        default=lambda *_: (TEMPLATES, 1), compare=False
    )
    """The file and the line where the course has these keys."""
    versions: int = VERSIONS
    """Of each problem."""
    student: bool = False
    """Whether the site must hold no answers."""
    salt: str = ""
    """With one, each student's code gives a board of their own."""
    warnings: tuple[str, ...] = ()
    """What its author should check, such as a mislabelled jump in a board file."""

    def without_board(self, first_title: str) -> "Edition":
        """With none of the words that we give an edition about the game."""
        is_named = self.title not in (Edition.title, STUDENT_TITLE)
        is_described = self.description not in (Edition.description, STUDENT_DESCRIPTION)
        title = self.title if is_named else first_title
        return replace(self, title=title, description=self.description * is_described)

    @property
    def salt_fault(self) -> str:
        return salt_fault(self.settings.game)

    @property
    def is_all_ours(self) -> bool:
        return all(map(is_ours, self.chapters))

    @property
    def has_own_answers(self) -> bool:
        """Whether the course's files would tell a student who read them what to answer."""
        own = [self.questions[name] for name in self.own_questions]
        models = problems_in(path for path in self.chapters if not is_ours(path))
        return bool(models) or any(question.answer or question.why for question in own)

    @property
    def is_whole_essay(self) -> bool:
        return self._has_all_of("essay")

    @property
    def endings(self) -> dict[Path, Path]:
        """The ending of each part, by the chapter that it follows, whose name it has."""
        essay, endings = (
            our_chapters(),
            our_chapters("essay/endings") if self.is_whole_essay else {},
        )
        return {essay[name]: ending for name, ending in endings.items()}

    @property
    def parts(self) -> dict[Path, Path]:
        """The opening of each part, by the chapter that follows it, whose number it shares.

        An opening promises what its part holds, so an edition that leaves out or reorders the
        essay's chapters has no parts.
        """
        folder = next(filter(self._has_all_of, ("essay", "problems")), None)
        return {
            next(
                each for each in self.chapters if is_ours(each) and each.name >= opening.name[:2]
            ): opening
            for opening in (our_chapters(f"{folder}/parts").values() if folder else ())
        }

    def _has_all_of(self, folder: str) -> bool:
        return list(filter(is_ours, self.chapters)) == list(our_chapters(folder).values())


def practice_edition(essay: Edition) -> Edition:
    """The bank of problems, as practice.html has it."""
    chapters = list(our_chapters("problems").values())
    return Edition(
        title="Practice",
        description="Problems from a first course, each with fresh numbers whenever you like.",
        chapters=chapters,
        questions=with_own(of_the_bank(chapters), {}, problems=problems_in(chapters)),
        url=essay.url,
    )
