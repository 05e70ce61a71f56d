"""Markdown that would build, and then show the reader something that its author did not mean."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from ladders.errors import GameError, quoted
from ladders.prose.facts import Facts
from ladders.prose.sources import Mistake, unknown
from ladders.publish.authoring.formulas import check_formula

_CALLED = r"(?:control|question)(?=\([\"'“‘])"
_NAMES = (*sorted(Facts.names()), "figure", "guess", "load", "of", "source", _CALLED)
_KNOWN = rf"({'|'.join(_NAMES)})\b(?=\s*[^\w\s,])"
"""A name that tags may use, unless it is merely the first word of a phrase or a list."""
_COLOURS = ("ladder", "chute", "exact", "simulated", "mean")
_CALLOUT = "Use “::: fold Title” and “:::” round a fold, or start each line of a note with “>”."
_LABEL = r"Number a formula with \tag{1}, or mark a place with [words]{#name} and link to #name."
_RAW = {
    r"^:::.*|^!!! \w+|^\[![A-Z]+\]": _CALLOUT,
    r"\{[#.][A-Za-z][^{}]*\}|(?<!\w)@(?:eq|fig|sec|tbl)-[\w-]+": _LABEL,
    r"\[\^[^\]\s]+\]": "A footnote needs its text, on a line such as “[^1]: The note.”",
    r"\$\$|\\begin\{\w+\*?\}": "A displayed formula stands between $$ and $$, with no blank line.",
}
"""Other dialects' markup, and ours half written, with what to write instead."""


def check(token: Token, *, has_own_styles: bool) -> None:
    """Raise a GameError if this token is a mistake. An author's styles may name any class."""
    _check_for_stray_tag(token)
    if token.type.startswith("math"):
        _check_formula(token)
    elif token.type == "text":
        _check_for_raw_markup(token.content)
    elif token.type == "span_open" and not has_own_styles:
        for name in str(token.attrs.get("class", "")).split():
            if name not in _COLOURS:
                raise GameError(unknown("colour", name, _COLOURS))


def check_folds(tokens: Sequence[Token], lines: Sequence[str]) -> None:
    """Each fold needs a closing line of its own, though the parser would end it with the file."""
    closing = {index for index, line in enumerate(lines) if ":::" in line}
    for token in tokens:
        if token.type == "container_fold_open" and token.map:
            if token.map[1] not in closing:
                raise Mistake("This fold is not closed. End it with a line of “:::”.", token.map[0])
            closing.remove(token.map[1])


def _check_for_raw_markup(text: str) -> None:
    for pattern, advice in _RAW.items():
        if raw := re.search(pattern, text):
            raise GameError(f"{quoted(raw[0])} would be shown as it is written. {advice}")


def _check_formula(token: Token) -> None:
    if token.type == "math_block_label":
        raise GameError(f"A formula cannot have the label {quoted(token.info)}. {_LABEL}")
    if "$$" in token.content:  # Its end was missed, for the label that follows it.
        _check_for_raw_markup(token.content)
    if re.search(r"\{%-?\s*(if|for|set)\b", token.content):
        raise GameError("A formula can hold values, in {{ }}, but no {% %}. Put that around it.")
    check_formula(token.content)


def _check_for_stray_tag(token: Token) -> None:
    if token.type == "text" and re.search(r"\{[{%]", token.content):
        raise GameError("A tag is not closed. End {{ with }}, and {% with %}, in one paragraph.")
    if token.type == "text" and (tag := re.search(rf"\{{\s*{_KNOWN}[^{{}}]*\}}", token.content)):
        raise GameError(f"A tag needs two braces on each side, and {quoted(tag[0])} has one.")
    if token.type == "code_block" and re.search(rf"\{{%|\{{\{{\s*{_KNOWN}", token.content):
        raise GameError(
            "A tag that is indented four spaces is shown as code. Remove the spaces or, "
            "to show it, put it between lines of ```."
        )
    if token.type == "container_fold_open" and re.search(r"\{[{%]", token.info):
        raise GameError("A fold's title cannot hold a tag. Put it in the text below.")
    markup = re.sub(r"<!--.*?-->", "", token.content, flags=re.DOTALL)
    if token.type.startswith("html") and re.search(r"\{[{%]", markup):
        raise GameError("A tag cannot stand inside HTML. Leave a blank line on each side of it.")
