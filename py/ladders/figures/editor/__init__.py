"""The board editor. A held jump is only previewed: the page's game changes when it is dropped."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NotRequired, TypedDict

from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.figures.editor.handles import Grip, grips_on, outlook
from ladders.figures.editor.wording import change, difference, named, square_sentences, verdict
from ladders.game.board import Board
from ladders.game.parameters import HOUSE_RULES, JUMPS, RULES, SIZE, START
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.figure import Context, Download, Figure, action

MOST_STEPS = 200
MOST_BYTES = 100_000
"""Ample for any board that the page can play. Reading a wrong file this long takes a moment."""
_BOARD = [each.name for each in (SIZE, START, JUMPS)]
_HOUSE_RULES = [each.name for each in HOUSE_RULES]
_GAME = [each.name for each in (JUMPS, *RULES)]

Step = dict[str, str]
"""The settings that take an edit back. Rules are among them only if the edit changed the rules."""


class Place(TypedDict):
    """Where a drag began: a square, and the fields of a Grip if a handle lay there."""

    square: int
    grip: NotRequired[list[Any]]


@dataclass
class Editor(Figure):
    title = "Your board"
    forgets = False
    files: ClassVar = {
        "save_json": "The game (JSON)",
        "save_r": "The jumps (R vectors)",
    }

    held: list[Any] | None = None
    """The fields of a Grip."""
    over: int | None = None
    """The square that the held jump is being shown on."""
    past: list[Step] = field(default_factory=list)
    future: list[Step] = field(default_factory=list)
    last_change: str = ""
    """What the last edit made here did to the mean, until the game changes some other way."""
    news: str = ""
    problem: str = ""
    offer: Step | None = None
    """The game that was read from a text or a file, until the reader takes it or leaves it."""
    reading: list[str] = field(default_factory=list)
    """That game in words, then any warnings."""
    unread: str = ""
    """Why a text or a file could not be read."""

    @property
    def grip(self) -> Grip | None:
        return Grip(*self.held) if self.held else None

    @property
    def offered(self) -> Game | None:
        return self.settings.changed(self.offer).game if self.offer else None

    @property
    def rules(self) -> str:
        return f"not yet played: {describe(self.offered)}" if self.offered else super().rules

    def draw(self) -> Context:
        game = self.offered or self.game
        board, grip, mean = game.board, self.grip, chain(game).mean
        view, jump = outlook(game, grip) if grip else None, grip and grip.jump
        if view and grip and self.over is not None and not math.isnan(view.means[self.over]):
            board, jump = grip.dropped(board, self.over), grip.moved(self.over)
            mean = view.means[self.over]
        is_preview = grip or self.offer
        return {
            "shown": board,
            "held": jump,
            "outlook": view,
            "mean": mean,
            "change": difference(mean, chain(self.game).mean) if is_preview else self.last_change,
            "ends": chain(game).ends,
            "explanation": "" if grip else chain(game).explanation,
            "sentences": view.sentences if view else square_sentences(board),
            "rules": HOUSE_RULES,
            "most_bytes": MOST_BYTES,
        }

    def follow(self, previous: Settings) -> None:
        """Undo can take back a house rule, and the replacement of a board that was edited here."""
        before, now = _step_to(previous, _HOUSE_RULES), _step_to(self.settings, _HOUSE_RULES)
        if previous.game != self.game:
            self._say("")
            self.last_change = ""
        if previous.game.board != self.game.board:
            self.held = self.over = None
            if self.past or self.future:
                self._record(previous)
        elif rules := {name: text for name, text in now.items() if text != before[name]}:
            self._push(before)
            self._amend_offer(rules)

    @action
    def grab(self, place: Place) -> None:
        """Take hold of the handle that was pressed, or else of what the square offers first."""
        square, handle = place["square"], place.get("grip")
        wanted = Grip(*handle) if handle else None
        grips = grips_on(self.game.board, wanted.square if wanted else square)
        self.held = None
        if wanted and wanted not in grips:
            self._refuse(f"The {named(wanted.jump)} has already moved. Try again.")
        elif grips:
            self._hold(wanted or grips[0])
        else:
            self._refuse(f"No jump can start on {square}, though one may end there.")

    @action
    def hold_by(self, part: str) -> None:
        if self.grip and self.grip.part != "new":
            self._hold(self.grip._replace(part=part))

    @action
    def hover(self, square: int | None) -> None:
        self.over = square if self.held and square in range(self.game.board.size + 1) else None

    @action
    def drop(self, square: int | None) -> None:
        """End a drag. A jump that cannot go there returns to where it was."""
        if self.grip and square in (None, self.grip.square):
            self.release()
        elif self.grip and square is not None:
            self._place(self.grip, square)
            self.held = self.over = None

    @action
    def tap(self, square: int) -> None:
        """Take hold, or put down. Tapping the same square again goes through all that it offers."""
        if not (grip := self.grip):
            self.grab({"square": square})
        elif square != grip.square:
            self._place(grip, square)
        else:
            grips = grips_on(self.game.board, square)
            later = grips[grips.index(grip) + 1 :] if grip in grips else grips
            if later:
                self._hold(later[0])
            else:
                self.release()

    @action
    def release(self) -> None:
        if self.held or self.offer:
            self.held = self.over = self.offer = None
            self._say("Nothing was changed.")

    @action
    def remove(self, square: int | None = None) -> None:
        """Remove the held jump, or else one that touches `square`."""
        board = self.game.board
        grips = [self.grip] if self.grip else [] if square is None else grips_on(board, square)
        if grips and grips[0].part != "new":
            self._edit(board.removing(grips[0].start), f"Removed the {named(grips[0].jump)}.")
        else:
            self.release()

    @action
    def clear(self) -> None:
        self._edit(self.game.board.with_jumps([]), "Removed every jump.")

    @action
    def undo(self) -> None:
        self._step(self.past, self.future, "Undone.")

    @action
    def redo(self) -> None:
        self._step(self.future, self.past, "Redone.")

    @action
    def read(self, source: dict[str, str]) -> None:
        """Show the board in a "text", or in a file's bytes, which arrive as "hex"."""
        from ladders.formats.boards import read_board

        self.held = self.over = self.offer = None
        self.unread = ""
        try:
            data = source["text"] if "text" in source else bytes.fromhex(source["hex"])
            reading = read_board(data, default=self.game)
            self.offer = _step_to(self.settings.playing(reading.game), _GAME)
        except GameError as refusal:
            self.unread = self.announcement = f"{refusal} Your board has not changed."
            return
        self.reading = [reading.summary, *reading.warnings]
        self.announcement = " ".join([*self.reading, "Play this board, or keep yours."])

    @action
    def accept(self) -> None:
        if self.offered:
            self._play(self.offered, "Playing the board that was read.")

    @action
    def save_json(self) -> None:
        from ladders.formats.boards import board_json

        self.download = Download("board.json", board_json(self.game))

    @action
    def save_r(self) -> None:
        from ladders.formats.boards import board_r

        self.download = Download("board.R", board_r(self.game))

    def _hold(self, grip: Grip) -> None:
        self.held, self.over = list(grip), None
        self._say(
            f"Holding {grip}. Choose a square for {'its end' if grip.part == 'new' else 'it'}."
        )

    def _place(self, grip: Grip, square: int) -> None:
        jump = named(grip.moved(square))
        news = f"Added a {jump}." if grip.part == "new" else f"It is now a {jump}."
        try:
            self._edit(grip.dropped(self.game.board, square), news)
        except GameError as refusal:
            self._refuse(f"Not on {square}. {refusal}")

    def _amend_offer(self, rules: Step) -> None:
        """House rules that are set while a board waits are played with it."""
        if self.offer:
            from ladders.formats.boards.reading import Reading

            try:
                amended = self.settings.changed(self.offer).changed(rules)
            except GameError as refusal:
                self.reading.append(f"That house rule will not be played on this board. {refusal}")
            else:
                self.offer = _step_to(amended, _GAME)
                self.reading[0] = Reading(amended.game).summary

    def _edit(self, board: Board, news: str) -> None:
        self._play(self.game.replace(board=board), news)

    def _play(self, game: Game, news: str) -> None:
        previous, self.settings = self.settings, self.settings.playing(game)
        if game != previous.game:
            self._record(previous)
        self._report(news, chain(previous.game).mean)

    def _record(self, previous: Settings) -> None:
        same_rules = previous.game.replace(board=self.game.board) == self.game
        self._push(_step_to(previous, _BOARD if same_rules else _GAME))

    def _push(self, step: Step) -> None:
        self.past, self.future = [*self.past, step][-MOST_STEPS:], []
        self.held = self.over = None

    def _step(self, source: list[Step], other: list[Step], news: str) -> None:
        if self.held or self.offer:
            self.release()
        elif source:
            before, step = chain(self.game).mean, source.pop()
            other.append(_step_to(self.settings, step))
            self.settings = self.settings.changed(step)
            self._report(news, before)

    def _report(self, news: str, before: float) -> None:
        mean = chain(self.game).mean
        self.offer, self.last_change = None, difference(mean, before)
        self._say(news)
        self.announcement += f" {verdict(mean, change(mean, before))}"

    def _say(self, news: str) -> None:
        self.news, self.problem, self.announcement = news, "", news

    def _refuse(self, problem: str) -> None:
        self.news, self.problem, self.announcement = "", problem, problem


def _step_to(settings: Settings, names: Iterable[str]) -> Step:
    values = settings.spelled_out()
    return {name: values[name] for name in names}
