"""The table that an instructor keeps: each student's link, and the answers for that board."""

import math
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

from ladders.analysis.answers import distribution, shortest_game
from ladders.analysis.chain import chain
from ladders.errors import GameError, quoted
from ladders.game.parameters import PARAMETERS
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.homework.assignment import Homework
from ladders.prose.models import in_words
from ladders.questions.key import answer_to, written
from ladders.questions.question import Question

Row = Mapping[str, str | float | None]


def link(query: str, address: str) -> str:
    """A link to the edition at `address`. A chapter in the address is kept."""
    try:
        parts = urlsplit(address.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or " " in parts.geturl():
        raise GameError(
            f"The address must be like https://example.edu/ladders/, not {quoted(address)}."
        )
    # A host's own parameters, such as forcedownload=0, must survive; another game's must not.
    kept = [
        part
        for part in parts.query.split("&")
        if part and part.split("=")[0] not in (*PARAMETERS, "salt")
    ]
    return parts._replace(query="&".join([*kept, *[query] * bool(query)])).geturl()


def handout(code: str, homework: Homework, address: str | None) -> Row:
    """What a student may see. Without an address, the link is the part that goes after one."""
    asked = homework.asked_of(code)
    query = asked.to_link() * homework.is_on_a_board
    if homework.problems and homework.salt:  # The page needs it, to pick the same versions.
        query = urlencode({"salt": homework.salt})
    row = {"code": code, "link": link(query, address) if address else f"?{query}"}
    jumps = ", ".join(f"{start}-{end}" for start, end in asked.game.board.jumps)
    return row | ({"jumps": jumps} if homework.is_on_a_board else {})


def answers(code: str, homework: Homework, by_question: bool) -> Row:
    asked, versions = homework.asked_of(code), homework.versions_for(code)
    row = dict(of_the_board(asked.game)) if homework.is_on_a_board else {}
    for question in homework.questions_in(versions) if by_question else ():
        if question.answer:
            row[question.name] = _cell(question, asked)
    numbers = {
        f"{name} numbers": in_words(model.version(versions[name]))
        for name, model, _ in homework.problems
    }
    return row | numbers


def _cell(question: Question, asked: Settings) -> str | float | None:
    try:
        answer = answer_to(question, asked)
    except GameError:  # This board has none.
        return None
    if isinstance(answer, float) and math.isfinite(answer):
        return float(f"{answer:.9g}")
    return answer if isinstance(answer, str) else written(replace(question, within=1e-6), answer)


def of_the_board(game: Game) -> Row:
    solved, lengths, shortest = chain(game), distribution(game), shortest_game(game)
    return {
        "mean": round(solved.mean, 6),
        "variance": round(solved.variance, 6),
        "standard_deviation": round(solved.standard_deviation, 6),
        "shortest": shortest.turns if shortest else None,
        "mode": lengths.mode,
        "median": lengths.median,
    }
