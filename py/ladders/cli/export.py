"""`ladders export`: a board, its tables and its pictures, as files for other programs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from ladders.analysis.tables import distribution_csv
from ladders.cli.files import write_text
from ladders.cli.options import OutFile, takes_game
from ladders.errors import GameError, quoted
from ladders.formats.boards import board_json, board_r, matrix_csv
from ladders.game.parameters import PAGE_MAX_SIZE
from ladders.game.rules import Game, require_size
from ladders.game.settings import Settings


def _board_svg(game: Game) -> str:
    from ladders.page.standalone import board_svg  # Jinja would slow every command's start.

    require_size(game, "A picture", PAGE_MAX_SIZE)
    return str(board_svg(game))


FORMATS: dict[str, Callable[[Game], str]] = {
    "json": board_json,
    "r": board_r,
    "matrix": matrix_csv,
    "exercise-matrix": partial(matrix_csv, exercise=True),
    "distribution": distribution_csv,
    "svg": _board_svg,
}


@takes_game
def export(
    game: Game,
    format_name: Annotated[
        str | None,
        Option(
            "--format", metavar="NAME", help=f"{', '.join(FORMATS)}. By default, as --out ends."
        ),
    ] = None,
    figure: Annotated[
        str | None,
        Option(metavar="NAME", help="Save each picture of this figure in the folder --out."),
    ] = None,
    path: OutFile = None,
    players: Annotated[int, Option(metavar="P", help="For a figure.")] = Settings.players,
    seed: Annotated[int, Option(metavar="S", help="For a figure.")] = Settings.seed,
) -> None:
    """Write a board as JSON or R, a table as CSV, or pictures as SVG."""
    if figure is None:
        write_text(FORMATS[_format(format_name, path)](game), path)
    elif format_name not in (None, "svg"):
        raise GameError(f"A figure's pictures are saved as svg, not as {quoted(format_name)}.")
    elif path and (path.is_file() or path.suffix.lower() == ".svg" or str(path) == "-"):
        raise GameError(f"A figure may have several pictures. Give --out a folder, not “{path}”.")
    else:
        for name, svg in _pictures(figure, Settings(game, players, seed)).items():
            write_text(svg, (path or Path()) / name)


def _format(name: str | None, path: Path | None) -> str:
    suffix = path.suffix.removeprefix(".") if path else ""
    name = (name or suffix or "json").lower()
    if name not in FORMATS:
        raise GameError(
            f"{quoted(name)} does not say what to write. Give --format, as one of "
            f"{', '.join(FORMATS)}."
        )
    return name


def _pictures(figure: str, settings: Settings) -> dict[str, str]:
    from ladders.page.registry import FIGURES
    from ladders.page.standalone import pictures
    from ladders.prose.sources import unknown

    if figure not in FIGURES:
        raise GameError(unknown("figure", figure, FIGURES))
    if not (drawn := pictures(figure, settings)):
        raise GameError(f"The figure {quoted(figure)} has no picture for this game.")
    return drawn
