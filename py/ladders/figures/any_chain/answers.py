"""The answers that fit a chain, written as fractions where those are short."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from ladders.drawing.numbers import number, rough
from ladders.markov.chain import Chain
from ladders.markov.matrix import matrix_chain
from ladders.markov.solvers.exact import Exact
from ladders.markov.structure import CommunicatingClass
from ladders.markov.wording import name_classes

ROOMY = 6
"""A matrix with more states is set in small type."""
LARGEST_DENOMINATOR = 9_999


def long_run(chain: Chain) -> dict[str, list[str]]:
    """Rows to stand under the matrix: π and the return times, unless every class just absorbs."""
    if chain.must_finish.all():
        return {}
    shares = chain.stationary_distributions.sum(axis=0).tolist()
    name = "π" if len(chain.closed_groups) == 1 else "π, by class"
    fractions = _fractions(shares, lambda: chain.exact.stationary_distributions.sum(axis=0))
    times = chain.return_times.tolist()
    rows = {name: fractions, "in decimals" if fractions else name: decimals(shares)}
    exact_times = fractions and _fractions(times, lambda: chain.exact.return_times)
    return rows | {"Return time": exact_times or list(map(_rounded, times))}


def endings(chain: Chain) -> list[tuple[str, str, str]]:
    """From a transient start, the chance of each closed class and the mean time to reach one.

    Each is a label, a value, and the same in decimals if the value is a fraction.
    """
    closed = [each for each in chain.classes if each.closed]
    recurrent = [state for group in chain.closed_groups for state in group]
    if chain.start in recurrent:
        return []
    stopped = chain if chain.must_finish.all() else _stopped(chain, recurrent)

    def chances_by(solved: Chain | Exact) -> list[Any]:
        ends = solved.endings
        return [sum(ends[state] for state in each.states) for each in closed]

    labels = [
        f"Ends in {each.states[0] if len(each.states) == 1 else _named([each])}" for each in closed
    ]
    chances, mean = chances_by(stopped), [stopped.mean]
    texts = _fractions(chances, lambda: chances_by(stopped.exact)) or list(map(_rounded, chances))
    texts += _fractions(mean, lambda: [stopped.exact.mean]) or map(_rounded, mean)
    return [
        (label, text, _in_decimals(value) if "/" in text else "")
        for label, text, value in zip([*labels, "Mean steps"], texts, chances + mean, strict=True)
        if value
    ]


def _stopped(chain: Chain, recurrent: list[int]) -> Chain:
    """The same chain, but that it stays in the first recurrent state that it meets."""
    P = chain.exact.P.copy()
    P[recurrent] = np.eye(len(P), dtype=int)[recurrent].tolist()
    return matrix_chain(P.tolist(), chain.states, chain.states[chain.start])


def description(chain: Chain) -> str:
    """What kind of chain this is, with its transient classes."""
    transient = [each for each in chain.classes if not each.closed]
    if transient:
        return f"{chain.summary} Transient: {_named(transient)}."
    return chain.summary + " It is reversible." * (chain.reversible and not chain.finished.all())


def _fractions(values: list[float], exact: Callable[[], Iterable[Any]]) -> list[str]:
    """The `exact` values, if all are short. They are slow to find, so floats are asked first."""
    if not all(map(_looks_short, values)):
        return []
    texts = ["∞" if value == math.inf else str(value) for value in exact()]
    return texts if max(map(len, texts)) <= (9 if len(texts) <= ROOMY else 7) else []


def _looks_short(value: float) -> bool:
    return value == math.inf or math.isclose(
        value, Fraction(value).limit_denominator(LARGEST_DENOMINATOR), rel_tol=1e-11
    )


def decimals(shares: list[float]) -> list[str]:
    """Only an empty state has 0. A long row saves the room of the 0 before the point."""
    leading = "" if len(shares) <= ROOMY else "0"
    return [number(share + 1e-12, 3).removeprefix(leading) if share else "0" for share in shares]


def _named(classes: list[CommunicatingClass]) -> str:
    """Without their periods, which matter only in the long run."""
    return name_classes([each._replace(period=None) for each in classes])


def _in_decimals(value: float) -> str:
    is_exact = math.isclose(value, float(f"{value:.3g}"))
    return f"{'=' if is_exact else '≈'} {_rounded(value)}"


def _rounded(value: float) -> str:
    """To three digits. The nudge rounds a half up, on whichever side of it the solver landed."""
    return rough(value * (1 + 1e-12), 3) if math.isfinite(value) else "∞"
