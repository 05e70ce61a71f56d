"""The one Jinja environment, with the drawing helpers that every template may use."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    ModuleLoader,
    StrictUndefined,
)
from jinja2.ext import Extension
from markupsafe import Markup, escape

from ladders.drawing import numbers, shapes
from ladders.drawing.layout import CELL, Layout
from ladders.drawing.shading import BANDS
from ladders.game.presets import describe
from ladders.page.pictures import picture
from ladders.words import counted

_PACKAGE = Path(__file__).parents[1]
TEMPLATES = (
    _PACKAGE / "templates"
    if (_PACKAGE / "templates").is_dir()
    else _PACKAGE.parents[1] / "templates"
)
"""Inside the package when it is installed from a wheel, beside it in a checkout."""
COMPILED = _PACKAGE / "compiled_templates"
"""Exists only in the browser, which gets all but teach.html's templates as bytecode."""


def _loader() -> BaseLoader:
    sources = FileSystemLoader(TEMPLATES)
    return ChoiceLoader([ModuleLoader(COMPILED), sources]) if COMPILED.is_dir() else sources


class _Unindented(Extension):
    """Indentation is for whoever reads a template. Readers of the page need not download it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source) if str(name).endswith(".html") else source


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=_loader(),
        extensions=[_Unindented],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(
        number=numbers.number,
        whole=numbers.whole,
        signed=numbers.signed,
        percent=numbers.percent,
        scientific=numbers.scientific,
        counted=counted,
        describe=describe,
        keyed=keyed,
    )
    jinja.globals.update(
        table_rows=table_rows,
        BANDS=BANDS,
        CELL=CELL,
        Layout=Layout,
        layer=layer,
        picture=picture,
        shapes=shapes,
        tuple=tuple,
        zip=zip,
    )
    return jinja


def render(template: str, /, **context: object) -> Markup:
    return Markup(environment().get_template(template).render(context))


@lru_cache(maxsize=256)
def layer(template: str, macro: str, *arguments: object) -> Markup:
    """A macro's markup, cached: most layers of a board outlive many redraws."""
    return Markup(getattr(environment().get_template(template).module, macro)(*arguments))


def table_rows(columns: Mapping[str, Sequence[object]]) -> Markup:
    """The rows of a table, escaped in one pass: a template's loop costs ten times as much."""
    row_break, cell_break = "\x1e", "\x1f"
    rows = (cell_break.join(map(str, row)) for row in zip(*columns.values(), strict=True))
    text = str(escape(row_break.join(rows)))
    cells = (row.replace(cell_break, "<td>") for row in text.split(row_break) if row)
    return Markup("".join(f"<tr><th>{row}" for row in cells))


def keyed(element: str) -> Markup:
    """One element, with a key that lets the page skip its contents unparsed until they change."""
    key = f"{crc32(element.encode()):x}"
    opening, _, rest = str(element).partition(">")
    contents, _, closing = rest.rpartition("</")
    return Markup(f'{opening} data-key="{key}">{contents}<!--{key}--></{closing}')
