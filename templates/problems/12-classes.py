from fractions import Fraction

from ladders import custom_chain, parameter

arrows = {
    "A": parameter("A", ["BC", "AB", "B"]),
    "B": parameter("B", ["A", "AB", "C", "BC"]),
    "C": parameter("C", ["BD", "C", "B", "D", "CD"]),
    "D": parameter("D", ["E", "CE", "DE", "C"]),
    "E": parameter("E", ["DE", "E", "D"]),
}


def step(state):
    return {end: Fraction(1, len(arrows[state])) for end in arrows[state]}


chain = custom_chain("A", step, states="ABCDE")
recurrent = {state for each in chain.classes if each.closed for state in each.states}
