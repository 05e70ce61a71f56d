from fractions import Fraction

from ladders import custom_chain, parameter

size = parameter("size", [4, 5])
spinner = parameter("spinner", [2, 3])
jump = parameter("jump", range(1, size))
end = parameter("end", [square for square in reversed(range(size)) if square != jump])
finish = parameter("finish", ["exact", "overshoot"])


def ends_on(square, spin):
    landing = square if finish == "exact" and square + spin > size else min(square + spin, size)
    return end if landing == jump else landing


def turn(square):
    return [(ends_on(square, spin), Fraction(1, spinner)) for spin in range(1, spinner + 1)]


board = custom_chain(0, turn, states=[square for square in range(size + 1) if square != jump])
