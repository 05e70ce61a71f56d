"""How `ladders analyze` grows with the board, beside a dense solve of the mean alone."""

import json
import os
import sys
import tempfile
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE, Popen
from time import perf_counter

import numpy as np
from harness import Line, report

from ladders import Board, Game, chain
from ladders.formats.boards import board_json
from ladders.game.transitions import MAX_MATRIX_SIZE, transition_matrix

SIZES = (1_000, 2_000, 5_000, 10_000, 30_000, 100_000)


def random_game(size: int) -> Game:
    """A jump from one square in ten, of up to 100 squares either way, none joining another."""
    random = Random(size)
    starts = set(random.sample(range(1, size), size // 10))
    jumps = {}
    for start in sorted(starts):
        near = range(max(start - 100, 1), min(start + 100, size) + 1)
        jumps[start] = random.choice([square for square in near if square not in starts])
    return Game(Board(jumps, size))


def analyze(game: Game) -> tuple[dict[str, float], float, float]:
    """The whole command in a process of its own: its answer, seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder, "board.json")
        board.write_text(board_json(game))
        start = perf_counter()
        command = [sys.executable, "-m", "ladders.cli", "analyze", str(board), "--json"]
        with Popen(command, stdout=PIPE, stderr=DEVNULL) as process:
            assert process.stdout
            answer = json.load(process.stdout)
            peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return answer, perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def dense_mean(game: Game) -> float:
    """The essay's `mean_by_solve`, for boards too large for the chain's P that it uses."""
    Q = transition_matrix(game)[:-1, :-1]
    return float(np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))[game.board.start])


def solves(game: Game) -> Line:
    """The mean alone, through the library and by the plain dense solve."""
    what = f"{game.board.size:,} squares: the mean"
    start = perf_counter()
    mean, middle = chain(game).mean, perf_counter()
    if game.board.size > MAX_MATRIX_SIZE:
        dense = f"needs {8 * game.board.size**2 / 1e9:,.1f} GB a matrix"
        return Line(what, f"{middle - start:.2f} s", dense)
    agrees = abs(dense_mean(game) / mean - 1) < 1e-9
    dense = f"{perf_counter() - middle:.2f} s"
    return Line(what, f"{middle - start:.2f} s", dense, "same mean", agrees)


def command(game: Game) -> Line:
    answer, seconds, megabytes = analyze(game)
    what = f"{game.board.size:,} squares: analyze"
    measured = f"{seconds:.1f} s, {megabytes:.0f} MB, cut at {answer['cut']:,}"
    if game.board.size < max(SIZES):
        return Line(what, measured)
    return Line(what, measured, "", "10 s, 1 GB", seconds <= 10 and megabytes <= 1000)


if __name__ == "__main__":
    games = [random_game(size) for size in SIZES]
    commands = [command(game) for game in games]  # First, while this process is still small.
    _ = chain(random_game(1_001)).mean  # Imports SciPy, outside the timings.
    report(*map(solves, games), *commands)
