from fractions import Fraction

from ladders import matrix_chain, parameter


def row(state, usual):
    back = parameter(f"{state}_to_A", range(3), default=usual)
    on = parameter(f"{state}_to_B", range(1, 5 - back), default=2)
    return [Fraction(k, 5) for k in (back, on, 5 - back - on)]


start = parameter("start", ["A", "B"])
chain = matrix_chain([row("A", 1), row("B", 2), [0, 0, 1]], ["A", "B", "home"], start)
P, h = chain.by_state(chain.exact.P), chain.by_state(chain.exact.turns_left)
