# Problem 2: the quickest board
rng = np.random.default_rng(seed)


def jumps_of(game):
    """Its ladders from short to long, then its chutes likewise."""
    return sorted(
        game.board.jumps,
        key=lambda jump: (jump.length < 0, abs(jump.length)),
    )


def moved(game, starts):
    """The game, with its jumps moved to these starts."""
    pairs = zip(starts, jumps_of(game), strict=True)
    return game.replace(jumps=[(s, s + j.length) for s, j in pairs])


def is_valid(game, starts):
    """Whether a placement keeps all four rules."""


def score(game, starts):
    """The mean of T for a valid placement."""
    # Your mean_by_solve from Problem 1 can be called here.


def search(game, starts, steps):
    """The best placement met in so many steps of your chain."""
    return starts


def check(function, starts, expected):
    """Try a function on the nine-square game."""
    got = function(ladders.preset("tiny"), starts)
    name = f"{function.__name__} of {starts}"
    if got is None:
        print(f"# {name} returns nothing yet. Expected {expected}.")
    else:
        sign = "✓" if np.allclose(got, expected) else "✗"
        print(f"# {sign} {name} gave {got}. Expected {expected}.")


print("# On the nine-square game:")
check(is_valid, [3, 2, 8, 6], True)
check(is_valid, [3, 2, 4, 6], False)  # A chute ends on 0.
check(is_valid, [2, 2, 8, 6], False)  # Two jumps start on 2.
check(is_valid, [3, 4, 8, 6], False)  # A chute ends on a start.
check(is_valid, [5, 2, 8, 6], False)  # Two ladders end on 7.
check(score, [3, 2, 8, 6], 7)
check(score, [1, 4, 6, 8], 3.5)

original = [jump.start for jump in jumps_of(game)]
best = search(game, original, steps=1000)

# What this prints is ready to hand in.
print()
print(ladders.board_r(moved(game, best)), end="")
if (mean := score(game, best)) is not None:
    print("# Mean:", mean)
show(moved(game, best))
