from fractions import Fraction

from ladders import custom_chain, parameter

chances = [Fraction(k, n) for n in range(2, 6) for k in range(1, n) if (k, n) != (2, 4)]
p = parameter("p", chances, default=Fraction(1, 3))
goal = parameter("goal", [3, 4, 5])
start = parameter("start", range(1, goal))

ruin = custom_chain(
    start, lambda k: {k + 1: p, k - 1: 1 - p}, lambda k: k in (0, goal), states=range(goal + 1)
)
gaps = [((1 - p) / p) ** k for k in range(goal)]
