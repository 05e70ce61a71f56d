from fractions import Fraction

from ladders import matrix_chain, parameter

ab, bc, ca = (parameter(name, [1, 2, 3, 4]) for name in ("ab", "bc", "ca"))
swirl = parameter("swirl", [1, 0])

traffic = [[0, ab + swirl, ca], [ab, 0, bc + swirl], [ca + swirl, bc, 0]]
chain = matrix_chain([[Fraction(k, sum(row)) for k in row] for row in traffic], "ABC")
P, share = chain.by_state(chain.exact.P), chain.by_state(chain.exact.stationary)
came_from = chain.by_state(chain.reversed().exact.P)["A"]
