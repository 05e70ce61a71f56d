"""LaTeX formulas as MathML, which needs no script."""

import re
from collections.abc import Collection, Sequence
from html import unescape

from latex2mathml.converter import convert
from markupsafe import Markup

from ladders.errors import GameError, quoted

_TINT = re.compile(r"\\(exact|simulated|mean|ladder|chute)\{")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{([^{}]*)\}")
_LOOSE_ROWS = re.compile('<mi>&</mi>|linebreak="newline"')
"""What the converter makes of rows and columns that stand in no table."""
_SAME_AS = {
    "aligned": "align*",
    **dict.fromkeys(("gathered", "gather", "gather*"), "matrix"),
    "dcases": "cases",
}
"""Environments that the converter would print on one line, and the nearest that it lays out."""
_TAG = re.compile(r"\{\{(?!\{)(\s*)\(*([A-Za-z_]\w*)?[^{}\\]*\}\}")
_FIRST_BLANK = 0xE000
"""Characters for private use stand for a formula's tags while it is converted."""
_BLANK = re.compile(r"(<mi[^>]*>)?([\ue000-\ue0ff]|&#x0*E0..;)(?(1)</mi>)")


def without_tags(latex: str, names: Collection[str]) -> tuple[str, list[str]]:
    r"""A formula with blanks for its tags, and their expressions.

    LaTeX has double braces of its own, as in \frac{{a}}{b}. A tag has a space or a known name next.
    """
    expressions: list[str] = []

    def blank(tag: re.Match[str]) -> str:
        if not (tag[1] or tag[2] in names):
            return tag[0]
        expressions.append(tag[0][2:-2])
        return chr(_FIRST_BLANK + len(expressions) - 1)

    return _TAG.sub(blank, latex), expressions


def with_tags(markup: str, expressions: Sequence[str], *, keeps_latex: bool = False) -> str:
    r"""Put tags back in a converted formula. One inside \text{…} is written as prose is."""

    def tag(blank: re.Match[str]) -> str:
        expression = expressions[ord(unescape(blank[2])) - _FIRST_BLANK]
        written = " | in_latex" if keeps_latex else " | in_formula" * bool(blank[1])
        return f"{{{{ ({expression}){written} }}}}"

    return _BLANK.sub(tag, markup) if expressions else markup


def mathml(latex: str, display: str = "inline") -> Markup:
    r"""A formula as MathML. `\mean{…}` and its like tint a part in the colour of that idea."""
    latex = _TINT.sub(r"\\class{\1}{", _ENVIRONMENT.sub(_known_environment, latex))
    if _LOOSE_ROWS.search(markup := convert(latex, display=display)):
        table = "align*" if "&" in latex else "matrix"
        markup = convert(rf"\begin{{{table}}} {latex} \end{{{table}}}", display=display)
    return Markup(markup.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', ""))


def formula(latex: str) -> Markup:
    """A displayed formula. Its parts, split at each qquad, wrap on a narrow screen."""
    parts = [""]
    for piece in latex.split("\\qquad"):
        if _is_whole(parts[-1]):
            parts.append(piece)
        else:
            parts[-1] += "\\qquad" + piece
    shown = (mathml(part.strip(), "block") for part in parts if part.strip())
    return Markup('<span class="formula">{}</span>').format(Markup().join(shown))


def as_latex(latex: str, *, is_displayed: bool) -> Markup:
    """For a platform that sets formulas itself, and knows none of our colours."""
    return Markup(r"\[{}\]" if is_displayed else r"\({}\)").format(_TINT.sub("{", latex.strip()))


def check_formula(latex: str) -> None:
    """The converter lets much through, so look at what goes in and at what comes out."""
    if not _braces_pair_up(latex):
        raise GameError(f"The braces in the formula {quoted(latex.strip())} do not pair up.")
    try:
        markup = mathml(latex)
    except Exception:  # Its errors have no common base, and no messages.
        raise GameError(f"The formula {quoted(latex.strip())} is incomplete.") from None
    if command := re.search(r"<mi[^>]*>(\\[A-Za-z]+)", markup):
        raise GameError(f"A formula cannot use {quoted(command[1])}.")
    if _LOOSE_ROWS.search(markup):
        raise GameError(
            r"A formula can use & and \\ only inside aligned, gathered, cases, array or a matrix, "
            r"as in \begin{aligned} a &= 1 \\ b &= 2 \end{aligned}."
        )


def _known_environment(end: re.Match[str]) -> str:
    """In a group of its own, so that its brackets stretch to it and not to its neighbours."""
    name = _SAME_AS.get(end[2], end[2])
    return rf"{{\begin{{{name}}}" if end[1] == "begin" else rf"\end{{{name}}}}}"


def _braces_pair_up(latex: str) -> bool:
    braces = re.sub(r"\\.", "", latex)
    return braces.count("{") == braces.count("}")


def _is_whole(latex: str) -> bool:
    """Whether everything that this much of a formula opens, it also closes."""
    opened, closed = (re.findall(rf"\\({ends})\b", latex) for ends in ("begin|left", "end|right"))
    return _braces_pair_up(latex) and len(opened) == len(closed)
