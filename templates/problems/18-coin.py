from fractions import Fraction

from ladders import parameter

weights = {state: parameter(state, range(low, low + 6)) for low, state in enumerate("ABCD", 1)}
here = parameter("here", ["D", "B", "C"])

ratios = {state: Fraction(weights[state], weights[here]) for state in weights if state != here}
accepted = {state: min(ratio, 1) for state, ratio in ratios.items()}
