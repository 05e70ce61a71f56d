"""One token, played spin by spin."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from ladders.drawing.dial import Dial
from ladders.game.board import Jump
from ladders.game.rules import Move
from ladders.game.settings import Settings
from ladders.views.figure import Context, Figure, action
from ladders.words import counted

MOST_TURNS = 1_000
GAMES_SHOWN = 8


@dataclass
class Play(Figure):
    title = "One game"
    is_random = True
    pace = 420

    games: int = 0
    turns: int = 0
    spins: int = 0
    square: int | None = None
    """None before the first turn."""
    last_spins: list[int] = field(default_factory=list)
    last_square: int = 0
    lengths: list[int] = field(default_factory=list)

    @property
    def position(self) -> int:
        return self.game.board.start if self.square is None else self.square

    @property
    def over(self) -> bool:
        return self.position == self.game.board.size or self.turns >= MOST_TURNS

    def draw(self) -> Context:
        moves = self._last_turn()
        dial = Dial(self.game.spinner)
        return {
            "moves": moves,
            "story": self._story(),
            "dial": dial,
            "angle": 360 * self.spins + dial.angle(moves[-1].spin) if moves else 0,
            "taken": [move.landing for move in moves],
            "route": [square for move in moves for square in self._route(move)],
        }

    def follow(self, previous: Settings) -> None:
        if not self.settings.spins_like(previous):
            self.restart()
            self.games, self.lengths = 0, []

    @action
    def spin(self) -> None:
        self.running = False
        self._take_turn()
        self.announcement = self._story()

    @action
    def start(self) -> None:
        self.running = True
        self.tick()

    @action
    def tick(self) -> None:
        self._take_turn()
        if self.over:
            self.running, self.announcement = False, self._story()

    @action
    def restart(self) -> None:
        self.games += 1
        self.turns, self.square, self.last_spins = 0, None, []

    def _take_turn(self) -> None:
        if self.over:
            self.restart()
        moves = self.game.turn(self.position, self._spins())
        self.last_square, self.last_spins = self.position, [move.spin for move in moves]
        self.square, self.turns, self.spins = moves[-1].end, self.turns + 1, self.spins + 1
        if self.square == self.game.board.size:
            self.lengths = [*self.lengths, self.turns][-GAMES_SHOWN:]

    def _spins(self) -> Iterator[int]:
        random = Random(f"{self.settings.seed} {self.games} {self.turns}")
        while True:
            yield from random.choices(self.game.spinner.faces, self.game.spinner.weights)

    def _last_turn(self) -> list[Move]:
        return self.game.turn(self.last_square, self.last_spins) if self.last_spins else []

    def _route(self, move: Move) -> list[int]:
        """The squares that a move walks over, before any jump."""
        goal = self.game.board.size
        if move.landing is None:
            return []
        ahead = range(move.start + 1, min(move.start + move.spin, goal) + 1)
        back = range(goal - 1, move.landing - 1, -1) if move.start + move.spin > goal else ()
        return [*ahead, *back]

    def _story(self) -> str:
        moves, goal = self._last_turn(), self.game.board.size
        if not moves:
            return f"You start {f'on {self.position}' if self.position else 'off the board'}."
        story = " ".join(map(_tell, moves[-2:]))
        if self.position == goal:
            return f"{story} Home in {counted(self.turns, 'turn')}!"
        if self.over:
            return f"Still not home after {MOST_TURNS:,} turns. Time to pack up."
        return story


def _tell(move: Move) -> str:
    if move.landing is None:
        return f"Spun {move.spin}{': too far' if move.spin else ''}. You stay on {move.start}."
    walk = f"Spun {move.spin}: from {move.start} to {move.landing}"
    if move.end == move.landing:
        return f"{walk}."
    way = {"ladder": "up the ladder", "chute": "down the chute"}[Jump(move.landing, move.end).kind]
    return f"{walk}, and {way} to {move.end}."
