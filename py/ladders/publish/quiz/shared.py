"""What both formats need: numbers that a platform marks as we do, and files for its pictures."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.page.templating import render
from ladders.publish.archives import Files
from ladders.publish.authoring.sheets import Asked
from ladders.questions.key import written
from ladders.questions.question import NONE, Question

_FILE = re.compile(r'((?:src|href)=")assets/([^"#]*)')
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Target(NamedTuple):
    """A number, and how far from it an answer may be."""

    value: float
    margin: float


def target(question: Question, truth: float, decimals: int) -> Target:
    """As a platform that keeps so many decimals will have it. It raises if that would be unfair."""
    name, tolerance = quoted(question.name), question.tolerance(truth)
    if math.isinf(truth):
        raise GameError(f"The answer to {name} is infinite in some version. Make it a choice.")
    value = round(truth, decimals)
    is_exact = abs(value - truth) <= 1e-14 * max(abs(truth), 1) and value == round(value, 6)
    if tolerance < 10.0**-decimals and not is_exact:
        raise GameError(
            f"{name} must be within {tolerance:.2g} of {truth:.6g}, which is finer than the "
            f"{decimals} decimals that the platform keeps. Give it a larger “within”."
        )
    return Target(value, round(tolerance, decimals))


def plain(number: float) -> str:
    return f"{number:z.10f}".rstrip("0").rstrip(".")


def how_to_type(question: Question) -> Markup:
    """A platform reads 2/5 as 2, or not at all."""
    words = Markup("<p><em>Type decimals, not fractions. {}.</em></p>")
    return words.format(question.precision)


def options(asked: Asked) -> list[tuple[Markup, bool]]:
    """Each choice, and whether it is right."""
    if not isinstance(asked.answer, frozenset):
        return [(label, choice == asked.answer) for choice, label in asked.choices.items()]
    labels = asked.choices | {NONE: Markup("None of them")}
    return [(label, choice in (asked.answer or {NONE})) for choice, label in labels.items()]


def worked(asked: Asked) -> Markup:
    if asked.answer is None or asked.choices:
        return asked.why
    told = Markup("<p>The answer is {}.</p>").format(written(asked.question, asked.answer))
    return told + asked.why


def with_files(html: Markup, base: str, files: Mapping[str, bytes]) -> tuple[str, Files]:
    """A text that finds its files under the platform's `base`, and those files by name."""
    names = {unquote(found[2]) for found in _FILE.finditer(html)}
    used = {name: files[f"assets/{name}"] for name in sorted(names) if f"assets/{name}" in files}
    return _FILE.sub(rf"\g<1>{base}/\2", str(html)), used


def xml(template: str, **context: object) -> bytes:
    return _NOT_IN_XML.sub("", str(render(f"quiz/{template}.xml", **context))).encode()
