from fractions import Fraction

from ladders import matrix_chain, parameter


def row(state, usual):
    first = parameter(f"{state}1", range(1, 4), default=usual)
    second = parameter(f"{state}2", range(1, 5 - first), default=3 if first == 1 else 1)
    return [Fraction(k, 5) for k in (first, second, 5 - first - second)]


chain = matrix_chain([row("A", 1), row("B", 2), row("C", 3)], "ABC")
path = list(parameter("path", ["ABCA", "ACCB", "BAAC", "BCBA", "CABB", "CBAC"]))
P = chain.by_state(chain.exact.P)
chance = chain.exact.path_probability(path)
