"""The benchmarks are too slow to run here, but must not fall behind the package."""

from importlib import import_module
from pathlib import Path

from ladders.markov.solvers.dense import DENSE_SIZE

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def test_the_dense_baseline_agrees_on_a_board_too_large_for_a_chains_matrix(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    scale = import_module("scale")
    assert scale.solves(scale.random_game(DENSE_SIZE + 100)).met
