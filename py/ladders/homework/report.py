"""One page for the instructor, which needs no other file: how the class did, and what it wrote."""

import math
import re
from collections import Counter
from statistics import fmean, median
from typing import Any, NamedTuple

from ladders.drawing.axis import round_step
from ladders.homework.classwork import MarkedClass
from ladders.page.templating import render

MOST_BARS = 20


class Bar(NamedTuple):
    points: float
    students: int


def report_html(marked: MarkedClass) -> str:
    palette = render("parts/palette.css")
    # Spelled out, since the report meets browsers that do not know light-dark().
    light, dark = (re.sub(r"light-dark\((#\w+), (#\w+)\)", f"\\{n}", palette) for n in (1, 2))
    return str(render("marking/report.html", light=light, dark=dark, **_context(marked)))


def overview_html(marked: MarkedClass) -> str:
    """The report's opening, which teach.html shows too."""
    return str(render("marking/overview.html", **_context(marked)))


def spread(scores: list[float], possible: float) -> list[Bar]:
    """A histogram from 0 to full marks, in which a bar counts the scores up to the next."""
    step = max(round_step((possible or 1) / MOST_BARS), 1 if possible > 2 else 0)
    counts = Counter(math.floor(score / step + 1e-9) for score in scores)
    return [Bar(n * step, counts[n]) for n in range(math.floor(possible / step + 1e-9) + 1)]


def _context(marked: MarkedClass) -> dict[str, Any]:
    scores = [s.score * marked.scale for s in marked.students if s.score is not None]
    full = marked.homework.total * marked.scale
    results = [s.marks.results for s in marked.students if s.marks and s.score is not None]
    return {
        "marked": marked,
        "scores": scores,
        "mean": fmean(scores or [0]),
        "median": median(scores or [0]),
        "spread": spread(scores, full),
        "full": full,
        "by_question": [each for each in zip(*results, strict=True) if each[0].possible],
    }
