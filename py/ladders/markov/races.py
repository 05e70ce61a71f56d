"""Several players. They never meet, so everything follows from one player's distribution.

With S(n) = P(T > n), nobody among p players has finished after n rounds with chance S(n)ᵖ.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ladders.errors import whole_number
from ladders.markov.arrays import ByState, Curve, Matrix, frozen
from ladders.markov.chain import Chain
from ladders.markov.lengths import distribution
from ladders.markov.solvers.dense import product
from ladders.words import counted, percent

MAX_PLAYERS = 1_000


@dataclass(frozen=True)
class Race:
    """A game that stops when its first player finishes."""

    name: str
    players: int
    mean_rounds: float
    """Infinite if every player may get stuck."""
    mean_turns: float
    """All players' turns together. The last round stops at the winner."""
    win_probability: tuple[float, ...]
    """By seat, first player first."""
    finish_probability: float
    """The chance that anybody wins."""

    def __repr__(self) -> str:
        seats = ", ".join(percent(chance, 2) for chance in self.win_probability[:4])
        return (
            f"<Race of {counted(self.players, 'player')} on {self.name}: "
            f"{self.mean_rounds:.6g} rounds, wins {seats}{', …' if self.players > 4 else ''}>"
        )


def still_playing(survival: Curve, players: int) -> Curve:
    """The chance that nobody has finished after each round."""
    return survival**players


def race(chain: Chain, players: int = 2) -> Race:
    """How long a game between several players takes, and who wins."""
    players = whole_number(players, "The number of players", 1, MAX_PLAYERS)
    if players == 1:
        chance = chain.finish_probability
        return Race(chain.name, 1, chain.mean, chain.mean, (chance,), chance)
    wins = _wins(chain, players)
    rounds = mean_rounds(chain, players)
    # Every round is played in full, but for the seats after the winner in the last.
    unplayed = float(wins @ np.arange(players)[::-1])
    someone_wins = 1.0 if chain.ends else float(wins.sum())
    turns = players * rounds - unplayed
    return Race(chain.name, players, rounds, turns, tuple(wins.tolist()), someone_wins)


def mean_rounds(chain: Chain, players: int) -> float:
    """Σ S(n)ᵖ over n = 0, 1, 2…; infinite if every player may get stuck."""
    if players == 1 or not chain.ends:
        return chain.mean
    weights, _, survival = distribution(chain).terms
    return 1 + float(weights @ still_playing(survival, players))


def _wins(chain: Chain, players: int) -> Curve:
    """Each seat's chance to win: to finish in some round, with no other seat finishing sooner."""
    weights, pmf, survival = distribution(chain).terms
    before = survival + pmf
    winning = weights * pmf * before ** (players - 1)
    going_on = np.divide(survival, before, out=np.zeros_like(before), where=before > 0)
    wins = np.empty(players)
    for seat in range(players):
        wins[seat] = winning.sum()
        winning *= going_on
    if not wins.any():
        return wins
    # The total is known exactly; scaling to it leaves no trace of rounding in long sums.
    finishing = chain.finish_probability
    someone_wins = 1 if finishing == 1 else -math.expm1(players * math.log1p(-finishing))
    return wins / float(wins.sum()) * someone_wins


@lru_cache(maxsize=2)
def who_is_ahead(chain: Chain) -> Matrix:
    """W[a, b]: the chance that the player on a, who moves next, beats the player on b.

    The player on b wins with the rest, less the chance that both get stuck.
    """
    W = _sum_over_rounds(chain, chain.finishing_now, (~chain.finished).astype(float))
    W[chain.finished] = 1
    return frozen(np.clip(W, 0, 1))


def _sum_over_rounds(chain: Chain, first: ByState, second: ByState) -> Matrix:
    """Σ (Pⁿ·first)(Pⁿ·second)ᵀ over all rounds n. Each step doubles the rounds that it covers."""
    # While the rounds are fewer than the states, it is cheaper to keep a column for each.
    firsts, seconds, doublings = first[:, None], second[:, None], 0
    while firsts.shape[1] < len(first) / 2:
        power, doublings = chain.dense.power(doublings), doublings + 1
        firsts = np.hstack([firsts, product(power, firsts)])
        seconds = np.hstack([seconds, product(power, seconds)])
    total = product(firsts, seconds.T)
    while _unfinished(chain, power := chain.dense.power(doublings)) > 1e-15:
        next_span = product(product(power, total), power.T)
        if share := _settled_share(chain, power, 2**doublings):
            # Every later span is this one again, for the pairs that are both still playing.
            return total + next_span / (share * (2 - share))
        total, doublings = total + next_span, doublings + 1
    return total


def _unfinished(chain: Chain, power: Matrix) -> float:
    """A bound on the chance that a race still has a winner to come after this power of P."""
    return float((power @ chain.finishing_ever).max() * power[:, ~chain.finished].sum(axis=1).max())


def _settled_share(chain: Chain, power: Matrix, turns: int) -> float:
    """The share of players who finish in each span of `turns` after the first, or else 0.

    There is one if it is the same from every state, and gives the mean that the solve gives.
    """
    live = ~chain.finished
    playing = power[:, live][power[:, live].any(axis=1)]
    playing = playing / playing.sum(axis=1, keepdims=True)
    shares = playing @ power[np.ix_(live, chain.finished)].sum(axis=1)
    turns_left = playing @ chain.turns_to_finish[live]
    share = float(shares.max())
    if not (chain.can_finish.all() and 0 < share < 1 and shares.min() > share * (1 - 1e-12)):
        return 0
    geometric_mean = -1 / math.expm1(math.log1p(-share) / turns)
    return share if np.allclose(turns_left, geometric_mean, rtol=1e-11, atol=0) else 0
