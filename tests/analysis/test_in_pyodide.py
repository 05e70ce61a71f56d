"""The browser's NumPy has no BLAS and 32-bit default integers. The answers must not care."""

import json

import pytest

from ladders.publish.bundle.checkout import run_script
from ladders.publish.bundle.package import sources
from ladders.publish.bundle.wheels import site_packages
from support import core_answers


@pytest.fixture(scope="module")
def in_pyodide():
    written = run_script("pyodide", site_packages() | sources(), script=core_answers.__file__)
    return json.loads(written["answers.json"])


@pytest.fixture(scope="module")
def on_cpython():
    return json.loads(core_answers.answers())


def test_pyodide_solves_every_game_as_cpython_does(in_pyodide, on_cpython):
    assert in_pyodide["fraction"] == on_cpython["fraction"]
    for name, numbers in on_cpython["numbers"].items():
        assert in_pyodide["numbers"][name] == pytest.approx(numbers, rel=1e-7, nan_ok=True), name


def test_pyodide_plays_the_very_same_games(in_pyodide, on_cpython):
    assert in_pyodide["tallies"] == on_cpython["tallies"]


def test_the_variance_of_a_million_games_does_not_overflow(in_pyodide):
    million = in_pyodide["tallies"]["classic"]
    assert int(million["total_of_squares"]) > 2**31
    assert million["variance"] == pytest.approx(25.224957**2, rel=0.015)


def test_every_array_of_integers_that_a_reader_gets_has_64_bits(in_pyodide):
    assert "squares" in in_pyodide["integers"]
    assert {name for name, bits in in_pyodide["integers"].items() if bits != 64} == set()
