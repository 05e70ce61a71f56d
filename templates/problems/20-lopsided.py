from fractions import Fraction

from ladders import parameter

weight_x = parameter("weight_x", range(1, 7), default=2)
weight_y = parameter("weight_y", range(1, 7), default=3)
there = parameter("there", [Fraction(1, n) for n in range(2, 7)])
back = parameter("back", [Fraction(1, n) for n in range(6, 1, -1) if Fraction(1, n) != there])

ratio = weight_y * back / (weight_x * there)
