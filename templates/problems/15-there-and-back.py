from fractions import Fraction

from ladders import matrix_chain, parameter

a = parameter("a", [Fraction(1, n) for n in range(2, 6)])
left = parameter("left", [Fraction(1, n) for n in range(2, 6)], default=Fraction(1, 4))
right = parameter("right", [Fraction(1, n) for n in range(2, 5)])
c = parameter("c", [Fraction(1, n) for n in range(1, 5)])

line = matrix_chain([[1 - a, a, 0], [left, 1 - left - right, right], [0, c, 1 - c]], "ABC")
h = line.by_state(line.exact.hitting_times("C"))
back = line.by_state(line.exact.return_times)["C"]
