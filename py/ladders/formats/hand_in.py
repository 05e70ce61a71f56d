"""The file that a student hands in: TOML, so that people can read it as well as programs."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from ladders.errors import GameError, quoted
from ladders.formats.findings import Findings
from ladders.formats.reading import find
from ladders.formats.text import plain
from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.game.settings import Settings

FORMAT, VERSION = "chutes-and-ladders hand-in", 1
FILE_NAME = "hand-in.txt"
MAX_PLACEMENT = 100_000
MAX_JUMPS = 1_000
_AROUND = re.compile(rf'\A.*?^(?=format *= *"{FORMAT})|^```\s*\Z', re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class HandIn:
    """A student's work, all as it was typed."""

    board: str = ""
    """The assigned game, as a link's query string."""
    saved: str = ""
    """When, in ISO 8601 and UTC."""
    answers: Mapping[str, str] = field(default_factory=dict)
    programs: Mapping[str, str] = field(default_factory=dict)
    """Code, by title."""

    @property
    def game(self) -> Game:
        return Settings.from_query(dict(parse_qsl(self.board, keep_blank_values=True))).game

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
    lines += [f"board = {_string(work.board)}", f"saved = {_string(work.saved)}", "", "[answers]"]
    lines += [f"{name} = {_string(text)}" for name, text in work.answers.items()]
    lines += ["", "[programs]"]
    lines += [f"{_one_line(title)} = {_string(code)}\n" for title, code in work.programs.items()]
    return "\n".join(lines).rstrip() + "\n"


def is_hand_in(text: str) -> bool:
    return FORMAT in text or bool(re.search(r"^\[answers\]", text, re.MULTILINE))


def read_hand_in(text: str) -> HandIn:
    if not is_hand_in(text):
        raise GameError(f"This is not a hand-in. The page saves one as {FILE_NAME}.")
    # Pasting adds a greeting, a code fence or hard spaces. We write none of them.
    text = _AROUND.sub("", text.replace("\xa0", " "))
    version = str(_values_by_line(text).get("version", VERSION))
    if version != str(VERSION):
        raise GameError(
            f"The hand-in is version {quoted(version)}, and this release reads version {VERSION}."
        )
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GameError(f"The hand-in was cut short or altered: {error}.") from None
    except (ValueError, RecursionError):
        raise GameError("The hand-in was altered, and cannot be read.") from None
    answers, programs = values.get("answers"), values.get("programs", {})
    if not (values.get("board") and isinstance(answers, dict) and isinstance(programs, dict)):
        raise GameError("The hand-in was cut short or altered: it lacks its board or its answers.")
    return HandIn(
        str(values["board"]), str(values.get("saved", "")), *map(_texts, (answers, programs))
    )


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


def _texts(table: Mapping[str, object]) -> dict[str, str]:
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
