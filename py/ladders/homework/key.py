"""The table that an instructor keeps: each student's link, and the answers for that board."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from ladders.analysis.answers import distribution, shortest_game
from ladders.analysis.chain import chain
from ladders.errors import GameError, quoted
from ladders.game.parameters import PARAMETERS
from ladders.game.rules import Game
from ladders.game.settings import Settings

Row = Mapping[str, str | float | None]


def link(asked: Settings, address: str) -> str:
    """The game's link in the edition at `address`. A chapter in the address is kept."""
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
        part for part in parts.query.split("&") if part and part.split("=")[0] not in PARAMETERS
    ]
    return parts._replace(query="&".join([*kept, asked.to_link()])).geturl()


def handout(code: str, asked: Settings, address: str | None) -> Row:
    """What a student may see. Without an address, the link is the part that goes after one."""
    return {
        "code": code,
        "link": link(asked, address) if address else f"?{asked.to_link()}",
        "jumps": ", ".join(f"{start}-{end}" for start, end in asked.game.board.jumps),
    }


def answers(game: Game) -> Row:
    solved, lengths, shortest = chain(game), distribution(game), shortest_game(game)
    return {
        "mean": round(solved.mean, 6),
        "variance": round(solved.variance, 6),
        "standard_deviation": round(solved.standard_deviation, 6),
        "shortest": shortest.turns if shortest else None,
        "mode": lengths.mode,
        "median": lengths.median,
    }
