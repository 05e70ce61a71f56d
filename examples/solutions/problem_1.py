# Problem 1: the length of a game
from bisect import bisect

P = ladders.transition_matrix(game)
start, home = game.board.start, game.board.size
rng = np.random.default_rng(seed)


def mean_by_solve(P, start=start):
    """h[i], the mean number of turns left from i, obeys h = 1 + Qh."""
    Q = P[:-1, :-1]
    h = np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))
    return h[start]


def chances(P):
    """P(T = n) for n = 0, 1, …, until under 10⁻⁹ is left out."""
    playing, found = np.eye(home)[start], [0.0]
    while playing.sum() > 1e-9:
        found.append(playing @ P[:home, home])
        playing = playing @ P[:home, :home]
    return np.array(found)


def play_games(P, count):
    """The number of turns in each of so many random games.

    As floats: in a browser NumPy's integers have 32 bits, and overflow.
    """
    totals, lengths = P.cumsum(axis=1).tolist(), np.zeros(count)
    for index in range(count):
        square, turns = start, 0
        while square < home:
            square = bisect(totals[square], rng.random())
            turns += 1
        lengths[index] = turns
    return lengths


def report(P):
    exact, played = chances(P), play_games(P, 10_000)
    turns = np.arange(len(exact), dtype=float)
    error = played.std(ddof=1) / np.sqrt(len(played))
    print(f"Mean by a solve: {mean_by_solve(P):.4f}")
    print(f"Mean from the distribution: {turns @ exact:.4f}")
    print(f"Mean by simulation: {played.mean():.4f}")
    print(f"Its standard error: {error:.4f}")
    print("Shortest game:", np.flatnonzero(exact)[0])
    print("Likeliest length:", exact.argmax())
    print("Median:", np.searchsorted(exact.cumsum(), 0.5))
    return exact, played


exact, played = report(P)
shown = np.arange(min(len(exact), 150))
shares = [(played == n).mean() for n in shown]
curves = {"exact": exact[shown], "simulated": shares}
plot(shown, curves, xlabel="turns", ylabel="Chance")
