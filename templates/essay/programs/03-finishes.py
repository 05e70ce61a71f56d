# Three ways to finish
sizes = np.arange(2, 41)
means = {
    finish: ladders.sweep(game.replace(finish=finish), 40)[sizes]
    for finish in ("exact", "overshoot", "bounce")
}
plot(sizes, means, xlabel="spinner size", ylabel="Mean turns")
