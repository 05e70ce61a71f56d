"""A token for each player, taking turns until one is home."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

import numpy as np

from ladders.drawing.dial import Dial
from ladders.drawing.layout import CELL, Layout, Point
from ladders.game.board import Jump
from ladders.game.presets import describe
from ladders.game.rules import Game, Move
from ladders.game.settings import Settings
from ladders.game.transitions import transition_matrix
from ladders.page.figure import Context, Figure, action
from ladders.words import counted

MOST_ROUNDS = 1_000
GAMES_SHOWN = 6
TICKS_A_ROUND = 4
"""At most: a crowd takes several turns to a tick."""
MOVES_TOLD = 3


@dataclass
class Play(Figure):
    title = "One game"
    pace = 380

    games: int = 0
    turns: int = 0
    """Of all the players together, in this game."""
    needle_turns: int = 0
    """Never reset, so that the needle only ever turns clockwise."""
    squares: list[int] = field(default_factory=list)
    """Where each player stands; empty before the first turn."""
    last_spins: list[int] = field(default_factory=list)
    last_square: int = 0
    lengths: list[int] = field(default_factory=list)
    """The rounds that each finished game took."""

    @property
    def players(self) -> int:
        return self.settings.players

    @property
    def positions(self) -> list[int]:
        return self.squares or [self.game.board.start] * self.players

    @property
    def rounds(self) -> int:
        """Those begun."""
        return -(-self.turns // self.players)

    @property
    def last_seat(self) -> int:
        """Who moved last, counting from 0."""
        return (self.turns - 1) % self.players

    @property
    def is_won(self) -> bool:
        return self.game.board.size in self.positions

    @property
    def is_hopeless(self) -> bool:
        return dead_ends(self.game).issuperset(self.positions)

    @property
    def is_over(self) -> bool:
        # Where the start itself is a dead end, the reader may still watch the tokens go round.
        trapped = self.is_hopeless and self.game.board.start not in dead_ends(self.game)
        return self.is_won or trapped or self.turns >= MOST_ROUNDS * self.players

    @property
    def rules(self) -> str:
        players = counted(self.players, "player")
        return f"{describe(self.game)}, {players}, seed {self.settings.seed}"

    def draw(self) -> Context:
        moves = self._last_turn()
        dial = Dial(self.game.spinner)
        return {
            "moves": moves,
            "story": self._story(),
            "dial": dial,
            "angle": 360 * self.needle_turns + (dial.angle(moves[-1].spin) if moves else 0),
            "taken": [move.landing for move in moves if move.landing not in (None, move.end)],
            "route": [square for move in moves for square in self._route(move)],
            "tokens": _token_places(Layout(self.game.board.size), self.positions),
            "dead_ends": dead_ends(self.game),
        }

    def follow(self, previous: Settings) -> None:
        if not self.settings.spins_like(previous) or self.players != previous.players:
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
        for _ in range(0, self.players, TICKS_A_ROUND):
            self._take_turn()
            if self.is_over:
                self.running, self.announcement = False, self._story()
                return

    @action
    def restart(self) -> None:
        self.games += 1
        self.turns, self.squares, self.last_spins = 0, [], []

    def _take_turn(self) -> None:
        if self.is_over:
            self.restart()
        seat, self.squares = self.turns % self.players, self.positions
        moves = self.game.turn(self.squares[seat], self._spins())
        self.last_square, self.last_spins = self.squares[seat], [move.spin for move in moves]
        self.squares[seat] = moves[-1].end
        self.turns += 1
        self.needle_turns += 1
        if self.is_won:
            self.lengths = [*self.lengths, self.rounds][-GAMES_SHOWN:]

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
        """The last turn in words, and what it has decided."""
        moves, start = self._last_turn(), self.game.board.start
        who = f"Player {self.last_seat + 1}" if self.players > 1 else "You"
        if moves:
            told = " Then ".join(tell(self.game, move) for move in moves[-MOVES_TOLD:])
            untold = len(moves) - MOVES_TOLD
            earlier = f"spun {counted(untold, 'time')}, then " if untold > 0 else ""
            story = f"{who} {earlier}{told}"
        else:
            story = f"Play starts {f'on {start}' if start else 'off the board'}."
        return f"{story} {self._outcome(who)}".strip()

    def _outcome(self, who: str) -> str:
        goal, alone = self.game.board.size, self.players == 1
        if self.is_won:
            home = f"Home in {counted(self.rounds, 'turn')}!"
            return home if alone else f"{who} wins, in round {self.rounds:,}!"
        if self.is_hopeless:
            stuck = "You are" if alone else "Everyone is"
            return f"{stuck} stuck for good: no spins can reach {goal}. This game never ends."
        if self.is_over:
            return f"Nobody is home after {MOST_ROUNDS:,} turns each. Time to pack up."
        if self.positions[self.last_seat] in dead_ends(self.game):
            return f"{who} is stuck for good: no spins can reach {goal} from there."
        return ""


def tell(game: Game, move: Move) -> str:
    """One spin in words, to follow the name of whoever made it."""
    goal = game.board.size
    too_far = move.start + move.spin > goal
    if move.is_foul:
        penalty = "no move from" if move.end == move.start else f"from {move.start} to"
        return f"spun a third {move.spin} in a row, a foul: {penalty} {move.end}."
    if game.is_waiting(move.start, move.spin):
        return f"spun {move.spin}, which is not the spin that is needed to start."
    if move.landing is None:
        return f"spun {move.spin}{': too far' if too_far else ''}, so no move from {move.start}."
    bounce = f"{goal}, back to " if too_far and move.landing != goal else ""
    walk = f"spun {move.spin}: from {move.start} to {bounce}{move.landing}"
    if move.end == move.landing:
        return f"{walk}."
    way = {"ladder": "up the ladder", "chute": "down the chute"}[Jump(move.landing, move.end).kind]
    return f"{walk}, and {way} to {move.end}."


@lru_cache(maxsize=2)
def dead_ends(game: Game) -> frozenset[int]:
    """The squares from which no run of turns leads home, by a search backwards from the goal.

    The student edition has this figure, and none of the analysis that could say the same.
    """
    leads = transition_matrix(game) > 0
    dead = np.arange(len(leads)) != game.board.size
    found = ~dead
    while found.any():
        found = dead & leads[:, found].any(axis=1)
        dead &= ~found
    return frozenset(np.flatnonzero(dead).tolist())


def _token_places(layout: Layout, squares: list[int]) -> list[Point]:
    """Tokens that share a square fan out across it, or along the empty row beside square 0."""
    crowds, placed = Counter(squares), Counter[int]()
    places = []
    for square in squares:
        (x, y), gaps = layout.spot(square), max(crowds[square] - 1, 1)
        if square == 0:
            x += placed[square] * min(0.7 * CELL, (layout.width - CELL) / gaps)
        elif crowds[square] > 1:
            x += (placed[square] / gaps - 0.6) * CELL / 2
        placed[square] += 1
        places.append(Point(round(x, 1), y))
    return places
