"""Judges one student's work against the game that was set."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.formats.findings import Findings
from ladders.formats.hand_in import NUMBERS, ROUNDING, STANDARD_ERRORS, HandIn, read_placement
from ladders.game.board import Jump
from ladders.game.parameters import RULES, read_rules
from ladders.game.placement import broken_rules, is_of_another_board
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.homework import key
from ladders.homework.submission import Submission
from ladders.words import listed

FEWEST_GAMES = 1_000
"""A standard error that so few games would give is too large to be believed."""
PROBLEM_1 = [name for name in NUMBERS if name != "claimed_mean"]


@dataclass(frozen=True)
class Verdict:
    jumps: tuple[Jump, ...] = ()
    broken: tuple[str, ...] = ()
    """A sentence for each rule that the placement breaks."""
    mean: float | None = None
    """The score: the mean number of turns. None if a rule is broken."""
    warnings: tuple[str, ...] = ()
    is_of_another_board: bool = False


class Answers(NamedTuple):
    result: Literal["right", "wrong", "incomplete"]
    sentence: str


def mark(placement: str | bytes, assigned: Game, shared_ends: bool = False) -> Verdict:
    """Judge a placement of the assigned game's jumps, under that game's rules."""
    found = read_placement(placement, assigned.board)
    _warn_of_other_rules(found, assigned)
    jumps = tuple(found.jumps)
    broken, mean = broken_rules(jumps, assigned.board, shared_ends), None
    if not broken:
        solved = chain(assigned.replace(jumps=jumps))
        broken, mean = ([], solved.mean) if solved.ends else ([solved.explanation], None)
    is_other = is_of_another_board(jumps, assigned.board)
    return Verdict(jumps, tuple(broken), mean, found.sentences(), is_other)


def mark_file(file: Submission, assigned: Game, shared_ends: bool = False) -> Verdict:
    """Judge the placement in a file. In our hand-in, one that cannot be read is only invalid."""
    if file.fault:
        raise GameError(file.fault)
    if not file.game:
        return mark(file.placement, assigned, shared_ends)
    if file.game.board != assigned.board:
        other = f"The work is on another board than the one set: {describe(file.game)}."
        return Verdict(broken=(other,), is_of_another_board=True)
    if not file.placement.strip():
        return Verdict(broken=("There is no placement.",))
    try:
        verdict = mark(file.placement, assigned, shared_ends)
    except GameError as error:
        return Verdict(broken=(f"The placement cannot be read. {error}",))
    if file.game == assigned:
        return verdict
    other = f"The work has other rules: {describe(file.game)}."
    return replace(verdict, warnings=(other, *verdict.warnings))


def mark_problem_1(work: HandIn, assigned: Game) -> Answers:
    """Whether the means, the shortest game, the mode and the median are those of this game."""
    if wrong := list(_mistakes(work, assigned)):
        return Answers("wrong", f"In Problem 1, {listed(wrong)}.")
    blank = [NUMBERS[name] for name in PROBLEM_1 if not work.answer(name)]
    if len(blank) == len(PROBLEM_1):
        return Answers("incomplete", "Problem 1 has no answers.")
    if blank:
        return Answers("incomplete", f"Problem 1 lacks {listed(blank)}.")
    return Answers("right", "Problem 1 is right.")


def _mistakes(work: HandIn, assigned: Game) -> Iterator[str]:
    given: dict[str, float] = {}
    for name in PROBLEM_1:
        try:
            if (number := work.number(name)) is not None:
                given[name] = number
        except GameError:
            yield f"{NUMBERS[name]} is not one number"
    solved, truth = chain(assigned), key.answers(assigned)
    for name in ("mean_by_solve", "mean_from_distribution"):
        if name in given and abs(given[name] - solved.mean) > ROUNDING:
            yield f"{NUMBERS[name]} should be {solved.mean:,.2f}"
    if (error := given.get("standard_error")) is not None:
        gap = abs(given.get("mean_by_simulation", solved.mean) - solved.mean)
        if error > solved.standard_deviation / math.sqrt(FEWEST_GAMES):
            usual = solved.standard_deviation / 100
            yield f"the standard error is too large (10,000 games give about {usual:,.2f})"
        elif gap > STANDARD_ERRORS * error + ROUNDING:
            yield f"the simulation is over {STANDARD_ERRORS} standard errors from the true mean"
    for name in ("shortest", "mode", "median"):
        if name in given and given[name] != truth[name]:
            yield f"{NUMBERS[name]} should be {truth[name]}"


def _warn_of_other_rules(found: Findings, assigned: Game) -> None:
    for rule in RULES:
        written = found.settings.get(rule.name)
        if written and not _plays(assigned, rule.name, written.text):
            instead = f"The assignment's is {str(rule.of(assigned)).lower()}."
            found.warn(written.line, f"The file's {rule.name} was ignored. {instead}")


def _plays(game: Game, rule: str, text: str) -> bool:
    """Whether the game already has this value of a rule, however it is spelled."""
    try:
        return game.replace(**read_rules({rule: text})) == game
    except GameError:
        return False
