from fractions import Fraction

from ladders import matrix_chain, parameter

chances = [Fraction(k, n) for n in range(2, 6) for k in range(1, n) if (k, n) != (2, 4)]
a = parameter("a", chances, default=Fraction(1, 3))
b = parameter("b", chances)
first = parameter("first", ["you", "rival"])

rows = [[0, 1 - a, a, 0], [1 - b, 0, 0, b], [0, 0, 1, 0], [0, 0, 0, 1]]
race = matrix_chain(rows, ["you", "rival", "won", "lost"], first)
at_once = a if first == "you" else (1 - b) * a
