"""A formula for the distribution: P(T > n) = Σ cᵢ λᵢⁿ, over the eigenvalues λᵢ of Q.

Q is defective, so it cannot be diagonalised. But a simple eigenvalue, with left and right vectors
u and v, still has the coefficient c = v[start] · (u·1) / (u·v). The defective part is mostly the
eigenvalue 0, which dies out after some turns. Rounding blurs it into a ring of false eigenvalues,
so every formula is checked against the exact curve.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import Curve, Mask, Matrix, frozen
from ladders.markov.chain import Chain
from ladders.markov.lengths import distribution

Complex = NDArray[np.complex128]

CHECKED_TURNS = 1_000
FIRST_CHECKED = 20
"""The eigenvalue 0 has no term, so a formula may miss in the turns before this."""
TRUSTED_MISS = 1e-6
ROUNDING = 1e-16


class Term(NamedTuple):
    """c·λⁿ. A complex term stands for its mirror image too; together they make a fading wave."""

    coefficient: complex
    eigenvalue: complex

    @property
    def is_wave(self) -> bool:
        return self.eigenvalue.imag != 0

    @property
    def frequency(self) -> float:
        """How far the wave turns each turn, in radians."""
        return float(np.angle(self.eigenvalue))

    @property
    def phase(self) -> float:
        return float(np.angle(self.coefficient))

    def __str__(self) -> str:
        c, value = self
        if self.is_wave:
            return f"{2 * abs(c):.6g}·{abs(value):.6g}ⁿ·cos({self.frequency:.4g}n{self.phase:+.4g})"
        base = f"({value.real:.6g})" if value.real < 0 else f"{value.real:.6g}"
        return f"{c.real:.6g}·{base}ⁿ"

    def at(self, turns: Sequence[int] | Curve) -> Curve:
        n = np.asarray(turns, dtype=float)
        size = abs(self.coefficient) * abs(self.eigenvalue) ** n
        wave: Curve = size * np.cos(self.phase + n * self.frequency)
        return 2 * wave if self.is_wave else wave


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The eigenvalues of Q on the states that matter: reachable, with a way to finish."""

    chain: Chain
    eigenvalues: Complex
    """All of them, largest first."""
    simple: Mask
    """Which of them have a term: the rest are 0, repeated, or blurred by rounding."""
    repeated: tuple[complex, ...]
    """Those, other than 0, that come more than once."""
    terms: tuple[Term, ...]
    """Slowest to fade first."""
    constant: float
    """The chance that the chain never ends, which the terms are added to."""

    def __repr__(self) -> str:
        parts = [f"{self.constant:.6g}"] * bool(self.constant) + [*map(str, self.terms[:2])]
        formula = " + ".join(parts + ["…"] * (len(self.terms) > 2)).replace("+ -", "- ")
        note = f". {self.note}" if self.note else ""
        return f"<Spectrum of {self.chain.name}: P(T > n) ≈ {formula or 0}{note}>"

    def survival(self, turns: Sequence[int] | Curve, terms: int | None = None) -> Curve:
        """P(T > n) by the formula, with its first so many terms."""
        n = np.asarray(turns, dtype=float)
        total = np.full(len(n), self.constant)
        for term in self.terms[:terms]:
            # Powers and cosines are dear, and most terms are soon lost in the first one's rounding.
            first = self.terms[0]
            fading = math.log(abs(term.eigenvalue / first.eigenvalue))
            counts = n * fading > math.log(ROUNDING**2 * abs(first.coefficient / term.coefficient))
            total[counts] += term.at(n[counts])
        return total

    def errors(self, terms: int | None = None) -> Curve:
        """How far the formula is from the exact curve, on each turn up to CHECKED_TURNS."""
        return abs(self.survival(range(CHECKED_TURNS + 1), terms) - self._exact)

    def error(self, terms: int | None = None, first_turn: int = FIRST_CHECKED) -> float:
        """The formula's worst miss from `first_turn` on."""
        return float(self.errors(terms)[first_turn:].max())

    @cached_property
    def _exact(self) -> Curve:
        return distribution(self.chain).at(range(CHECKED_TURNS + 1))[1]

    @cached_property
    def note(self) -> str:
        """Why plain powers are not the whole story for this chain; empty if they are."""
        if not len(self.eigenvalues):
            return "No player can finish, so the chance of still playing is always 1."
        if self.repeated:
            largest = self.repeated[0]
            written = f"{largest if largest.imag else largest.real:.4g}"
            return (
                f"The eigenvalue {written.replace('-', '−').replace('j', 'i')} is repeated. "
                "That brings terms such as n·λⁿ, which this formula leaves out."
            )
        if not self.terms and not self.eigenvalues.any():
            return "Every eigenvalue is 0: no state comes twice, so the game has a longest length."
        try:
            return self._failed_check()
        except GameError as error:
            return f"This formula cannot be trusted, since it cannot be checked. {error}"

    def _failed_check(self) -> str:
        """Rounding can spoil an eigenvalue or a coefficient, above all with tiny chances."""
        first = min(FIRST_CHECKED, int((~self.simple).sum()))
        turns, misses = [*range(first, CHECKED_TURNS + 1)], self.errors()[first:]
        lengths, mean = distribution(self.chain), round(self.chain.mean_if_finished)
        if mean > CHECKED_TURNS and lengths.is_complete:
            turns.append(mean)
            misses = np.append(misses, abs(self.survival([mean]) - lengths.at([mean])[1]))
        wrong = np.flatnonzero(~(misses <= TRUSTED_MISS))
        if not len(wrong):
            return ""
        last, worst = turns[wrong[-1]], int(misses.argmax())
        until = f" until after turn {last:,}" if last < CHECKED_TURNS else ""
        return (
            f"This formula cannot be trusted{until}: on turn {turns[worst]:,.6g} it misses the "
            f"exact curve by {misses[worst]:.2g}."
        )


@lru_cache(maxsize=4)
def spectrum(chain: Chain) -> Spectrum:
    """The eigenvalues of a chain, and the closed form that they give."""
    chain.require_matrix("The spectrum")
    live = np.flatnonzero(chain.reachable & chain.transient & chain.can_finish)
    never = 1 - chain.finish_probability
    if not len(live):
        return Spectrum(chain, np.zeros(0, complex), np.zeros(0, bool), (), (), never)
    values, left, right = _eigenvectors(chain.P[np.ix_(live, live)])
    overlap = (left * right).sum(axis=0)
    simple, repeated = _sort_out(values, overlap)
    kept = simple & (values.imag >= 0)
    from_start = right[np.searchsorted(live, chain.start), kept]
    coefficients = from_start * (chain.finishing_ever[live] @ left[:, kept]) / overlap[kept]
    terms = tuple(
        Term(c if value.imag else complex(c.real), value)
        for c, value in zip(coefficients.tolist(), values[kept].tolist(), strict=True)
        if abs(c) > ROUNDING
    )
    distinct = tuple(dict.fromkeys(values[repeated].round(4).tolist()))
    return Spectrum(chain, frozen(values), frozen(simple), distinct, terms, never)


def _eigenvectors(Q: Matrix) -> tuple[Complex, Complex, Complex]:
    """The eigenvalues, largest first, with left and right unit vectors in matching columns."""
    values, right = np.linalg.eig(Q)
    order = np.lexsort((-values.imag, -values.real, -np.abs(values).round(12)))
    # Inverting `right` would give the left vectors too, if Q could be diagonalised.
    left_values, left = np.linalg.eig(Q.T)
    twins = np.abs(values[order, None] - left_values).argmin(axis=1)
    values = values[order] / np.maximum(np.abs(values[order]), 1)
    return values.astype(complex), left[:, twins].astype(complex), right[:, order].astype(complex)


def _sort_out(values: Complex, overlap: Complex) -> tuple[Mask, Mask]:
    """Which eigenvalues are simple, and which repeated. Rounding moves each by about ε / |u·v|."""
    distances = np.abs(values[:, None] - values)
    np.fill_diagonal(distances, 1)
    gap, size = distances.min(axis=1), np.abs(values)
    distinct = (gap > 1e-12) & (gap * np.abs(overlap) > 100 * ROUNDING)
    nonzero = size > 1e-6
    return distinct & nonzero, ~distinct & nonzero & (gap < 1e-4 * size)
