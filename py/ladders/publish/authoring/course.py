"""course.toml, which describes an edition. docs/instructors/courses.md lists its keys."""

import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ladders.errors import GameError, quoted, whole_number
from ladders.formats.boards import Reading, read_board
from ladders.game.parameters import PARAMETERS
from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from ladders.prose.sources import at, read_bytes, read_text, slug, unknown
from ladders.publish.authoring.edition import Edition, is_ours, our_chapters
from ladders.publish.authoring.student import student_edition
from ladders.publish.authoring.trials import trials
from ladders.questions.key import homework_of, of_the_bank, with_own
from ladders.questions.problems import BANK, bank, problems_in
from ladders.questions.question import SINGLE_QUOTES

VERSION = 1
MOST_VERSIONS = 1_000

Keys = Mapping[str, tuple[type, ...]]
KEYS: Keys = {
    "version": (int,),
    "title": (str,),
    "description": (str,),
    "url": (str,),
    "student": (bool,),
    "salt": (str,),
    "package_index": (str, bool),
    "pyodide_packages": (str, bool),
    "versions": (int,),
    "programs": (list,),
    "chapters": (list,),
    "game": (dict,),
    "questions": (dict,),
}
GAME_KEYS: Keys = {name: each.types for name, each in PARAMETERS.items()}
_TYPE_NAMES = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list",
    dict: "a table, as under [game] or [questions.NAME]",
}
_PROSE = re.compile(
    r"""#[^\n]*|("{3}|'{3}).*?\1|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'(?!')""", re.DOTALL
)
"""Comments and strings, in which a key's name is no key."""
_WEB_ADDRESS = re.compile(r"""https?://[^\s/?#@<>"]+(/[^\s?#<>"]*)?""")


class _CourseFile:
    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path)
        try:
            self.values = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            reason, _, place = str(error).rpartition(" (at ")
            line = re.match(r"line (\d+)", place)
            with at(path, int(line[1]) if line else len(self.text.splitlines())):
                advice = f" {SINGLE_QUOTES}" * ("\\" in reason)
                raise GameError(f"This is not valid TOML. {reason}.{advice}") from None

    def at(self, *words: str) -> AbstractContextManager[None]:
        """Blame an error on the line of these keys."""
        return at(*self.locate(*words))

    def locate(self, *words: str) -> tuple[Path, int]:
        """The file, and the line where these keys, or texts in a list, have all appeared."""

        def blank(prose: re.Match[str]) -> str:
            return prose[0] if (prose[2] or prose[3]) in words else "\n" * prose[0].count("\n")

        text, place = _PROSE.sub(blank, self.text), 0
        if f"[{(table := '.'.join(words[:2]))}]" in text:  # Its name may come earlier, in a text.
            words = (table, *words[2:])
        for word in map(re.escape, words):
            key_or_text = re.compile(
                rf"""(?m)(?:^|[\[.{{,])\s*{word}(?=\s*[=.\]])|(["']){word}\1"""
            )
            place = found.end() if (found := key_or_text.search(text, place)) else place
        return self.path, text.count("\n", 0, place) + 1


def read_course(path: Path, ignoring: tuple[str, ...] = ()) -> Edition:
    """The edition that a course's file describes. An error names the file and the line."""
    course = _CourseFile(path)
    values = course.values = {key: v for key, v in course.values.items() if key not in ignoring}
    with course.at("version"):
        _check_version(values.get("version", VERSION))
    _check_keys(course, values, KEYS)
    _check_keys(course, values.get("game", {}), GAME_KEYS, "game")

    edition = student_edition() if values.get("student") else Edition()
    name, size = (values.get("game", {}).get(key) for key in ("board", "size"))
    if size is not None:  # It decides whether a file's jumps fit, so it is checked first.
        with course.at("game", "size"):
            Settings.from_query({"board": "empty", "size": str(size)})
    with course.at("game", "board"):
        board = Reading(edition.settings.game) if name is None else _board(name, path.parent, size)
        start = Settings(board.game)
    changes: dict[str, Any] = {"settings": _with_rules(course, start), "warnings": board.warnings}
    readers: dict[str, Callable[[Any], object]] = {
        "title": _title,
        "description": str,
        "url": _url,
        "salt": lambda salt: _salt(salt, replace(edition, settings=changes["settings"])),
        "versions": lambda count: whole_number(count, "The number of versions", 1, MOST_VERSIONS),
        "package_index": _package_index,
        "pyodide_packages": _pyodide_packages,
        "programs": lambda names: [_file(str(name), path.parent) for name in names],
    }
    for key in [key for key in values if key in readers]:
        with course.at(key):
            changes[key] = readers[key](values[key])
    if "chapters" in values:
        changes["chapters"] = _chapters(course, edition)
    return _with_questions(course, replace(edition, **changes))


def _with_questions(course: _CourseFile, edition: Edition) -> Edition:
    values = course.values
    problems = problems_in(edition.chapters)
    for problem in problems:  # First, so that one which never ends is stopped.
        if not is_ours(Path(problem.model.file)):
            trials(problem.model, edition.versions)
    ours = (
        homework_of(values, edition.chapters) if edition.student else of_the_bank(edition.chapters)
    )
    questions = with_own(ours, values, course.at, problems)
    has_our_board = any(
        is_ours(path) and slug(path) != "workbench" and path.parent != BANK
        for path in edition.chapters
    )
    if problems and not has_our_board and "programs" not in values:
        edition = replace(edition, programs=[BANK / "scratch.py"])
    own = tuple(values.get("questions", ()))
    return replace(edition, questions=questions, own_questions=own, locate=course.locate)


def _check_version(version: object) -> None:
    if version != VERSION:
        raise GameError(
            f"This release of ladders reads version {VERSION}, not version {quoted(version)}."
        )


def _check_keys(course: _CourseFile, table: dict[str, Any], keys: Keys, *within: str) -> None:
    for key, value in table.items():
        with course.at(*within, key):
            if key not in keys and key in {**KEYS, **GAME_KEYS}:
                raise GameError(f"{quoted(key)} belongs {'above' if within else 'under'} [game].")
            if key not in keys:
                raise GameError(unknown("key", key, keys))
            if type(value) not in keys[key]:
                kinds = " or ".join(_TYPE_NAMES[kind] for kind in keys[key])
                raise GameError(f"{quoted(key)} must be {kinds}, not {quoted(value)}.")


def _title(text: str) -> str:
    if not text.strip():
        raise GameError("The title is empty.")
    return text


def _salt(salt: str, edition: Edition) -> str:
    if salt and not edition.student:
        raise GameError("A salt gives each student a board, so it needs student = true.")
    if salt and edition.salt_fault:
        raise GameError(edition.salt_fault)
    return salt


def _url(address: str) -> str:
    if not _WEB_ADDRESS.fullmatch(address):
        raise GameError(
            f"Give a whole address, such as https://example.edu/ladders/, not {quoted(address)}."
        )
    return address.removesuffix("/index.html").rstrip("/") + "/"


def _pyodide_packages(choice: str | bool) -> str | None:
    if isinstance(choice, bool):
        return None if choice else ""
    return _url(choice)


def _file(name: str, folder: Path) -> Path:
    if not (folder / name).is_file():
        raise GameError(f"There is no file {folder / name}.")
    return folder / name


def _package_index(choice: str | bool) -> str:
    if isinstance(choice, bool):
        return Edition.package_index if choice else ""
    return _url(choice).rstrip("/")


def _with_rules(course: _CourseFile, start: Settings) -> Settings:
    table = course.values.get("game", {})
    rules = {key: str(table[key]) for key in GAME_KEYS if key in table and key != "board"}
    try:
        return start.changed(rules)
    except GameError as error:
        with course.at("game", _to_blame(start, rules, str(error))):
            raise


def _to_blame(start: Settings, rules: dict[str, str], message: str) -> str:
    """Rules depend on one another, so blame the one with which this error first appears."""
    so_far: dict[str, str] = {}
    for key, text in rules.items():
        so_far[key] = text
        try:
            start.changed(so_far)
        except GameError as error:
            if str(error) == message:
                break
    return key


def _board(name: str, folder: Path, size: int | None) -> Reading:
    if name in PRESETS:
        return Reading(PRESETS[name])
    path = folder / name
    if not path.is_file():
        raise GameError(unknown("board or file", name, PRESETS))
    try:
        reading = read_board(read_bytes(path), size=size)
    except GameError as error:
        raise GameError(f"In {path}: {error}") from None
    return Reading(reading.game, tuple(f"In {path}: {warning}" for warning in reading.warnings))


def _chapters(course: _CourseFile, edition: Edition) -> list[Path]:
    chapters: dict[str, Path] = {}
    entries = list(map(str, course.values["chapters"]))
    for place, entry in enumerate(entries):
        with course.at("chapters", *entries[: place + 1]):
            path = _chapter(entry, course.path.parent, edition)
            if slug(path) in chapters:
                raise GameError(f"Two chapters are called {quoted(slug(path))}. Keep one.")
            chapters[slug(path)] = path
    with course.at("chapters"):
        if not chapters:
            raise GameError("An edition needs at least one chapter.")
    return list(chapters.values())


def _chapter(entry: str, folder: Path, edition: Edition) -> Path:
    """One of our chapters by its name, or the instructor's by its file."""
    ours = {slug(path): path for path in edition.chapters} | bank()
    if entry in ours:
        return ours[entry]
    if entry.lower().endswith(".md"):
        return _file(entry, folder)
    if edition.student and entry in our_chapters():
        raise GameError(f"The student edition leaves out the essay's chapter {quoted(entry)}.")
    raise GameError(f"{unknown('chapter', entry, ours)} A file of your own ends with .md.")
