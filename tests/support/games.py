"""Games for tests: random ones, awkward ones, and a slow, exact way to solve any small one."""

import math
from collections import Counter
from fractions import Fraction

from hypothesis import assume, settings
from hypothesis import strategies as st

from ladders import Board, Game, GameError, preset

CLASSIC = preset("classic")


def seeded(examples):
    """Hypothesis settings for the same examples on every run."""
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def games(draw, largest=16):
    """Small games under every rule. Many are endless, and many have chained jumps."""
    size = draw(st.integers(2, largest))
    board = Board(size=size, start=draw(st.sampled_from([0, 0, 1, size // 2, size - 1])))
    pairs = st.tuples(st.integers(1, size - 1), st.integers(0, size))
    for jump in draw(st.lists(pairs, min_size=size // 4, max_size=size // 2 + 1)):
        board = with_jump(board, *jump) or board
    spinner = draw(st.sampled_from([2, 3, 6, 1, 20, "2d2", "2d3", "0,1,2", "1,1,2,5", "2,4", "3,"]))
    again = draw(st.booleans())
    assume(not (again and spinner in (1, "3,")))
    game = Game(board, spinner, draw(st.sampled_from(["exact", "overshoot", "bounce"])), again)
    faces = [face for face in game.spinner.faces if face]
    return game.replace(
        opening=draw(st.sampled_from([None, None, None, faces[0], faces[-1]])),
        third=draw(st.sampled_from([None, None, "void", "undo", "home"])) if again else None,
    )


def with_jump(board, start, end):
    """The board with one more jump, or None if that is not allowed."""
    try:
        return board.adding(start, end)
    except GameError:
        return None


def gauntlet(gates, size=100, first=0):
    """Chutes to `first` from five squares in six. Each gate makes the game six times longer."""
    starts = [first + 6 * gate + step for gate in range(gates) for step in range(1, 6)]
    return Game(Board(dict.fromkeys(starts, first), size))


def two_gauntlets(gates):
    """One slow loop and then its twin, so that the tail is never geometric."""
    first, second = (gauntlet(gates, 12 * gates, start).board for start in (0, 6 * gates))
    return Game(first.with_jumps([*first.jumps, *second.jumps]))


def two_beat_gauntlet(gates):
    """Every way back to the start takes an even number of turns, so the chain has period 2."""
    jumps = {6 * gate + 2: 6 * gate + 3 for gate in range(gates)}
    jumps |= {6 * gate + 1: 6 * gate + 3 for gate in range(gates)}
    jumps |= {6 * gate + 4: 0 for gate in range(gates)}
    jumps |= {6 * gate + 5: 6 * gate + 6 for gate in range(gates)}
    return Game(Board(jumps, 6 * gates), spinner=2)


def spin_chances(game):
    total = sum(game.spinner.weights)
    ways = zip(game.spinner.faces, game.spinner.weights, strict=True)
    return [(spin, Fraction(weight, total)) for spin, weight in ways]


def steps(game, square):
    """By the plain rules: (chance, moves) for each turn, or each spin if turns have no bound."""
    unfinished = [(Fraction(1), ())]
    for chance, spins in unfinished:
        for spin, share in spin_chances(game):
            moves = list(game.moves(square, [*spins, spin]))
            if game.third and game.spins_again(moves[-1]):
                unfinished.append((chance * share, (*spins, spin)))
            else:
                yield chance * share, moves


def reachable(game, start):
    found = [start]
    for square in found:
        if square != game.board.size:
            ends = {moves[-1].end for _, moves in steps(game, square)}
            found += ends.difference(found)
    return found


def slow_mean(game):
    """The mean from the plain rules alone, by elimination in fractions."""
    goal = game.board.size
    squares = [square for square in reachable(game, game.board.start) if square != goal]
    if any(goal not in reachable(game, square) for square in squares):
        return math.inf
    rows = {square: Counter() for square in squares}
    for square, row in rows.items():
        for chance, (*_, move) in steps(game, square):
            row["turns"] += 0 if game.spins_again(move) else chance
            row[move.end] += chance
    for square in reversed(squares):
        row = rows.pop(square)
        leaving = 1 - row.pop(square, 0)
        for other in rows.values():
            if share := other.pop(square, 0):
                other.update({key: share * value / leaving for key, value in row.items()})
    return row["turns"] / leaving
