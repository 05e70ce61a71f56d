"""A formula for the chance of still playing: first for two squares, then for the page's game."""

from dataclasses import dataclass, field

import numpy as np

from ladders.analysis.answers import distribution, spectrum
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact_percent, number, scientific, whole
from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.markov.arrays import Curve
from ladders.markov.spectrum import CHECKED_TURNS, Spectrum
from ladders.views.bins import Bins, horizon
from ladders.views.figure import Context, Figure

TWO_SQUARES = Game(Board({2: 0}, size=3), spinner=2)
"""A player can stand only on 0 and 1. The powers of its Q hold the Fibonacci numbers."""

HIGHEST_POWER = 12
SETTLING_TURNS = 20
"""The formula is measured from this turn on, or from earlier in a short game."""
MILLIONTH = 1e-6
MOST_LISTED = 120
CHANCES = Axis("Chance", 0, 1.15, compact_percent, at=(0, 0.25, 0.5, 0.75, 1))


@dataclass
class ClosedForm(Figure):
    title = "A formula from eigenvalues"

    power: int = field(default=5, metadata={"label": "The power", "range": (1, HIGHEST_POWER)})
    terms: int = field(default=2, metadata={"label": "The number of terms", "range": (1, 400)})

    def draw(self) -> Context:
        return self._two_squares() | self._whole_board()

    def _two_squares(self) -> Context:
        faces = TWO_SQUARES.spinner.highest
        ways = np.rint(faces * chain(TWO_SQUARES).Q).astype(int)
        formula = spectrum(TWO_SQUARES)
        return {
            "two_squares": TWO_SQUARES,
            "highest_power": HIGHEST_POWER,
            "faces": faces,
            "ways": ways.tolist(),
            "powered": np.linalg.matrix_power(ways, self.power).tolist(),
            "two_terms": formula.terms,
            "two_sum": formula.survival([self.power])[0],
        }

    def _whole_board(self) -> Context:
        whole_spectrum = spectrum(self.game)
        count = min(self.terms, len(whole_spectrum.terms))
        turns = np.array(Bins.up_to(horizon(self.game, 0.95)).firsts, float)
        exact = distribution(self.game).at(turns.tolist())[1]
        formula = whole_spectrum.survival(turns, count)
        settled = min(SETTLING_TURNS, int(turns[-1]) // 5)
        # A very long game is charted beyond the turns that the spectrum checks.
        misses = abs(formula - exact)
        holds = misses[turns > CHECKED_TURNS].max(initial=0) <= MILLIONTH
        return {
            "alone": chain(self.game),
            "spectrum": whole_spectrum,
            "terms": whole_spectrum.terms[:count],
            "settled": settled,
            "miss": max(whole_spectrum.error(count, settled), misses[turns >= settled].max()),
            "holds_from": whole_spectrum.holds_from(count, MILLIONTH) if holds else None,
            "disc": _disc(whole_spectrum, count),
            "curves": _curves(turns, exact, formula),
        }


def _disc(spectrum: Spectrum, count: int) -> Chart:
    values, ticks = spectrum.eigenvalues, (-1, -0.5, 0, 0.5, 1)
    used = np.zeros(len(values), dtype=bool)
    for _, value in spectrum.terms[:count]:
        used |= spectrum.simple & (abs(values.real + 1j * abs(values.imag) - value) < 1e-13)
    chart = Chart(
        "The board’s eigenvalues",
        Axis("Real part", -1, 1, at=ticks),
        Axis("Imaginary part", -1, 1, at=ticks),
        f"There are {len(values)}, none larger than {number(abs(values).max(initial=0), 4)}.",
    )
    rim = np.exp(1j * np.linspace(0, 2 * np.pi, 73))
    chart.line(rim.real, rim.imag, "quiet")
    chart.dots(values.real[~used], values.imag[~used], "quiet")
    chart.dots(values.real[used], values.imag[used], "ink", "In use", large=True)
    roles = np.where(used, "in use", np.where(spectrum.simple, "not in use", "0 or repeated"))
    listed = values[:MOST_LISTED]
    columns = {
        "Eigenvalue": list(map(_complex, listed.tolist())),
        "Size": [number(size, 4) for size in abs(listed).tolist()],
        "Term": roles[:MOST_LISTED].tolist(),
    }
    chart.tabulate(listed.real, listed.imag, columns)
    return chart


def _curves(turns: Curve, exact: Curve, formula: Curve) -> Chart:
    chart = Chart("Still playing", Axis("Turns", 0, turns[-1], whole=True), CHANCES)
    chart.summary = (
        f"At the last turn shown, the formula is off by {scientific(abs(formula - exact)[-1], 1)}."
    )
    # In the first turns the formula may swing far off the chart. Draw it from where it comes back.
    outside = np.flatnonzero((formula < -0.01) | (formula > CHANCES.high))
    first = int(outside.max(initial=0))
    chart.band(turns, 0, exact, "exact")
    chart.line(turns, exact, "exact", "Exact")
    chart.line(turns[first:], formula[first:], "ink", "Formula", dashed=True)
    columns = {
        "Turn": list(map(whole, turns.tolist())),
        "Exact": [number(chance, 6) for chance in exact.tolist()],
        "Formula": [number(chance, 6) for chance in formula.tolist()],
    }
    chart.tabulate(turns, exact, columns)
    return chart


def _complex(value: complex) -> str:
    imaginary = f" {'+' if value.imag > 0 else '−'} {abs(value.imag):.4f}i" if value.imag else ""
    return number(value.real, 4) + imaginary
