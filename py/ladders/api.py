"""The whole public API, which `import ladders` offers."""

from contextlib import suppress

from ladders import notebook as _notebook  # noqa: F401
from ladders.errors import GameError as GameError
from ladders.formats.boards import board_json as board_json
from ladders.formats.boards import board_r as board_r
from ladders.formats.boards import matrix_csv as matrix_csv
from ladders.formats.boards import read_board as read_board
from ladders.game.board import Board as Board
from ladders.game.board import Jump as Jump
from ladders.game.presets import preset as preset
from ladders.game.rules import Game as Game
from ladders.game.spinner import Spinner as Spinner
from ladders.game.transitions import transition_matrix as transition_matrix

with suppress(ModuleNotFoundError):  # The student edition has no answers.
    from ladders.analysis.answers import distribution as distribution
    from ladders.analysis.answers import exact_mean as exact_mean
    from ladders.analysis.answers import race as race
    from ladders.analysis.answers import shortest_game as shortest_game
    from ladders.analysis.answers import simulate as simulate
    from ladders.analysis.answers import spectrum as spectrum
    from ladders.analysis.answers import who_is_ahead as who_is_ahead
    from ladders.analysis.chain import chain as chain
    from ladders.analysis.report import analyze as analyze
    from ladders.analysis.spinners import best_spinner as best_spinner
    from ladders.analysis.spinners import sweep as sweep
    from ladders.analysis.tables import distribution_csv as distribution_csv
    from ladders.analysis.worth import jump_worths as jump_worths
    from ladders.analysis.worth import new_jump_means as new_jump_means
    from ladders.formats.chains import read_chain as read_chain
    from ladders.markov.chain import Chain as Chain
    from ladders.markov.custom import custom_chain as custom_chain
    from ladders.markov.fitting import fit_chain as fit_chain
    from ladders.markov.matrix import matrix_chain as matrix_chain
    from ladders.markov.metropolis import metropolis_chain as metropolis_chain
    from ladders.prose.models import parameter as parameter
    from ladders.search.result import find_board as find_board

del suppress
