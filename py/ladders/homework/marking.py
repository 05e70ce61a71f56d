"""Judges one student's work against the game that was set."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ladders.analysis.chain import chain
from ladders.errors import GameError, quoted
from ladders.formats.boards.findings import Findings
from ladders.formats.hand_in import read_placement
from ladders.formats.numbers import nearest_reading, one_number
from ladders.game.board import Jump
from ladders.game.parameters import RULES, read_rules
from ladders.game.placement import broken_rules, is_of_another_board
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.homework.submission import Submission
from ladders.questions.judging import Judgement, Outcome, judge_answer, judge_placement
from ladders.questions.key import built_in
from ladders.questions.question import Question

MOST_RULES_NAMED = 3
ROUNDING = 0.0101
"""How far a claimed mean may be off."""
ANOTHER_BOARD = "The lengths belong to another board than the one set."


@dataclass(frozen=True)
class Verdict:
    jumps: tuple[Jump, ...] = ()
    broken: tuple[str, ...] = ()
    """A sentence for each rule that the placement breaks."""
    mean: float | None = None
    """The score: the mean number of turns. None if a rule is broken."""
    warnings: tuple[str, ...] = ()
    is_of_another_board: bool = False


class Result(NamedTuple):
    """How one question went."""

    question: Question
    outcome: Outcome
    earned: float
    possible: float
    """The most that marking can give, which for text is nothing."""
    typed: str
    sentence: str
    """For the student. Empty where there is nothing to add to the outcome."""


@dataclass(frozen=True)
class Marks:
    results: tuple[Result, ...]
    verdict: Verdict
    """On the placement. Where none is asked for, only on the work's board and rules."""
    claimed_mean: float | None
    problem_1: str
    """Right, wrong or incomplete. Empty for a bare placement, or if Problem 1 was not set."""

    @property
    def points(self) -> float:
        return round(sum(result.earned for result in self.results), 2)

    @property
    def possible(self) -> float:
        return sum(result.possible for result in self.results)

    @property
    def feedback(self) -> str:
        """The points, and a sentence on each question that needs one."""
        total = f"{self.points:g} of {self.possible:g} points."
        if self.verdict.is_of_another_board and not self.points:
            return f"{total} {ANOTHER_BOARD}"
        said = [f"{r.question.label}: {r.sentence}" for r in self.results if r.sentence]
        if blank := [result.question.label for result in self.results if not result.typed]:
            said.append(f"Left blank: {', '.join(blank)}.")
        return " ".join([total, *said, *self.verdict.warnings])


def mark_work(
    file: Submission, assigned: Game, questions: Iterable[Question], shared_ends: bool = False
) -> Marks:
    """Each question's result. It raises a GameError if the file cannot be read at all."""
    asked = {question.name: question for question in questions}
    verdict = mark_file(file, assigned, shared_ends, needs_placement="placement" in asked)
    verdict = replace(verdict, warnings=(*verdict.warnings, *on_unasked(file, asked.values())))
    claim, on_the_claim = _claim(file.work.answer("claimed_mean"), verdict.mean)
    results = {}
    for name, question in asked.items():
        typed = file.work.answer(name)
        if question.kind == "placement" and not file.game:
            typed = ", ".join(map(str, verdict.jumps))
        if not typed:
            judged = Judgement("blank")
        elif file.game and file.game.board != assigned.board:
            judged = Judgement("wrong", ANOTHER_BOARD)
        elif question.kind != "placement":
            judged = judge_answer(question, file.work, Settings(assigned, question.players))
        elif verdict.mean is None:
            broken = " ".join(verdict.broken[:MOST_RULES_NAMED])
            judged = Judgement("wrong", ANOTHER_BOARD if verdict.is_of_another_board else broken)
        else:
            judged = judge_placement(question, verdict.mean, chain(assigned).mean)
            judged = judged._replace(sentence=judged.sentence + on_the_claim)
        if question.kind == "simulation" and (error := file.work.answer(question.error)):
            typed += f" (standard error {error})"
        possible = 0 if question.kind == "text" else question.points
        earned = round(judged.earned, 2)
        results[name] = Result(question, judged.outcome, earned, possible, typed, judged.sentence)
    return Marks(tuple(results.values()), verdict, claim, _problem_1(results) if file.game else "")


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


def mark_file(
    file: Submission, assigned: Game, shared_ends: bool = False, needs_placement: bool = True
) -> Verdict:
    """Judge the placement in a file. In our hand-in, one that cannot be read is only invalid."""
    if file.fault:
        raise GameError(file.fault)
    if not file.game:
        if not needs_placement:
            raise GameError("It is not a hand-in, and no placement was asked for.")
        return mark(file.placement, assigned, shared_ends)
    if file.game.board != assigned.board:
        other = f"The work is on another board than the one set: {describe(file.game)}."
        return Verdict(broken=(other,), is_of_another_board=True)
    verdict = _mark_field(file.placement, assigned, shared_ends) if needs_placement else Verdict()
    if file.game == assigned:
        return verdict
    other = f"The work has other rules: {describe(file.game)}."
    return replace(verdict, warnings=(other, *verdict.warnings))


def _mark_field(placement: str | bytes, assigned: Game, shared_ends: bool) -> Verdict:
    if not placement.strip():
        return Verdict(broken=("There is no placement.",))
    try:
        return mark(placement, assigned, shared_ends)
    except GameError as error:
        return Verdict(broken=(f"The placement cannot be read. {error}",))


def on_unasked(file: Submission, questions: Iterable[Question]) -> Iterator[str]:
    """Answers to other questions are a sign that the course's file was not given."""
    keys = {"code", *(key for question in questions for key in question.keys)}
    if others := [key for key in file.work.answers if key not in keys and file.work.answer(key)]:
        named = quoted(others[0]) + f" and {len(others) - 1} more" * (len(others) > 1)
        yield f"It also answers {named}, which the course's file, if one was given, does not ask."


def _claim(typed: str, mean: float | None) -> tuple[float | None, str]:
    """The mean that a student gave for their placement, and what to add if it is not the mean."""
    if not typed:
        return None, ""
    try:
        claim = one_number(typed) if mean is None else nearest_reading(typed, mean)
    except GameError as error:
        return None, f" As for its claimed mean, {error}"
    if not math.isfinite(claim):
        return None, " Its mean is not infinite, as claimed."
    is_off = mean is not None and abs(claim - mean) > ROUNDING
    return claim, f" Its mean is not the {claim:,.2f} claimed." * is_off


def _problem_1(results: Mapping[str, Result]) -> str:
    names = built_in(["length"]).keys()
    if not names <= results.keys():
        return ""
    outcomes = {results[name].outcome for name in names}
    return "wrong" if "wrong" in outcomes else "right" if outcomes == {"right"} else "incomplete"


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
