"""Reads a game from a file's bytes or from pasted text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import parse_qsl

from ladders.errors import GameError, quoted
from ladders.formats.boards import exercise
from ladders.formats.boards.findings import Findings, Mention, Written
from ladders.formats.boards.lines import Reader
from ladders.formats.boards.rules import lie_well_short, take_rules, with_declared_size
from ladders.formats.boards.writing import FORMAT, VERSIONS
from ladders.formats.sheets import read_sheet
from ladders.formats.text import error_at, is_zip, plain, text_of
from ladders.game.board import Board, Jump, checked_jump
from ladders.game.parameters import BOARD, HOUSE_RULES, JUMPS, RULES, read_rules, rules_of
from ladders.game.presets import PRESETS, describe, preset
from ladders.game.rules import Game
from ladders.words import counted

MOST_LISTED = 20

_LINK = re.compile(r"<?(?:[^\s?]*+\?|(?=\w+=[^\s&]*+&|board=\w+$|jumps=\d))([^\s#>]*+)\S*+")
_FILE_NAME = re.compile(r"https?://\S++|.{1,200}\.(?:csv|tsv|txt|json|r|py|xlsx)", re.IGNORECASE)
_PROGRAM = re.compile(r"\b(?:switch *+\(|case \d++ *+:|return \d|def \w++\()|== *+\d")


@dataclass(frozen=True)
class Reading:
    """A game that was read, and anything about the text that its author should check."""

    game: Game
    warnings: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        """What was read, in a sentence."""
        board = self.game.board
        lists = [_listed(board.ladders, "ladder"), _listed(board.chutes, "chute")]
        return f"Read {' and '.join(lists)}: {describe(self.game)}."


def read_board(data: str | bytes, *, default: Game | None = None, **rules: object) -> Reading:
    """The game in `data`, which is a file's text or bytes, or a link.

    A rule given here, such as `size=120`, wins over the file's, and that over the `default`'s.
    """
    if unknown := rules.keys() - {rule.name for rule in RULES}:
        raise TypeError(f"read_board() got an unexpected keyword argument {unknown.pop()!r}")
    found = find(data)
    given = {name: (value, 0) for name, value in rules.items() if value is not None}
    stated = {**_implied(found, default), **found.settings, **given}
    game = Game(Board())
    for rule in RULES:  # One at a time, so that an error can name that rule's line.
        value, line = stated.get(rule.name, (None, 0))
        with _on(line):
            game = game.replace(**read_rules({rule.name: value}))
    said, size = {*found.settings, *given}, game.board.size
    if not {"size", "board"} & said and lie_well_short(found.jumps, size):
        found.warn(0, f"No size is given, so {size:,} was assumed, but the jumps stop well short.")
    for jump, _, line in found.mentions:
        if jump.end == 0 and not {"start", "board"} & said:
            found.warn(line, f"{jump} ends on 0. If the list counts from 0, add 1 to every square.")
    return Reading(game.replace(board=_with_jumps(game.board, found)), found.sentences())


def _implied(found: Findings, default: Game | None) -> dict[str, tuple[object, int]]:
    """The rules that a text leaves unsaid. One that names a house rule names all that it plays."""
    base = preset(found.settings["board"].text) if "board" in found.settings else default
    rules = rules_of(base) if base else {}
    house = {rule.name for rule in HOUSE_RULES}
    dropped = house if base is default and house & found.settings.keys() else set()
    return {name: (value, 0) for name, value in rules.items() if name not in dropped}


def find(
    data: str | bytes, lengths_of: Board = PRESETS["course"].board, starts: bool = False
) -> Findings:
    """The jumps and rules in `data`, not yet checked.

    Lists of starts take the lengths of a board. With `starts`, they need not say what they are.
    """
    found = Findings()
    text = plain(text_of(_cells_as_text(data, found)))
    if link := _LINK.fullmatch(text.strip()):
        return _in_link(link[1])
    _check_version(text)
    if starts and (lists := exercise.bare_starts(text, lengths_of)):
        for index, line_text in enumerate(text.split("\n")):
            take_rules(line_text, index + 1, found)
        found.mentions = exercise.placed(lists, lengths_of, found)
    else:
        found.mentions = Reader(found, lengths_of).read(text)
    if "size" not in found.settings and (sized := with_declared_size(text, found.jumps)) != text:
        return find(sized, lengths_of, starts)
    for jump, kind, line in found.mentions:
        if kind and kind != jump.kind and jump.length:
            way = "up" if jump.length > 0 else "down"
            doubt = f"{jump} is called a {kind}, but it goes {way}"
            found.warn(line, f"{doubt}, so it was read as a {jump.kind}.")
    if "board" in found.settings and not found.mentions:
        _add_preset(found)
    empty_list = ('"jumps": *+' if found.warnings else "") + r"[\[{(]\s*+[\]})]"
    if not found.mentions and not re.search(empty_list, text):
        if _PROGRAM.search(text):
            raise GameError("This is a program, which is not read. Write each jump as in 3 to 22.")
        if _FILE_NAME.fullmatch(text.strip()):
            raise GameError(f"{quoted(text.strip())} only names a file or page. Give its contents.")
        advice = "Write each as two squares, as in 3 to 22. From a program, copy just its list."
        raise GameError(" ".join(["No jumps were found.", advice, *found.sentences()[:1]]))
    return found


def _cells_as_text(data: str | bytes, found: Findings) -> str | bytes:
    """A workbook, as its cells would be if they were pasted. Any other file stays as it is."""
    if not (isinstance(data, bytes) and is_zip(data)):
        return data
    rows, warnings = read_sheet(data)
    found.warnings = dict.fromkeys(warnings, 0)
    lines = {line: "\t".join(" ".join(cell.split()) for cell in cells) for line, cells in rows}
    return "\n".join(lines.get(index + 1, "") for index in range(max(lines, default=0)))


def _in_link(query: str) -> Findings:
    values = dict(parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True))
    named = {
        each.name: Written(values[each.name], 0) for each in (BOARD, *RULES) if each.name in values
    }
    if not named and "jumps" not in values:
        raise GameError(f"The link {quoted('?' + query)} holds no board. Use “copy link” for one.")
    found = Findings(settings={"board": Written("classic", 0)} | named)
    if "jumps" in values:
        found.mentions = [Mention(Jump(*pair), "", 0) for pair in JUMPS.read(values["jumps"])]
    else:
        _add_preset(found)
    return found


def _add_preset(found: Findings) -> None:
    name = found.settings["board"]
    found.mentions = [Mention(jump, "", name.line) for jump in preset(name.text).board.jumps]


def _check_version(text: str) -> None:
    version = re.search(r'"version"\s*+:\s*+"?([^\s,"}]+?)(?:\.0)?[\s,"}]', text)
    if version and f'"{FORMAT}"' in text and version[1] not in map(str, VERSIONS):
        raise GameError(
            f"The file is version {quoted(version[1])} of the board format, and this release reads "
            f"up to version {VERSIONS[-1]}. Open it with a newer release of {FORMAT}."
        )


def _with_jumps(empty: Board, found: Findings) -> Board:
    """Board makes every check, but each jump is also tried by itself, to find the line at fault."""
    lines: dict[int, int] = {}
    jumps: dict[int, Jump] = {}
    for jump, _, line in found.mentions:
        may_be_larger = max(jump) > empty.size and "size" not in found.settings
        with _on(line, " If it has more, give its size." if may_be_larger else ""):
            checked_jump(*jump, empty.size)
            if jumps.get(jump.start) == jump:
                found.warn(line, f"{jump} is listed twice, and was read once.")
            elif jump.start in jumps:
                empty.with_jumps([jumps[jump.start], jump])
        lines[jump.start], jumps[jump.start] = line, jump
    try:
        board = empty.with_jumps(jumps.values())
    except GameError as loop:
        raise error_at(lines.get(loop.square, 0), str(loop)) from None
    chained = [jump for jump in board.jumps if jump.end in jumps]
    for jump, note in zip(chained, board.notes, strict=True):
        found.warn(lines[jump.start], note)
    return board


@contextmanager
def _on(line: int, hint: str = "") -> Iterator[None]:
    """Name the line in any error raised within."""
    try:
        yield
    except GameError as error:
        raise error_at(line, f"{error}{hint}") from None


def _listed(jumps: tuple[Jump, ...], kind: str) -> str:
    shown = " ".join(map(str, jumps[:MOST_LISTED])) + (" …" if len(jumps) > MOST_LISTED else "")
    return counted(len(jumps), kind) + (f" ({shown})" if jumps else "")
