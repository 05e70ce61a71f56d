from fractions import Fraction

from ladders import matrix_chain, parameter

tenths = [Fraction(k, 10) for k in range(1, 10)]
a = parameter("a", tenths, label="Chance that sun turns to rain")
b = parameter(
    "b",
    tenths,
    default=Fraction(1, 2),
    label="Chance that rain turns to sun",
)

weather = matrix_chain([[1 - a, a], [b, 1 - b]], ["sun", "rain"])
rainy_share = weather.by_state(weather.exact.stationary)["rain"]
two_days = weather.by_state(weather.exact.after(2))
