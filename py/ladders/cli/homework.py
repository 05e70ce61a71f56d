"""The instructor's three commands: `ladders assign`, `ladders check` and `ladders mark`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ladders.analysis.chain import chain
from ladders.analysis.report import finite
from ladders.cli.cores import cores, processes
from ladders.cli.files import check_writable, read_input, write_file, write_text
from ladders.cli.options import Json, OutFile, SharedEnds, link_or_input
from ladders.cli.output import err, out, print_json, print_table, progress, say_warning
from ladders.errors import GameError, quoted
from ladders.formats.questions import Question
from ladders.formats.roster import Roster, read_roster
from ladders.formats.sheets import Cells, as_csv, sheet_bytes
from ladders.formats.text import text_of
from ladders.game.presets import describe, preset
from ladders.game.rules import Game
from ladders.game.students import student_game
from ladders.homework import key, marking
from ladders.homework.folder import read_submissions
from ladders.homework.gradebook import grade, gradebook
from ladders.homework.matching import match
from ladders.homework.submission import read_submission
from ladders.search.placement import Problem
from ladders.search.result import search_for
from ladders.views.answer_key import questions_set_by
from ladders.words import counted

MAX_SECONDS = 3_600
ANOTHER_BOARD = "The lengths belong to another board: check the code and the salt."

Salt = Annotated[
    str, Option(metavar="TEXT", help="Any text, such as the term. Other text gives other boards.")
]
Column = Annotated[
    str | None, Option(metavar="NAME", help="The heading or number of the codes' column.")
]
Config = Annotated[
    Path | None, Option(metavar="FILE", help="The course.toml whose game the whole class shares.")
]


def assign(
    codes: Annotated[
        str, Argument(metavar="CODES", help="A list, a CSV or .xlsx file, or - for standard input.")
    ],
    address: Annotated[
        str | None, Option(metavar="URL", help="Where the edition is, for the links.")
    ] = None,
    column: Column = None,
    salt: Salt = "",
    answers: Annotated[
        bool, Option(help="Include the answers. Leave them out to share the table.")
    ] = True,
    path: OutFile = None,
) -> None:
    """Give each student a board, and write the links and the answer key as a table."""
    roster = read_roster(read_input(codes), column)
    _check_out(path)
    rows = [
        {**key.handout(code, game, address), **(key.answers(game) if answers else {})}
        for code, game in _own_games(roster, salt).items()
    ]
    if not address:
        say_warning("Without --address, each link is only the part that goes after the address.")
    _write_table([list(rows[0]), *(list(row.values()) for row in rows)], path)


def check(
    placement: Annotated[
        str, Argument(metavar="FILE", help="A hand-in, a placement, a link, or - for stdin.")
    ],
    code: Annotated[
        str | None,
        Option("--code", metavar="CODE", help="Check against this student's board, not course."),
    ] = None,
    salt: Salt = "",
    config: Config = None,
    shared_ends: SharedEnds = False,
    as_json: Json = False,
) -> None:
    """Check one student's work and score it. The exit status is 1 if it breaks a rule."""
    if salt and code is None:
        raise GameError("--salt picks a student's board, so it needs --code too.")
    shared = _shared_game(config)
    file = read_submission("" if "?" in placement else placement, link_or_input(placement))
    assigned = shared if code is None else student_game(code, salt)
    if file.game and file.game != assigned and code is None and config is None:
        say_warning("The board is the one that the file names. Confirm it with --code or --config.")
        assigned = file.game
    marks = marking.mark_work(file, assigned, _questions(config), shared_ends)
    verdict = marks.verdict
    for warning in verdict.warnings:
        say_warning(warning)
    if as_json:
        print_json(
            {
                "valid": not verdict.broken,
                "broken": verdict.broken,
                "another_board": verdict.is_of_another_board,
                "mean": verdict.mean,
                "claimed_mean": marks.claimed_mean,
                "assigned_mean": finite(chain(assigned).mean),
                "jumps": verdict.jumps,
                "problem_1": marks.problem_1 or None,
                "points": marks.points,
            }
        )
    elif verdict.is_of_another_board:
        out.print(ANOTHER_BOARD, style="red", soft_wrap=True)
    else:
        _print_verdict(verdict, marks.claimed_mean, assigned)
        if file.game:
            out.print(f"\n{marks.feedback}", soft_wrap=True)
    raise Exit(1 if verdict.broken else 0)


def mark(
    hand_ins: Annotated[
        Path, Argument(metavar="HANDINS", help="A folder, or a course platform's zip.")
    ],
    class_list: Annotated[
        str, Option("--class", metavar="FILE", help="The class list, as given to assign.")
    ],
    column: Column = None,
    salt: Salt = "",
    config: Config = None,
    seconds: Annotated[
        float, Option(metavar="T", help="How long to search each board for best_found; 0 skips it.")
    ] = 2,
    shared_ends: SharedEnds = False,
    path: OutFile = None,
) -> None:
    """Mark a whole class's hand-ins, and write the class list with the marks added."""
    if not 0 <= seconds <= MAX_SECONDS:
        raise GameError(f"The seconds must be from 0 to {MAX_SECONDS:,}, not {quoted(seconds)}.")
    roster, shared = read_roster(read_input(class_list), column), _shared_game(config)
    if path and path.resolve().is_relative_to(hand_ins.resolve()):
        raise GameError(f"“{path}” is among the hand-ins. Write the gradebook somewhere else.")
    _check_out(path)
    files, own = read_submissions(hand_ins), _own_games(roster, salt)
    matches = match(files, own, shared, expect_own=bool(salt and not config))
    games = own if matches.has_own_boards else dict.fromkeys(own, shared)
    questions = _questions(config)
    grades = {
        code: grade(code, matches.files[code], games[code], questions, shared_ends)
        for code in games
    }

    for name, why in matches.strays:
        say_warning(f"Stray file “{name}”. {why}")
    for code, marks in grades.items():
        if marks.status != "valid":
            say_warning(f"{code}: {marks.status}. {marks.feedback}")
    best = _search((games[code] for code in games if matches.files[code]), seconds, shared_ends)
    for code in (code for code in grades if matches.files[code]):
        grades[code] = replace(grades[code], best_found=best.get(games[code]))
    tally = Counter(marks.status for marks in grades.values()).most_common()
    boards = "a board each" if matches.has_own_boards else f"one game ({describe(shared)})"
    err.print(f"Marked on {boards}: {', '.join(f'{n:,} {status}' for status, n in tally)}.")
    rows, own_columns = gradebook(roster, grades)
    _write_table(rows, path, own_columns)


def _own_games(roster: Roster, salt: str) -> dict[str, Game]:
    source = f" from the column {quoted(roster.heading)}" if roster.heading else ""
    err.print(f"Read {counted(len(roster.codes), 'code')}{source}.", style="dim")
    for warning in roster.warnings:
        say_warning(warning)
    games = {}
    with progress("Making boards", len(roster.codes)) as update:
        for code in roster.codes:
            games[code] = student_game(code, salt)
            update(len(games), "")
    return games


def _shared_game(config: Path | None) -> Game:
    if config is None:
        return preset("course")
    from ladders.publish.authoring.course import read_course  # Slow to import.

    read_input(str(config))  # So that --out cannot replace it.
    return read_course(config).settings.game


def _questions(config: Path | None) -> list[Question]:
    return questions_set_by(text_of(read_input(str(config))) if config else "")


def _search(games: Iterable[Game], seconds: float, shared_ends: bool) -> dict[Game, float | None]:
    """The best mean found for each game. Ctrl-C skips those that are left."""
    distinct, best = list(dict.fromkeys(games)) if seconds else [], {}
    search = partial(_best_mean, seconds=seconds, shared_ends=shared_ends)
    count = min(cores(), len(distinct))
    if distinct:
        err.print(f"Searching {counted(len(distinct), 'board')} on {counted(count, 'core')}.")
    try:
        with processes(count) as map_games, progress("Searching", len(distinct)) as update:
            for game, mean in zip(distinct, map_games(search, distinct), strict=True):
                best[game] = mean
                update(len(best), f"{len(best):,} of {len(distinct):,}")
    except KeyboardInterrupt:
        say_warning("The searches were interrupted, so some students have no best_found.")
    return best


def _best_mean(game: Game, seconds: float, shared_ends: bool) -> float | None:
    with suppress(GameError):  # A course's own board may have no valid placement, or no jumps.
        return finite(round(search_for(Problem(game, shared_ends), seconds).mean, 6))
    return None


def _check_out(path: Path | None) -> None:
    """Refuse a name that will not do, before the work and not after it."""
    if path and str(path) != "-":
        sheet_bytes([], path.suffix)
        check_writable(path)


def _write_table(rows: list[Cells], path: Path | None, verbatim: int = 0) -> None:
    if path is None or str(path) == "-":
        write_text(as_csv(rows, verbatim), None)
    else:
        write_file(path, sheet_bytes(rows, path.suffix, verbatim))
        err.print(f"Wrote {path}", style="dim")


def _print_verdict(verdict: marking.Verdict, claimed: float | None, assigned: Game) -> None:
    out.print(f"Assigned: {describe(assigned)}", style="bold", soft_wrap=True)
    if verdict.mean is None and not verdict.broken:  # No placement was asked for.
        return
    out.print("Submitted:", " ".join(map(str, sorted(verdict.jumps))) or "nothing")
    if verdict.mean is None:
        out.print("\nThe placement is not valid, so it has no score.", style="red")
        for sentence in verdict.broken:
            out.print(f"- {sentence}", soft_wrap=True)
        return
    means = {
        "Mean, as submitted": verdict.mean,
        "Mean, as claimed": claimed,
        "Mean, as assigned": chain(assigned).mean,
    }
    rows = [(name, f"{mean:,.6f} turns") for name, mean in means.items() if mean is not None]
    print_table("A valid placement", rows)
