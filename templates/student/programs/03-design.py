# Problem 2: the quickest board
rng = np.random.default_rng(seed)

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


def score(starts):
    """The mean of T for a valid placement."""
    # Your mean_by_solve from Problem 1 can be called here.


def search(starts, steps):
    """The best placement met in so many steps of your chain."""
    return starts


best = search([jump.start for jump in jumps], steps=1000)

# What this prints is ready to hand in.
print(ladders.board_r(game_with(best)), end="")
print("# Mean:", score(best))
show(game_with(best))
