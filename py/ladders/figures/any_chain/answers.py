"""The answers that fit a chain: a value for each state, in fractions where those are short."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from operator import methodcaller
from typing import Any, NamedTuple

from ladders.drawing.chart import Idea
from ladders.drawing.diagram import MOST_STATES
from ladders.drawing.numbers import number, rough
from ladders.figures.shared.typed_matrix import MOST_TYPED
from ladders.markov.arrays import ByState
from ladders.markov.chain import Chain
from ladders.markov.structure import CommunicatingClass
from ladders.markov.wording import name_classes
from ladders.words import label

ROOMY = 6
"""A matrix with more states is set in small type."""
LARGEST_DENOMINATOR = 9_999
PHONE_LETTERS = 26
"""A row with more would lose a column there."""


class Answer(NamedTuple):
    label: str
    idea: Idea
    values: list[float]
    texts: list[str]

    def in_decimals(self, state: int) -> str:
        """A state's value as "= 0.7" or "≈ 0.692", if its text is a fraction."""
        value = self.values[state]
        is_exact = math.isclose(value, float(f"{value:.3g}"))
        return f"{'=' if is_exact else '≈'} {_rounded(value)}" * ("/" in self.texts[state])


def long_run(chain: Chain) -> list[Answer]:
    """π, the same in decimals if it is in fractions, and the return times; none if all absorbs."""
    if chain.must_finish.all():
        return []
    shares, times = chain.stationary_distributions.sum(axis=0).tolist(), chain.return_times.tolist()
    name = "π" if len(chain.closed_groups) == 1 else "π, by class"
    fractions = _fractions(shares, lambda: chain.exact.stationary_distributions.sum(axis=0))
    exact_times = fractions and _fractions(times, lambda: chain.exact.return_times)
    return [
        Answer(name, "exact", shares, fractions or decimals(shares)),
        *[Answer("in decimals", "quiet", shares, decimals(shares))] * bool(fractions),
        Answer("Return time", "mean", times, exact_times or list(map(_rounded, times))),
    ]


def endings(chain: Chain) -> list[Answer]:
    """From each state: the chance of each closed class, and last the mean steps to reach one.

    There are none if no state is transient.
    """
    closed = [each for each in chain.classes if each.closed]
    if len(closed) == len(chain.classes):
        return []

    def ending_in(each: CommunicatingClass) -> Answer:
        name = label(each.states[0]) if len(each.states) == 1 else _named([each])
        ask = methodcaller("hitting_probabilities", *each.states)
        return _answer(f"Ends in {name}", "exact", ask, chain)

    recurrent = [state for each in closed for state in each.states]
    steps = _answer("Mean steps", "mean", methodcaller("hitting_times", *recurrent), chain)
    return [*map(ending_in, closed[:MOST_STATES] if len(closed) > 1 else []), steps]


def _answer(name: str, idea: Idea, ask: Callable[[Any], ByState], chain: Chain) -> Answer:
    values = ask(chain).tolist()
    texts = _fractions(values, lambda: ask(chain.exact))
    rounded = decimals(values) if idea == "exact" else list(map(_rounded, values))
    return Answer(name, idea, values, texts or rounded)


def description(chain: Chain) -> str:
    """What kind of chain this is, with its transient classes."""
    transient = [each for each in chain.classes if not each.closed]
    if transient:
        return f"{chain.summary} Transient: {_named(transient)}."
    return chain.summary + " It is reversible." * (chain.reversible and not chain.finished.all())


def _fractions(values: list[float], exact: Callable[[], Iterable[Any]]) -> list[str]:
    """The `exact` values, if all are short. They are slow to find, so floats are asked first."""
    if len(values) > MOST_TYPED or not all(map(_looks_short, values)):
        return []
    texts = ["∞" if value == math.inf else str(value) for value in exact()]
    fits = sum(map(len, texts)) <= max(PHONE_LETTERS, 4 * len(texts))
    return texts if fits and max(map(len, texts)) <= (9 if len(texts) <= ROOMY else 7) else []


def _looks_short(value: float) -> bool:
    return value == math.inf or math.isclose(
        value, Fraction(value).limit_denominator(LARGEST_DENOMINATOR), rel_tol=1e-11
    )


def decimals(shares: list[float], digits: int = 3) -> list[str]:
    """Only an empty state has 0. A long row saves the room of the 0 before the point."""
    leading = "0" if ROOMY < len(shares) <= MOST_STATES else ""
    return [
        number(share + 1e-12, digits).removeprefix(leading) if share else "0" for share in shares
    ]


def _named(classes: list[CommunicatingClass]) -> str:
    """Without their periods, which matter only in the long run."""
    return name_classes([each._replace(period=None) for each in classes])


def _rounded(value: float) -> str:
    """To three digits. The nudge rounds a half up, on whichever side of it the solver landed."""
    return rough(value * (1 + 1e-12), 3) if math.isfinite(value) else "∞"
