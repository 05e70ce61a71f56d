# Problem 2: the quickest board
STEPS = 20_000
rng = np.random.default_rng(seed)
size = game.board.size

# The ladders from short to long, then the chutes likewise.
jumps = sorted(
    game.board.jumps,
    key=lambda jump: (jump.length < 0, abs(jump.length)),
)
lengths = [jump.length for jump in jumps]


def game_with(starts):
    """Your game, with its jumps moved to these starts."""
    pairs = zip(starts, lengths, strict=True)
    return game.replace(jumps=[(s, s + n) for s, n in pairs])


def is_valid(starts):
    """Whether a placement keeps all four rules."""
    ends = [
        (s + n, n > 0) for s, n in zip(starts, lengths, strict=True)
    ]
    return (
        all(1 <= end <= size and end not in starts for end, _ in ends)
        and all(1 <= start < size for start in starts)
        and len(set(starts)) == len(set(ends)) == len(starts)
    )


def score(starts):
    """The mean of T, or infinity if the game may never end."""
    try:
        mean = mean_by_solve(
            ladders.transition_matrix(game_with(starts))
        )
    except np.linalg.LinAlgError:
        return np.inf
    return mean if 1 <= mean < 1e9 else np.inf


def search(starts, temperatures):
    """Metropolis for exp(−mean / temperature), cooled as it goes.

    A proposal moves one jump to any square, so it is as likely as its
    reverse. One that is not valid is refused, and the chain stays put.
    """
    mean, means, accepted = score(starts), [], 0
    best = mean, starts
    for temperature in temperatures:
        proposal = list(starts)
        proposal[rng.integers(len(starts))] = int(rng.integers(1, size))
        new = score(proposal) if is_valid(proposal) else np.inf
        if rng.random() < np.exp(min(0, (mean - new) / temperature)):
            starts, mean, accepted = proposal, new, accepted + 1
            best = min(best, (mean, starts))
        means.append(mean)
    print(f"# Accepted {accepted / len(means):.0%} of the proposals")
    plot(means, xlabel="step", ylabel="Mean")
    return best[1]


original = [jump.start for jump in jumps]
best = search(original, np.geomspace(0.5, 0.005, STEPS))

print(ladders.board_r(game_with(best)), end="")
print("# Mean:", score(best))
show(game_with(best))
