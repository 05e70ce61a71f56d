"""The student edition's form. It checks that answers hang together, never that they are right."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from ladders.errors import GameError
from ladders.formats import hand_in
from ladders.formats.hand_in import ROUNDING, STANDARD_ERRORS
from ladders.formats.text import text_of
from ladders.game.placement import broken_rules, is_of_another_board
from ladders.game.settings import Settings
from ladders.views.figure import Context, Download, Figure, action
from ladders.words import counted


class Remark(NamedTuple):
    is_good: bool
    sentence: str


@dataclass
class HandIn(Figure):
    title = "Your hand-in"

    work: dict[str, Any] = field(default_factory=dict)
    """The fields of a `hand_in.HandIn`. The page's script stores them, and keeps this in step."""
    opened: dict[str, Any] | None = None
    """Those of a file that was just opened, and `is_here`: whether it is for the same game."""

    def draw(self) -> Context:
        work = hand_in.HandIn(**self.work)
        return {
            "assigned": work.game if work.board else self.game,
            "on_problem_1": _remarks(_on_the_means, work) + _remarks(_on_the_lengths, work),
            "on_problem_2": _remarks(_on_the_placement, work),
            "outcome": self.announcement,
        }

    @action
    def check(self, work: dict[str, Any]) -> None:
        self.work = work

    @action
    def save(self, work: dict[str, Any]) -> None:
        self.work, given = work, hand_in.HandIn(**work)
        whole = replace(given, board=Settings(given.game).to_link())
        self.download = Download(hand_in.FILE_NAME, hand_in.hand_in_text(whole))
        blank = sum(not given.answer(name) for name in given.answers.keys() - {"code"})
        self.announcement = (
            f"{hand_in.FILE_NAME} holds your board, your answers and "
            f"{counted(len(given.programs), 'program')}."
        ) + f" You have left {counted(blank, 'answer')} blank." * bool(blank)

    @action
    def open(self, hexadecimal: str) -> None:
        work = hand_in.read_hand_in(text_of(bytes.fromhex(hexadecimal)))
        self.opened = asdict(work) | {"is_here": work.game == hand_in.HandIn(**self.work).game}


def _remarks(
    judge: Callable[[hand_in.HandIn], Iterator[Remark]], work: hand_in.HandIn
) -> list[Remark]:
    remarks: list[Remark] = []
    try:
        remarks.extend(judge(work))
    except GameError as error:
        remarks.append(Remark(False, str(error)))
    return remarks


def _on_the_means(work: hand_in.HandIn) -> Iterator[Remark]:
    names = "mean_by_solve", "mean_from_distribution", "mean_by_simulation", "standard_error"
    solved, summed, simulated, error = map(work.number, names)
    if solved is None:
        return
    if summed is not None:
        gap = abs(solved - summed)
        verdict = "agree" if gap <= ROUNDING else f"differ by {gap:,.3f} turns, and should agree"
        yield Remark(gap <= ROUNDING, f"Your two exact means {verdict}.")
    if error == 0:
        yield Remark(False, "A simulation's standard error is more than 0.")
    elif simulated is not None and error is not None:
        gap = abs(simulated - solved)
        agrees = gap <= STANDARD_ERRORS * error + ROUNDING
        verdict = "so they agree" if agrees else f"and should be within {STANDARD_ERRORS}"
        distance = f"{gap / error:,.1f} standard errors"
        yield Remark(agrees, f"Your simulation is {distance} from your solve, {verdict}.")


def _on_the_lengths(work: hand_in.HandIn) -> Iterator[Remark]:
    for name in ("shortest", "mode", "median"):
        if (work.number(name) or 0) % 1:
            yield Remark(False, f"{hand_in.NUMBERS[name].capitalize()} is a whole number of turns.")


def _on_the_placement(work: hand_in.HandIn) -> Iterator[Remark]:
    if work.answer("placement"):
        board = work.game.board
        jumps = tuple(hand_in.read_placement(work.answers["placement"], board).jumps)
        broken = broken_rules(jumps, board)
        if is_of_another_board(jumps, board):
            broken = ["These lengths belong to another board than yours."]
        yield from (Remark(False, sentence) for sentence in broken[:5])
        if not broken:
            yield Remark(True, f"It keeps all four rules: {', '.join(map(str, jumps))}.")
    work.number("claimed_mean")  # For its error, if it is no number.
