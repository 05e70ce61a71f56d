"""A picture as an SVG file that needs nothing else: its styles, title and rules go with it."""

import re
from functools import cache
from textwrap import wrap
from zlib import crc32

from markupsafe import Markup

from ladders.game.board import Board
from ladders.game.parameters import PAGE_MAX_SIZE
from ladders.game.presets import describe, preset_name
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page import registry
from ladders.page.figure import Figure, Memory
from ladders.page.pictures import Picture, collecting
from ladders.page.templating import render


def pictures(name: str, settings: Settings, memory: Memory | None = None) -> dict[str, str]:
    """Every picture in a figure, as SVG text by file name."""
    figure = registry.create(name, settings, memory)
    return {
        file_name(name, picture): figure_svg(figure, picture)
        for picture in registry.draw(name, figure).pictures
    }


def board_svg(subject: Board | Game) -> str | None:
    """A board by itself, as a notebook shows it; None if it is too large to draw."""
    board = subject.board if isinstance(subject, Game) else subject
    if board.size > PAGE_MAX_SIZE:
        return None
    with collecting() as drawn:
        render("parts/lone-board.html", subject=board)
    return svg(drawn[0], describe(subject) if isinstance(subject, Game) else "")


def file_name(figure: str, picture: Picture) -> str:
    return f"{figure}-{picture.file}.svg"


def figure_svg(figure: Figure, picture: Picture) -> str:
    """One of a figure's pictures, over the names of its game and its view."""
    parts = figure.rules, figure.placing.parameters, figure.view_in_words, board_number(figure)
    return svg(picture, "; ".join(filter(None, parts)))


def board_number(figure: Figure) -> str:
    """A checksum of a custom board, since the words for two of them may be the same."""
    board = figure.game.board
    if figure.own_game or preset_name(board):
        return ""
    return f"board no. {crc32(repr(board.jumps).encode()):08x}"


def svg(picture: Picture, rules: str) -> str:
    lines = wrap(rules, max(30, picture.width // 7))
    return str(
        render(
            "parts/standalone.svg",
            drawn=picture,
            svg=as_xml(picture.svg),
            rules=lines,
            styles=styles(),
        )
    )


def as_xml(svg: Markup) -> Markup:
    """Drop the page's hooks, since XML refuses an attribute without a value."""
    in_a_tag = r' data-[\w-]+(="[^"]*")?(?=(?:[^<>"]|"[^<>"]*")*+>)'  # Not in a state's name.
    return Markup(re.sub(rf"{in_a_tag}|<!--\w+-->", "", str(svg)))


@cache
def styles() -> Markup:
    """The page's own styles in light colours, spelled out for programs without CSS variables."""
    colours = dict(re.findall(r"(--[\w-]+): light-dark\((#\w+),", render("parts/palette.css")))
    sheets = re.findall(r'@import "\./(.+)";', render("parts/marks.css"))
    marks = "\n".join(render(f"parts/{sheet}") for sheet in sheets)
    marks = re.sub(r"/\*.*?\*/", "", marks, flags=re.DOTALL)
    # A notebook may put the file's styles into its own page, where they must match nothing else.
    marks = re.sub(
        r"(^|, )(?=\.(?!picture|shaded)[a-z])", r"\1.picture ", marks, flags=re.MULTILINE
    )
    return Markup(re.sub(r"var\((--[\w-]+)\)", lambda use: colours[use[1]], marks))
