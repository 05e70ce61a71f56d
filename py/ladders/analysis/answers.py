"""The mathematics of chains, asked of a game."""

from ladders.markov.lengths import distribution as distribution
from ladders.markov.lengths import shortest_game as shortest_game
from ladders.markov.races import race as race
from ladders.markov.races import who_is_ahead as who_is_ahead
from ladders.markov.simulation import play_on as play_on
from ladders.markov.simulation import simulate as simulate
from ladders.markov.spectrum import spectrum as spectrum
