# House rules of your own
classic, tiny = ladders.preset("classic"), ladders.preset("tiny")


def loaded_die(square):
    """A 6 comes up half of the time."""
    chances = {1: 0.1, 2: 0.1, 3: 0.1, 4: 0.1, 5: 0.1, 6: 0.5}
    return [
        (classic.move(square, spin).end, chance)
        for spin, chance in chances.items()
    ]


def lose_a_turn(state):
    """A chute also costs the next turn, which the state remembers."""
    square, resting = state
    if resting:
        return [((square, False), 1)]
    moves = [classic.move(square, spin) for spin in range(1, 7)]
    return [
        ((move.end, move.end < (move.landing or 0)), 1 / 6)
        for move in moves
    ]


def bumping(state):
    """Two players. Landing on the other sends them back to 0."""
    mover, other = state
    for spin in (1, 2):
        end = tiny.move(mover, spin).end
        yield (0 if end == other != mover else other, end), 1 / 2


print(ladders.custom_chain(0, loaded_die, lambda square: square == 100))
print(
    ladders.custom_chain(
        (0, False), lose_a_turn, lambda state: state[0] == 100
    )
)
print(
    ladders.custom_chain((0, 0), bumping, lambda state: state[1] == 9)
)

# Bumping on 100 squares has thousands of states, and needs SciPy:
# run "Install SciPy" first.
