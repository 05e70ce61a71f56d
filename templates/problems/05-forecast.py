from fractions import Fraction

from ladders import matrix_chain, parameter

chances = [Fraction(1, 2), Fraction(1, 3), Fraction(2, 3), Fraction(1, 4), Fraction(3, 4)]
a = parameter("a", chances, default=Fraction(1, 4))
b = parameter("b", chances)
today = parameter("today", ["sun", "rain"])
days = parameter("days", [3, 4])

weather = matrix_chain([[1 - a, a], [b, 1 - b]], ["sun", "rain"], today)
rain = [weather.exact.after(day)[1] for day in range(days + 1)]
