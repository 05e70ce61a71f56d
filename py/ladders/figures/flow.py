"""Where a crowd of players is after n turns: the start's row of Pⁿ, painted on the board."""

from dataclasses import dataclass
from functools import lru_cache

from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.numbers import compact_percent, percent, scientific
from ladders.drawing.shading import BANDS, Shading, shade
from ladders.figures.shared.bins import horizon
from ladders.game.rules import Game
from ladders.game.transitions import BySquare
from ladders.page.figure import Context, Figure, action, view
from ladders.words import counted

FAINTEST = 0.001
"""Any share under this gets the palest shade. From one shade to the next, the share doubles."""
SNAPSHOTS = 1, 3, 10, 30, 50, 80
STEPPED_TURNS = 150
"""A later turn is reached sooner by powers of the matrix."""
LAST_TURN = 10**15


def _open_end(end: float) -> str:
    """The key's words for the two end shades, which hold everything beyond them too."""
    if end < FAINTEST:
        return f"under {compact_percent(2 * end)}"
    return f"{compact_percent(end / 2)} or more"


SCALE = Axis("", FAINTEST / 2, FAINTEST / 2 * 2**BANDS, _open_end, log=True)


@dataclass
class Flow(Figure):
    title = "The crowd"
    pace = 160

    turn: int = view(10, "The turn", within=(0, LAST_TURN))

    @property
    def view_in_words(self) -> str:
        return f"after {counted(self.turn, 'turn')}"

    def draw(self) -> Context:
        solved, crowd = chain(self.game), _crowd(self.game, self.turn)
        shares = list(map(_share, crowd.tolist()))
        return {
            "solved": solved,
            "last_turn": _last_turn(self.game),
            "shading": shade(crowd, SCALE),
            "shares": shares,
            "readout": [
                f"On {square}: {share} of the crowd." for square, share in enumerate(shares)
            ],
            "busiest": int(crowd[:-1].round(12).argmax()) if crowd[:-1].any() else None,
            "playing": crowd[solved.transient].sum(),
            "trapped": crowd[solved.trapping].sum(),
            "finished": crowd[-1],
            "snapshots": _snapshots(self.game),
        }

    @action
    def start(self) -> None:
        """The first press plays from the very start, and so does one at the end."""
        if self.turn == Flow.turn or self.turn >= _last_turn(self.game):
            self.turn = 0
        self.running = True

    @action
    def pause(self) -> None:
        self.running = False
        finished = percent(_crowd(self.game, self.turn)[-1])
        self.announcement = f"After {counted(self.turn, 'turn')}, {finished} have finished."

    @action
    def tick(self) -> None:
        """Turn by turn at first, and then in growing strides, so that even a long game ends."""
        last = _last_turn(self.game)
        self.turn = min(self.turn + max(1, self.turn // 20), last)
        if self.turn == last:
            self.pause()


def _crowd(game: Game, turn: int) -> BySquare:
    solved = chain(game)
    if turn <= STEPPED_TURNS:
        return solved.after(turn)
    return solved.dense.advance(solved.point_mass(solved.start), turn)


def _last_turn(game: Game) -> int:
    """The slider's end, by when nearly all who will finish have."""
    can_finish = chain(game).finish_probability > 0
    return min(horizon(game, 0.99) if can_finish else 100, LAST_TURN)


@lru_cache(maxsize=2)
def _snapshots(game: Game) -> dict[int, Shading]:
    """The crowd at a few turns, for a reader who does not press Play."""
    return {turn: shade(_crowd(game, turn), SCALE) for turn in SNAPSHOTS}


def _share(chance: float) -> str:
    return scientific(100 * chance, 1) + "%" if 0 < chance < 1e-4 else percent(chance, 2)
