# Problem 1: the length of a game
rng = np.random.default_rng(seed)

# Each function must work for any matrix P. Home is square len(P) - 1.


def mean_by_solve(P, start=0):
    """The mean of T, from a system of linear equations."""


def chances(P, last, start=0):
    """An array of P(T = n), for n from 0 to last."""


def play_one_game(P, start=0):
    """The number of turns in one random game."""


def play_games(P, count, start=0):
    """The numbers of turns in many random games."""
    turns = [play_one_game(P, start) for _ in range(count)]
    return None if None in turns else np.array(turns, dtype=float)


def check(name, got, expected, within=1e-6):
    """Say whether a function gave what was expected."""
    if got is None:
        print(f"{name} returns nothing yet. Expected {expected}.")
        return
    fits = np.shape(got) == np.shape(expected)
    fits = fits and np.allclose(got, expected, atol=within)
    print("✓" if fits else "✗", name, "gave", got, end=". ")
    print(f"Expected {expected}.")


print("On the nine-square game:")
tiny = ladders.transition_matrix(ladders.preset("tiny"))
check("mean_by_solve", mean_by_solve(tiny), 7)
check("chances", chances(tiny, 4), [0, 0, 0.25, 0.125, 0.0625])
played = play_games(tiny, 2000)
average = None if played is None else played.mean()
check("play_one_game, on average,", average, 7, within=0.6)

# When all three are right, use them on your own game.
P, start = ladders.transition_matrix(game), game.board.start
# To draw your results: plot(chances(P, 200, start), kind="bars")
