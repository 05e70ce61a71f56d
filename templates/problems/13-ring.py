from fractions import Fraction
from math import gcd

from ladders import custom_chain, parameter

size = parameter("size", [6, 4, 8, 9, 10, 12])
a = parameter("a", [step for step in range(1, size) if gcd(step, size) == 1])
b = parameter("b", [step for step in reversed(range(1, size)) if step != a])
p = parameter("p", [Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)])

ring = custom_chain(0, lambda k: {(k + a) % size: p, (k + b) % size: 1 - p})
returns = [turns for turns in range(1, 2 * size + 1) if ring.after(turns)[0] > 0]
