# Exercise: write the acceptance rule
import math
import random


def chance(change, temperature):
    """The chance of accepting a game `change` turns longer."""
    return 1 if change < 0 else 0  # Greedy. Make it Metropolis.


# The 166 small boards, by the starts of their ladder and chute.
small = ladders.Game(ladders.Board(size=25), 4, "overshoot")
mean = {}
for up in range(1, 10):
    for down in set(range(4, 25)) - {up, up + 3, up + 16}:
        jumps = {up: up + 16, down: down - 3}
        mean[up, down] = ladders.chain(small.replace(jumps=jumps)).mean

random.seed(seed)
temperature, steps = 0.3, 200_000
board, visits = (6, 15), dict.fromkeys(mean, 0)
for _ in range(steps):
    (up, down), by = board, random.choice([-2, -1, 1, 2])
    new = random.choice([(up + by, down), (up, down + by)])
    if new in mean:
        change = mean[new] - mean[board]
        if random.random() < chance(change, temperature):
            board = new
    visits[board] += 1

ranked = sorted(mean, key=mean.get)
seen = np.array([visits[each] / steps for each in ranked])
target = np.array([math.exp(-mean[b] / temperature) for b in ranked])
target /= target.sum()
off = abs(seen - target).sum() / 2
print(f"{off:.1%} of the visits are out of place.")
print("That is Metropolis!" if off < 0.06 else "Not yet.")
curves = {"Target": target[:30], "Visits": seen[:30]}
plot(range(1, 31), curves, xlabel="Rank", ylabel="Share")
