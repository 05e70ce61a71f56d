from fractions import Fraction

from ladders import matrix_chain, parameter

chances = [Fraction(k, n) for n in range(2, 6) for k in range(1, n) if (k, n) != (2, 4)]
b = parameter("b", chances, default=Fraction(1, 4))
r = parameter("r", chances)

none = [1 - r, r, 0]
one = [b * (1 - r), b * r + (1 - b) * (1 - r), (1 - b) * r]
both = [b**2, 2 * b * (1 - b), (1 - b) ** 2]
shop = matrix_chain([none, one, both])
