# Exercise: break the symmetry
import random

RIGHT = 0.5  # The chance of proposing to slide right. Try 0.8.


def hastings(by):
    """q(back) / q(there), for a slide of +1 or -1."""
    return 1  # True only while RIGHT is 0.5. Mend it.


# One ladder of 16, which may start anywhere from 1 to 9.
starts = range(1, 10)
games = [
    ladders.Game(ladders.Board({s: s + 16}, size=25), 4, "overshoot")
    for s in starts
]
means = np.array([ladders.chain(each).mean for each in games])
target = np.exp(-means) / np.exp(-means).sum()  # Temperature 1

random.seed(seed)
at, visits = 0, np.zeros(len(starts))
for _ in range(100_000):
    by = 1 if random.random() < RIGHT else -1
    if 0 <= at + by < len(starts):
        odds = target[at + by] / target[at] * hastings(by)
        if random.random() < odds:
            at += by
    visits[at] += 1

shares = {"Target": target, "Visits": visits / visits.sum()}
wrong = abs(shares["Visits"] - target).sum() / 2
print("On target." if wrong < 0.04 else f"Biased by {wrong:.0%}.")
plot(starts, shares, kind="bars", xlabel="Start", ylabel="Share")
