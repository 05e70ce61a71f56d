# Install SciPy
# This downloads a large package, perhaps from another site.
import micropip

await micropip.install("scipy")

from scipy.stats import lognorm

# Is the length of the classic game nearly log-normal?
turns = np.arange(1, 151)
classic = ladders.preset("classic")
exact, _ = ladders.distribution(classic).at(turns)

centre = np.average(np.log(turns), weights=exact)
spread = np.average((np.log(turns) - centre) ** 2, weights=exact)
fitted = lognorm(np.sqrt(spread), scale=np.exp(centre))
curves = {"Exact": exact, "Log-normal": fitted.pdf(turns)}
plot(turns, curves, xlabel="turns", ylabel="Chance")
