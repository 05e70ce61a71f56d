# Exercise: choose your spinner
classic = ladders.preset("classic")


def choose(square):
    """Each turn you may spin size 3 or size 6. Which, and where?"""
    return 3 if square >= 97 else 6


def turn(square):
    size = choose(square)
    return [
        (classic.move(square, spin).end, 1 / size)
        for spin in range(1, size + 1)
    ]


mine = ladders.custom_chain(0, turn, lambda square: square == 100)
print(f"Your choices take {mine.mean:.4f} turns.")
print(f"Size 6 alone takes {ladders.chain(classic).mean:.4f}.")

# This says how many turns are left from each square. On each, pick the
# spinner whose spins lead to the lower average. Then solve again, and
# repeat until nothing changes.
turns_left = dict(zip(mine.states, mine.turns_left, strict=True))
