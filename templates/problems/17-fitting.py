from ladders import fit_chain, parameter

path = "".join(
    parameter(part, ["ABCA", "BACC", "CBAA", "ACBB", "BCAC", "CABA"])
    for part in ("first", "second", "third")
)
fit = fit_chain(path, states="ABC")
