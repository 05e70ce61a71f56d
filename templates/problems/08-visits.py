from fractions import Fraction

import numpy as np

from ladders import matrix_chain, parameter


def row(state, usual):
    back = parameter(f"{state}_to_A", range(3), default=usual)
    on = parameter(f"{state}_to_B", range(1, 5 - back), default=2)
    return [Fraction(k, 5) for k in (back, on, 5 - back - on)]


chain = matrix_chain([row("A", 1), row("B", 2), [0, 0, 1]], ["A", "B", "end"])
rest = np.eye(2, dtype=int) - chain.exact.Q
determinant = rest[0, 0] * rest[1, 1] - rest[0, 1] * rest[1, 0]
