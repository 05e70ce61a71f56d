from fractions import Fraction

from ladders import custom_chain, parameter

size = parameter("size", [7, 8, 9])
foot = parameter("foot", [3, 2, 4])
top = parameter("top", [size, size - 1])
mouth = parameter("mouth", range(foot + 1, min(foot + 3, top)))
bottom = parameter("bottom", list(reversed(range(foot))))


def turn(square):
    landings = (min(square + spin, size) for spin in (1, 2))
    return [(top if landing == foot else landing, Fraction(1, 2)) for landing in landings]


board = custom_chain(0, turn, states=[square for square in range(size + 1) if square != foot])
h = board.by_state(board.exact.turns_left)
effects = {-1: "Shorter", 0: "The same", 1: "Longer"}
effect = effects[(h[bottom] > h[mouth]) - (h[bottom] < h[mouth])]
