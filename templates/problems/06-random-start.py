from fractions import Fraction

from ladders import matrix_chain, parameter


def row(state):
    first = parameter(f"{state}1", range(1, 4))
    second = parameter(f"{state}2", range(1, 5 - first))
    return [Fraction(k, 5) for k in (first, second, 5 - first - second)]


start = dict(zip("ABC", row("start"), strict=True))
chain = matrix_chain([row(state) for state in "ABC"], "ABC")
P = chain.by_state(chain.exact.P)
later = chain.by_state(chain.exact.after(1, start))
