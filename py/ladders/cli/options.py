"""The BOARD argument and the rule flags, which every command that takes a game shares."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from ladders.cli.files import read_input
from ladders.cli.output import err, say_warning
from ladders.errors import quoted
from ladders.formats.boards import read_board
from ladders.game.parameters import RULES, plain_digits, read_rules
from ladders.game.presets import PRESETS
from ladders.game.rules import Game

Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
OutFile = Annotated[
    Path | None, Option("--out", metavar="PATH", help="Write here, not to standard output.")
]
SharedEnds = Annotated[
    bool, Option("--shared-ends", help="Let two ladders, or two chutes, end on one square.")
]

_Board = Annotated[
    str, Argument(metavar="BOARD", help=f"{', '.join(PRESETS)}, a file, a link, or - for stdin.")
]

Command = Callable[..., None]

_LINK = re.compile(r"https?://|(?:\S*(?:\.html|/))?\?")


def large_number(text: str) -> int:
    """A flag's whole number, which may be written 1000000, 1,000,000 or 1e6."""
    try:
        return int(plain_digits(text))
    except ValueError:
        raise BadParameter(f"{quoted(text)} is not a whole number.") from None


def load_game(board: str, flags: Mapping[str, object]) -> Game:
    """A flag wins over the file or preset, and those over the defaults."""
    if board in PRESETS:
        return PRESETS[board].replace(**read_rules(flags))
    missing = f"The named boards are {', '.join(PRESETS)}."
    reading = read_board(link_or_input(board, missing), default=None, **flags)
    err.print(reading.summary, style="dim")
    for warning in reading.warnings:
        say_warning(warning)
    return reading.game


def takes_game(command: Command) -> Command:
    """Put BOARD and the rule flags in place of a command's first parameter, the game."""
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def run(board: str, **given: Any) -> None:
        command(load_game(board, {rule.name: given.pop(rule.name) for rule in RULES}), **given)

    board = Parameter("board", Parameter.KEYWORD_ONLY, default="classic", annotation=_Board)
    parameters = [board, *(part.replace(kind=part.KEYWORD_ONLY) for part in own), *_flags()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {part.name: part.annotation for part in parameters}
    return run


def _flags() -> Iterator[Parameter]:
    for rule in RULES:
        if rule.types == (bool,):
            flag: Any = Annotated[bool | None, Option(help=rule.help)]
        else:
            metavar = "|".join(rule.choices) or "N"
            flag = Annotated[str | None, Option(metavar=metavar, help=rule.help)]
        yield Parameter(rule.name, Parameter.KEYWORD_ONLY, default=None, annotation=flag)


def link_or_input(name: str, if_missing: str = "") -> str | bytes:
    """A link holds its own board, so it is only read, never fetched."""
    return name if _LINK.match(name) else read_input(name, if_missing)
