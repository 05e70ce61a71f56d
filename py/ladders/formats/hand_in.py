"""The file that a student hands in: TOML, so that people can read it as well as programs."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qsl

from ladders.errors import GameError, quoted
from ladders.formats.boards.findings import Findings
from ladders.formats.boards.reading import find
from ladders.formats.text import plain
from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.game.settings import Settings

FORMAT, VERSION = "chutes-and-ladders hand-in", 1
FILE_NAME = "hand-in.txt"
MAX_PLACEMENT = 100_000
MAX_JUMPS = 1_000
_OPENING = re.compile(rf"format\s*=\s*[\"“„]{FORMAT}")
_TEXT = r'"(?:[^"\\\n]|\\.)*+"'
_SIGNATURE = re.compile(
    rf"(^ *\[programs\](?:\s*+{_TEXT} *= *(?:'''.*?'''|{_TEXT}))*+)(?!\s*+{_TEXT} *=).*",
    re.DOTALL | re.MULTILINE,
)
"""Whatever follows a hand-in's last program, unless that is a program cut short."""
_FENCE = re.compile(r"^```\s*\Z", re.MULTILINE)


@dataclass(frozen=True)
class HandIn:
    """A student's work, all as it was typed."""

    board: str = ""
    """The assigned game, players and seed, as a link's query string."""
    saved: str = ""
    """When, in ISO 8601 and UTC."""
    answers: Mapping[str, str] = field(default_factory=dict)
    programs: Mapping[str, str] = field(default_factory=dict)
    """Code, by title."""
    salt: str = ""
    questions: Mapping[str, str] = field(default_factory=dict)
    """The fingerprint of each question that its page asked, by name. None before 2.0.0."""
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The version that each problem had, by the problem's name."""

    @cached_property
    def settings(self) -> Settings:
        return Settings.from_query(dict(parse_qsl(self.board, keep_blank_values=True))).unpinned()

    @property
    def game(self) -> Game:
        return self.settings.game

    def answer(self, name: str) -> str:
        return self.answers.get(name, "").strip()


def read_placement(data: str | bytes, assigned: Board) -> Findings:
    """The jumps in a placement, written as any board or as the starts of the assigned jumps."""
    if len(data) > MAX_PLACEMENT:
        raise GameError(f"A placement has at most {MAX_PLACEMENT:,} characters.")
    found = find(data, lengths_of=assigned, starts=True)
    if len(found.jumps) > MAX_JUMPS:
        raise GameError(f"A placement has at most {MAX_JUMPS:,} jumps, not {len(found.jumps):,}.")
    return found


def hand_in_text(work: HandIn) -> str:
    lines = [f'format = "{FORMAT}"', f"version = {VERSION}"]
    lines += [f"board = {_string(work.board)}", f"saved = {_string(work.saved)}"]
    lines += [f"salt = {_one_line(work.salt)}"] * bool(work.salt)
    lines += ["", "[questions]"] * bool(work.questions)
    lines += [f"{name} = {_string(text)}" for name, text in work.questions.items()]
    lines += ["", "[numbers]"] * bool(work.numbers)
    lines += [f"{_one_line(name)} = {_string(text)}" for name, text in work.numbers.items()]
    lines += ["", "[answers]"]
    lines += [f"{name} = {_string(text)}" for name, text in work.answers.items()]
    lines += ["", "[programs]"]
    lines += [f"{_one_line(title)} = {_string(code)}\n" for title, code in work.programs.items()]
    return "\n".join(lines).rstrip() + "\n"


def is_hand_in(text: str) -> bool:
    return FORMAT in text or bool(re.search(r"^\[answers\]", text, re.MULTILINE))


def each_hand_in(text: str) -> list[str]:
    """The text of each hand-in in a file or a message, from its first line on."""
    text = text.replace("\xa0", " ")  # Pasting makes hard spaces, and we write none.
    starts = [found.start() for found in _OPENING.finditer(text)] or [0]
    if len(starts) > 1:
        with suppress(GameError):  # A program may quote that first line.
            _parsed(text)
            return [text]
    return list(dict.fromkeys(text[start:end].strip() for start, end in pairwise([*starts, None])))


def read_hand_in(text: str) -> HandIn:
    """The work in one of the texts that `each_hand_in` gives."""
    if not is_hand_in(text):
        raise GameError(f"This is not a hand-in. The page saves one as {FILE_NAME}.")
    text = _FENCE.sub("", text)  # Pasting adds a code fence, or a signature.
    try:
        return _parsed(text)
    except GameError:
        for attempt in (text, plain(text)):  # Its answers may have curly quotes of their own.
            with suppress(GameError):
                return _parsed(_SIGNATURE.sub(r"\1", attempt))
        _check_version(_values_by_line(text))
        if re.match(r"format\s*=\s*[“„]", text):
            curly = "A word processor has made its quotation marks curly."
            raise GameError(f"{curly} Hand in the file as saved.") from None
        raise


def _check_version(values: Mapping[str, object]) -> None:
    if (version := str(values.get("version", VERSION))) != str(VERSION):
        raise GameError(
            f"The hand-in is version {quoted(version)}, and this release reads version {VERSION}."
        )


def _parsed(text: str) -> HandIn:
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GameError(f"The hand-in was cut short or altered: {error}.") from None
    except (ValueError, RecursionError):
        raise GameError("The hand-in was altered, and cannot be read.") from None
    _check_version(values)
    tables = (
        values.get("answers"),
        *(values.get(x, {}) for x in ("programs", "questions", "numbers")),
    )
    if not (values.get("board") and all(isinstance(table, dict) for table in tables)):
        raise GameError("The hand-in was cut short or altered: it lacks its board or its answers.")
    board, saved, salt = (str(values.get(key, "")) for key in ("board", "saved", "salt"))
    answers, programs, questions, numbers = map(_texts, tables)
    return HandIn(board, saved, answers, programs, salt, questions, numbers)


def salvaged(text: str) -> HandIn:
    """The board and the code of a hand-in that cannot be read, which may yet say whose it is."""
    values = _texts(_values_by_line(text))
    return HandIn(values.get("board", ""), answers={"code": values.get("code", "")})


def _values_by_line(text: str) -> dict[str, object]:
    values: dict[str, object] = {}
    for line in re.findall(r"^ *+(?:version|board|code) *+=.*", text, re.MULTILINE)[:3]:
        with suppress(ValueError, RecursionError):
            values = tomllib.loads(plain(line)) | values
    return values


def _texts(table: Any) -> dict[str, str]:
    return {name: str(value) for name, value in table.items()}


def _string(text: str) -> str:
    """A TOML string. Its lines stand as they are wherever they can."""
    if "\n" in text and "'''" not in text and re.sub("[\n\t]", "", text).isprintable():
        return f"'''\n{text}'''"
    return _one_line(text)


def _one_line(text: str) -> str:
    """A TOML string or key. JSON's escapes are TOML's too."""
    return "".join(
        letter if letter.isprintable() else f"\\U{ord(letter):08x}"
        for letter in json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
    )
