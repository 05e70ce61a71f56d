"""The mathematics of chains, asked of a game or of any other chain."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ladders.analysis.caching import cached_per_game
from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.game.rules import Game, require_size
from ladders.game.transitions import outcomes
from ladders.markov import lengths, races, simulation
from ladders.markov import spectrum as spectra
from ladders.markov.arrays import Matrix
from ladders.markov.chain import Chain
from ladders.markov.tally import Tally
from ladders.words import shown

FRACTION_SIZE = 400


def distribution(game: Game | Chain) -> lengths.Distribution:
    """The exact distribution of the number of turns that one player needs."""
    return lengths.distribution(_under_way(game))


def race(game: Game | Chain, players: int = 2) -> races.Race:
    """How long a game between several players takes, and who wins."""
    if isinstance(game, Chain):
        return races.race(_under_way(game), players)
    return _race(game, players)


@cached_per_game(most=256)
def _race(game: Game, players: int) -> races.Race:
    return races.race(chain(game), players)


def who_is_ahead(game: Game | Chain) -> Matrix:
    """W[a, b]: the chance that the player on square a, who spins next, beats the player on b."""
    return races.who_is_ahead(chain(game))


def spectrum(game: Game | Chain) -> spectra.Spectrum:
    """The eigenvalues of a game, and the closed form that they give."""
    return spectra.spectrum(_with_an_end(game))


def simulate(game: Game | Chain, games: int = 100_000, seed: int = 1) -> Tally:
    """Play so many games alone, and tally their lengths."""
    return play_on(game, Tally(seed), games)


def play_on(game: Game | Chain, tally: Tally, games: int, seconds: float = math.inf) -> Tally:
    """Carry a tally of this game on until it holds `games` in all, or the time is up."""
    return simulation.play_on(_with_an_end(game), tally, games, seconds)


def exact_mean(game: Game | Chain) -> Fraction | None:
    """The mean number of turns, exactly; None if the game may never end."""
    if not isinstance(game, Chain):
        require_size(game, "The exact fraction", FRACTION_SIZE)
    mean = chain(game).exact.mean
    return mean if isinstance(mean, Fraction) else None


@dataclass(frozen=True)
class ShortestGame:
    """The fewest turns that can finish, and one route that does it."""

    turns: int
    probability: float | None
    """The chance of finishing that soon, by any route; None if it lies past the cut."""
    route: tuple[Any, ...]
    """A game's moves; or the states of a reader's own chain, from its start."""


def shortest_game(game: Game | Chain) -> ShortestGame | None:
    """The quickest way to finish, or None if there is no way at all."""
    solved = _under_way(game)
    turns, spins = lengths.shortest_route(solved)
    if not spins:
        return None
    if isinstance(game, Game):
        played = outcomes(game)
        route = [move for square, n in spins for move in game.moves(square, played[n])]
    else:
        reached = map(solved.moves.next_state.item, spins)
        route = [solved.states[number] for number in (solved.start, *reached)]
    pmf = distribution(game).pmf
    return ShortestGame(turns, float(pmf[turns]) if turns < len(pmf) else None, tuple(route))


def _with_an_end(game: Game | Chain) -> Chain:
    if not chain(game).finished.any():
        raise GameError(
            "This chain has no finished state, so it never ends and has no length. Ask it for "
            "sample_path(steps), first_passage(state), eigenvalues or stationary."
        )
    return _under_way(game)


def _under_way(game: Game | Chain) -> Chain:
    """The chain, for a question about its length."""
    solved = chain(game)
    if solved.finished[solved.start]:
        raise GameError(
            f"This chain starts in {shown(solved.states[solved.start])}, where it has already "
            "ended. Make it with another start."
        )
    return solved
