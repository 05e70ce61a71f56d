"""The baseline of walker.py: each view's main numbers by plain NumPy, run in Pyodide."""

from collections.abc import Callable
from itertools import islice
from random import Random

import numpy as np

from ladders.figures.mixing import STEPS
from ladders.figures.shared.walking import TEMPERATURES
from ladders.search.landscape.boards import BOARDS, Neighbours, nearby, valid_nearby
from ladders.search.landscape.exact import best
from ladders.search.landscape.plain import metropolis_hastings
from ladders.search.landscape.walker import Walker

TEMPERATURE = 0.2


def shares(moves: Neighbours = nearby) -> object:
    return np.linalg.eig(Walker(TEMPERATURE, moves).matrix().T)


def burn_in() -> object:
    P = Walker(TEMPERATURE).matrix()
    return [np.linalg.matrix_power(P, steps)[-1] for steps in STEPS]


def hitting_times(temperature: float) -> object:
    Q = np.delete(np.delete(Walker(temperature).matrix(), best(), 0), best(), 1)
    return np.linalg.inv(np.eye(len(Q)) - Q).sum(axis=1)


def steps(count: int) -> object:
    return list(islice(metropolis_hastings(BOARDS[0], nearby, TEMPERATURE, Random(1)), count))


COMPUTATIONS: dict[str, Callable[[], object]] = {
    "visits": shares,
    "traffic": shares,
    "lopsided": lambda: shares(valid_nearby),
    "burn-in": burn_in,
    "hitting": lambda: list(map(hitting_times, TEMPERATURES)),
    "100,000 steps": lambda: steps(100_000),
}
