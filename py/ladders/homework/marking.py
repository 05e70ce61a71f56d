"""Judges one student's work against the game that was set."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.formats.boards.findings import Findings
from ladders.formats.hand_in import read_placement
from ladders.formats.numbers import nearest_reading, one_number
from ladders.game.board import Jump
from ladders.game.parameters import RULES, read_rules
from ladders.game.placement import broken_rules, is_of_another_board
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.homework.assignment import Homework
from ladders.homework.submission import Submission
from ladders.prose.models import in_words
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
    """On the placement, or on work that gets no mark."""
    claimed_mean: float | None
    problem_1: str
    """Right, wrong or incomplete. Empty for a bare placement, or if Problem 1 was not set."""
    withheld: str = ""
    """Why it gets no mark. The results are then those on the game that the work names, if any."""
    numbers: tuple[str, ...] = ()
    """Each problem's, in words."""

    @property
    def points(self) -> float:
        return round(sum(result.earned for result in self.results), 2)

    @property
    def by_hand(self) -> float:
        """The points that wait for a person."""
        return sum(r.question.points for r in self.results if r.outcome == "unmarked")

    def feedback(self, scale: float = 1) -> str:
        """The points times `scale`, and a sentence on each question that needs one."""
        total = sum(result.question.points for result in self.results)
        earned, full, left = (
            f"{round(n * scale, 2):g}" for n in (self.points, total, self.by_hand)
        )
        points = f"{earned} of {full} points" + f", with {left} left to give by hand" * (
            left != "0"
        )
        if self.withheld:
            offer = f" As it was asked, it earns {points}, which you may enter." * bool(
                self.results
            )
            return f"No mark was written. {self.withheld}{offer}"
        said = [f"{r.question.label}: {r.sentence}" for r in self.results if r.sentence]
        if blank := [result.question.label for result in self.results if not result.typed]:
            said.append(f"Left blank: {', '.join(blank)}.")
        return " ".join([f"{points}.", *said, *self.verdict.warnings])


def mark_work(
    file: Submission, asked: Settings, homework: Homework, codes: Sequence[str] = ()
) -> Marks:
    """Each question's result. It raises a GameError if the file cannot be read at all.

    The work must be on the versions that one of the `codes` gives, or else its own code.
    """
    if file.fault:
        raise GameError(file.fault)
    if not file.game:
        if not homework.has_placement:
            raise GameError("It is not a hand-in, and no placement was asked for.")
        marks = _marks(file, asked, homework)
        is_other = marks.verdict.is_of_another_board
        return replace(marks, results=(), withheld=ANOTHER_BOARD) if is_other else marks
    if why := homework.on_other_questions(file.work):
        return Marks((), Verdict(broken=(why,)), None, "", why)
    try:
        versions = homework.versions_in(file.work)
    except GameError as error:
        return Marks((), Verdict(broken=(str(error),)), None, "", str(error))
    marks = _on_its_game(file, asked, replace(homework, questions=homework.questions_in(versions)))
    numbers = [
        f"{name}: {in_words(model.version(versions[name]))}" for name, model, _ in homework.problems
    ]
    if versions in map(homework.versions_for, codes or [file.code]):
        return replace(marks, numbers=tuple(numbers))
    why = homework.on_other_versions(file.work)
    return Marks(marks.results, Verdict(broken=(why,)), None, "", why, tuple(numbers))


def _on_its_game(file: Submission, asked: Settings, homework: Homework) -> Marks:
    named = file.work.settings if homework.is_on_a_board else asked
    # Before 2.0.0, a hand-in named the game of its page, but not the players or the seed.
    if named == asked or (named.game == asked.game and not file.work.questions):
        return _marks(file, asked, homework)
    on_its_own = _marks(file, named, homework)
    if named.game == asked.game and on_its_own == _marks(file, asked, homework):
        return on_its_own
    why = homework.on_other_game(file.work, asked)
    verdict = Verdict(broken=(why,), is_of_another_board=named.game.board != asked.game.board)
    return Marks(on_its_own.results, verdict, None, "", why)


def _marks(file: Submission, settings: Settings, homework: Homework) -> Marks:
    game, verdict = settings.game, Verdict()
    if homework.has_placement:
        verdict = (_mark_field if file.game else mark)(file.placement, game, homework.shared_ends)
    claim, on_the_claim = _claim(file.work.answer("claimed_mean"), verdict.mean)
    results = {}
    for question in homework.questions:
        typed = file.work.answer(question.name)
        if question.kind == "placement" and not file.game:
            typed = ", ".join(map(str, verdict.jumps))
        if not typed:
            judged = Judgement("blank")
        elif question.kind != "placement":
            judged = judge_answer(question, file.work, settings)
        elif verdict.mean is None:
            broken = " ".join(verdict.broken[:MOST_RULES_NAMED])
            judged = Judgement("wrong", ANOTHER_BOARD if verdict.is_of_another_board else broken)
        else:
            judged = judge_placement(question, verdict.mean, chain(game).mean)
            judged = judged._replace(sentence=judged.sentence + on_the_claim)
        if question.kind == "simulation" and (error := file.work.answer(question.error)):
            typed += f" (standard error {error})"
        possible = 0 if question.kind == "text" else question.points
        outcome, sentence, earned = judged
        results[question.name] = Result(
            question, outcome, round(earned, 2), possible, typed, sentence
        )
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


def _mark_field(placement: str | bytes, assigned: Game, shared_ends: bool) -> Verdict:
    """In our hand-in a placement may be blank, and one that cannot be read is only invalid."""
    if not placement.strip():
        return Verdict()
    try:
        return mark(placement, assigned, shared_ends)
    except GameError as error:
        return Verdict(broken=(f"The placement cannot be read. {error}",))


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


def has_problem_1(names: Collection[str]) -> bool:
    return all(name in names for name in built_in(["length"]))


def _problem_1(results: Mapping[str, Result]) -> str:
    if not has_problem_1(results):
        return ""
    outcomes = {results[name].outcome for name in built_in(["length"])}
    if outcomes & {"wrong", "unread"}:
        return "wrong"
    return "right" if outcomes == {"right"} else "incomplete"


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
