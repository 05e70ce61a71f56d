"""The values that prose may name. Each is computed when a passage first asks for it."""

import math
from collections.abc import Callable
from functools import wraps

from markupsafe import Markup

from ladders.analysis.answers import distribution, race, shortest_game, spectrum
from ladders.analysis.chain import chain
from ladders.analysis.cut_sum import cut_sum
from ladders.analysis.spinners import best_spinner, sweep
from ladders.analysis.worth import jump_worths
from ladders.drawing.numbers import number, percent, whole
from ladders.game.board import Jump
from ladders.game.rules import Game
from ladders.game.settings import Settings

Format = Callable[[float], str]


class Value(float):
    """A number that a template can compare, and that prints as the page writes it."""

    markup: Markup

    def __html__(self) -> Markup:
        return self.markup


def fact(written: Format) -> Callable[[Callable[["Facts"], float | None]], property]:
    """Make a method a property that gives a Value, or None where there is no such number."""

    def decorate(compute: Callable[["Facts"], float | None]) -> property:
        @wraps(compute)
        def get(facts: "Facts") -> Value | None:
            result = compute(facts)
            if result is None:
                return None
            value = Value(result)
            value.markup = facts.marked(compute.__name__, written(result))
            return value

        return property(get)

    return decorate


class Facts:
    """The page's game, in numbers. Their names are public: course chapters use them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @classmethod
    def names(cls) -> set[str]:
        return {name for name, member in vars(Facts).items() if isinstance(member, property)}

    def marked(self, name: str, text: str) -> Markup:
        return Markup('<span data-value="%s">%s</span>') % (name.replace("_", "-"), text)

    @property
    def game(self) -> Game:
        return self._settings.game

    @property
    def players(self) -> int:
        return self._settings.players

    @property
    def ends(self) -> bool:
        return chain(self.game).ends

    @property
    def explanation(self) -> str:
        return chain(self.game).explanation

    @fact(percent)
    def finish_probability(self) -> float:
        return chain(self.game).finish_probability

    @fact(number)
    def mean(self) -> float:
        return chain(self.game).mean

    @fact(number)
    def transient_turns(self) -> float | None:
        """The sum of the start's row of N: the mean turns until the finish or a trap."""
        solved = chain(self.game)
        return solved.visits[solved.transient].sum() if solved.transient[solved.start] else None

    @fact(number)
    def standard_deviation(self) -> float:
        return chain(self.game).standard_deviation

    @fact(whole)
    def shortest(self) -> int | None:
        quickest = shortest_game(self.game)
        return quickest.turns if quickest else None

    @fact(whole)
    def mode(self) -> int | None:
        return distribution(self.game).mode

    @fact(whole)
    def median(self) -> int | None:
        return distribution(self.game).median

    @fact(whole)
    def percentile_99(self) -> int | None:
        return distribution(self.game).quantile(0.99)

    @fact(number)
    def mean_rounds(self) -> float:
        return race(self.game, self.players).mean_rounds

    @fact(number)
    def mean_turns(self) -> float:
        return race(self.game, self.players).mean_turns

    @fact(lambda chance: percent(chance, 2))
    def first_seat_wins(self) -> float:
        return race(self.game, self.players).win_probability[0]

    @fact(lambda chance: percent(chance, 2))
    def last_seat_wins(self) -> float:
        return race(self.game, self.players).win_probability[-1]

    @fact(whole)
    def best_spinner(self) -> int | None:
        return best_spinner(self.game)

    @fact(number)
    def best_spinner_mean(self) -> float:
        best = best_spinner(self.game)
        return float(sweep(self.game, best)[best]) if best else math.inf

    @fact(lambda size: number(size, 4))
    def largest_eigenvalue(self) -> float:
        return float(abs(spectrum(self.game).eigenvalues).max(initial=0))

    @property
    def helpful_chutes(self) -> list[Jump]:
        """The chutes whose removal would make the game longer."""
        least = 1e-9 * min(chain(self.game).mean, 1e12)  # Anything smaller is rounding.
        worths = jump_worths(self.game)
        return [each.jump for each in worths if each.jump.kind == "chute" and each.effect < -least]


class FixedFacts(Facts):
    """The facts of one named game, which stay the same whatever the page plays."""

    def marked(self, name: str, text: str) -> Markup:
        return Markup.escape(text)

    def without(self, *jumps: Jump | int) -> "FixedFacts":
        """The game less these jumps, each given whole or by its start."""
        starts = {jump.start if isinstance(jump, Jump) else jump for jump in jumps}
        return self._with_jumps([j for j in self.game.board.jumps if j.start not in starts])

    def adding(self, start: int, end: int) -> "FixedFacts":
        return self._with_jumps([*self.game.board.jumps, Jump(start, end)])

    def cut_sum(self, turns: int) -> float:
        return cut_sum(self.game, turns)

    def turns_left(self, square: int) -> float:
        return float(chain(self.game).turns_left[square])

    def rounds(self, players: int) -> float:
        return race(self.game, players).mean_rounds

    def uses(self, start: int) -> float:
        """How often a game takes the jump from `start`, on average."""
        return float(chain(self.game).landings[start])

    def _with_jumps(self, jumps: list[Jump]) -> "FixedFacts":
        return FixedFacts(self._settings.playing(self.game.replace(jumps=jumps)))


def of(board: str | Game, **settings: object) -> FixedFacts:
    """The values of one game, or of a preset with a link's settings."""
    query = {key: str(value) for key, value in settings.items()}
    if isinstance(board, Game):
        return FixedFacts(Settings(board).changed(query) if query else Settings(board))
    return FixedFacts(Settings.from_query({"board": board} | query))
