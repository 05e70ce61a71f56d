"""A formula for the chance of still playing, built up term by term from the eigenvalues of Q."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.answers import distribution, spectrum
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact_percent, number, scientific, whole
from ladders.figures.shared.bins import Bins, horizon
from ladders.markov.arrays import Curve
from ladders.markov.spectrum import Spectrum
from ladders.page.figure import Context, Figure, view
from ladders.words import counted

SETTLING_TURNS = 20
"""The formula is measured from this turn on, or from earlier in a short game."""
MOST_LISTED = 120
CHANCES = Axis("Chance", 0, 1.15, compact_percent, at=(0, 0.25, 0.5, 0.75, 1))


@dataclass
class ClosedForm(Figure):
    title = "A formula from eigenvalues"

    terms: int = view(2, "The number of terms", within=(1, 400))

    @property
    def view_in_words(self) -> str:
        return f"a formula of {counted(min(self.terms, len(spectrum(self.game).terms)), 'term')}"

    def draw(self) -> Context:
        whole_spectrum = spectrum(self.game)
        count = min(self.terms, len(whole_spectrum.terms))
        turns = np.array(Bins.up_to(horizon(self.game, 0.95)).firsts, float)
        exact = distribution(self.game).at(turns.tolist())[1]
        formula = whole_spectrum.survival(turns, count)
        settled = min(SETTLING_TURNS, int(turns[-1]) // 5)
        # A very long game is charted beyond the turns that the spectrum checks.
        charted_miss = abs(formula - exact)[turns >= settled].max()
        return {
            "ends": chain(self.game).ends,
            "spectrum": whole_spectrum,
            "terms": whole_spectrum.terms[:count],
            "settled": settled,
            "miss": max(whole_spectrum.error(count, settled), charted_miss),
            "disc": _disc(whole_spectrum, count),
            "curves": _curves(turns, exact, formula),
        }


def _disc(spectrum: Spectrum, count: int) -> Chart:
    values, ticks = spectrum.eigenvalues, (-1, -0.5, 0, 0.5, 1)
    used = np.zeros(len(values), dtype=bool)
    for _, value in spectrum.terms[:count]:
        used |= spectrum.simple & (abs(values.real + 1j * abs(values.imag) - value) < 1e-13)
    chart = Chart(
        "The eigenvalues of Q",
        Axis("Real part", -1, 1, at=ticks),
        Axis("Imaginary part", -1, 1, at=ticks),
        f"There are {len(values)}, none larger than {number(abs(values).max(initial=0), 4)}.",
    )
    rim = np.exp(1j * np.linspace(0, 2 * np.pi, 73))
    chart.faint_line(rim.real, rim.imag, "quiet")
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
