"""Any chain: its long run and paths beside QuantEcon's, and chains that strain memory."""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from time import perf_counter
from timeit import repeat

import numpy as np
from harness import Line, report
from quantecon import MarkovChain

from ladders import GameError, custom_chain, matrix_chain

STATES, RING, CUBE = 1_000, 100_000, 16
STEPS = 1_000_000
CAP = 1_500_000_000


def matrices(size: int) -> dict[str, np.ndarray]:
    random, ring = np.random.default_rng(1), np.roll(np.eye(size), 1, axis=1)
    full = random.random((size, size))
    weights = {
        "full": full,
        "full, reversible": full + full.T,
        "five moves a state": ring + full * (random.random((size, size)) < 4 / size),
        "ring with a drift": 0.6 * ring + 0.4 * ring.T,
        "two full classes": full * np.kron(np.eye(2), np.ones((size // 2, size // 2))),
    }
    return {name: each / each.sum(axis=1, keepdims=True) for name, each in weights.items()}


def ours(P: np.ndarray) -> tuple[int, int | None, np.ndarray]:
    chain = matrix_chain(P)
    return len(chain.classes), chain.classes[0].period, chain.stationary_distributions


def theirs(P: np.ndarray) -> tuple[int, int | None, np.ndarray]:
    chain = MarkovChain(P)
    return len(chain.communication_classes), chain.period, chain.stationary_distributions


def long_run(name: str, P: np.ndarray) -> Line:
    (*kind, shares), (*their_kind, their_shares) = ours(P), theirs(P)  # This also warms both up.
    agrees = kind == their_kind and np.allclose(shares.sum(axis=0), their_shares.sum(axis=0))
    mine, baseline = (min(repeat(lambda f=f: f(P), number=1, repeat=5)) for f in (ours, theirs))
    times = f"{1000 * mine:.0f} ms", f"{1000 * baseline:.0f} ms"
    return Line(f"{len(P):,} states, {name}", *times, "≤ QuantEcon", agrees and mine <= baseline)


def long_path(size: int) -> Line:
    P = np.random.default_rng(1).dirichlet(np.ones(size), size)
    first, *later = repeat(lambda: MarkovChain(P).simulate(STEPS + 1, 0), number=1, repeat=6)
    mine = min(repeat(lambda: matrix_chain(P).sample_path(STEPS), number=1, repeat=5))
    times = f"{1000 * mine:.0f} ms", f"{1000 * min(later):.0f} ms; {1000 * first:.0f} at first"
    return Line(
        f"{STEPS:,} steps, {size} states", *times, "≤ 3 × QuantEcon", mine <= 3 * min(later)
    )


def ring() -> str:
    chain = custom_chain(0, lambda n: [((n + 1) % RING, 0.6), ((n - 1) % RING, 0.4)])
    assert np.allclose(chain.stationary * RING, 1)
    return f"period {chain.classes[0].period}"


def cube() -> str:
    def flip(corner: int) -> list[tuple[int, float]]:
        return [(corner ^ 1 << place, 1 / CUBE) for place in range(CUBE)]

    return f"mean {custom_chain(0, flip, (2**CUBE - 1).__eq__).mean:,.1f}"


def history() -> str:
    try:
        return custom_chain((0, ()), lambda state: [((0, (*state[1], 1)), 1)]).summary
    except GameError:
        return "refused"


def _capped(work: Callable[[], str]) -> tuple[str, float]:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    start = perf_counter()
    return work(), perf_counter() - start


def alone(what: str, work: Callable[[], str], most_seconds: int) -> Line:
    """In a process of its own, under a cap on memory."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        answer, seconds = pool.apply(_capped, [work])
    target = f"{most_seconds} s, {CAP / 1e9} GB"
    return Line(what, f"{seconds:.1f} s, {answer}", "", target, seconds <= most_seconds)


if __name__ == "__main__":
    report(
        *map(long_path, (3, 100)),
        *(long_run(name, P) for name, P in matrices(STATES).items()),
        alone(f"A ring of {RING:,} with a drift", ring, 5),
        alone(f"The walk on a {CUBE}-cube", cube, 20),
        alone("A state that holds its history", history, 20),
    )
