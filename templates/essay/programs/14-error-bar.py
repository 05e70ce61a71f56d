# Exercise: estimate an error bar
import random


def standard_error(values):
    """How far off the average of a walk's values may be."""
    # This takes the steps to be independent, and they are not.
    # Cut the walk into 20 batches, and use the batches' averages.
    return values.std(ddof=1) / np.sqrt(len(values))


# One chute of 3 slides along a board whose ladder is 4 to 20.
def mean_with(chute):
    board = ladders.Board({4: 20, chute: chute - 3}, size=25)
    return ladders.chain(ladders.Game(board, 4, "overshoot")).mean


mean = {c: mean_with(c) for c in range(5, 25) if c not in (7, 20)}
weight = {c: np.exp(-mean[c] / 0.5).item() for c in mean}
truth = np.average([*mean.values()], weights=[*weight.values()])


def walk(steps, burn_in=500):
    """The mean of each board along a Metropolis walk."""
    chute, values = 15, []
    for _ in range(burn_in + steps):
        new = chute + random.choice([-2, -1, 1, 2])
        if random.random() < weight.get(new, 0) / weight[chute]:
            chute = new
        values.append(mean[chute])
    return np.array(values[burn_in:])


random.seed(seed)
walks = [walk(10_000) for _ in range(40)]
hits = sum(abs(w.mean() - truth) < 2 * standard_error(w) for w in walks)
print(f"Within two standard errors of the truth: {hits} of 40 walks.")
print("An honest error bar!" if hits > 31 else "Aim for about 38.")
plot(walks[0][:2000], title="One walk", xlabel="Step", ylabel="Mean")
