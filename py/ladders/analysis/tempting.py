"""The tempting formula for the round in which a race ends. The essay shows that it is wrong."""

from ladders.markov.arrays import Curve
from ladders.markov.chain import Chain
from ladders.markov.lengths import distribution
from ladders.markov.races import still_playing


def tempting_finishing_round(pmf: Curve, survival: Curve, players: int) -> Curve:
    """Wrong: "someone finishes now" times "nobody did before", as if those were independent."""
    someone_now = 1 - (1 - pmf) ** players
    return someone_now * still_playing(survival + pmf, players)


def tempting_total(chain: Chain, players: int) -> float:
    """What the tempting formula's chances add up to. The right ones make 1 in a game that ends."""
    weights, pmf, survival = distribution(chain).terms
    return float(weights @ tempting_finishing_round(pmf, survival, players))
