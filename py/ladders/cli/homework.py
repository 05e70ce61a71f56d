"""The instructor's three commands: `ladders assign`, `ladders check` and `ladders mark`."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ladders.analysis.chain import chain
from ladders.analysis.report import finite
from ladders.cli.cores import cores, processes
from ladders.cli.files import check_writable, inputs, read_input, write_bytes, write_text
from ladders.cli.options import Json, OutFile, SharedEnds, link_or_input
from ladders.cli.output import err, out, print_json, print_table, progress, say_warning
from ladders.errors import GameError, quoted
from ladders.formats.sheets import Cells, as_csv, sheet_bytes
from ladders.formats.text import is_zip
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.homework import key, marking
from ladders.homework.assignment import Homework
from ladders.homework.classwork import mark_class
from ladders.homework.folder import files_in
from ladders.homework.gradebook import columns_for, gradebook, gradebook_bytes
from ladders.homework.matching import asked_on, with_lengths
from ladders.homework.report import report_html
from ladders.homework.roster import Roster, read_roster
from ladders.homework.submission import read_submission
from ladders.search.placement import Problem
from ladders.search.result import search_for
from ladders.teach.marking import homework_in
from ladders.words import counted

MAX_SECONDS = 3_600

Salt = Annotated[
    str, Option(metavar="TEXT", help="Any text, such as the term. Other text gives other boards.")
]
Column = Annotated[
    str | None, Option(metavar="NAME", help="The heading or number of the codes' column.")
]
Config = Annotated[
    Path | None, Option(metavar="FILE", help="The course.toml, for its questions, game and salt.")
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
    config: Config = None,
    answers: Annotated[
        bool, Option(help="Include the answers. Leave them out to share the table.")
    ] = True,
    path: OutFile = None,
) -> None:
    """Give each student a board, and write the links and the answer key as a table."""
    roster, homework = read_roster(read_input(codes), column), _homework(config, salt, False)
    if path and str(path) != "-":
        check_writable(path)
    _say_source(roster)
    for warning in roster.warnings:
        say_warning(warning)
    rows = []
    with progress("Making boards", len(roster.codes)) as update:
        for code in roster.codes:
            truths = key.answers(code, homework, by_question=bool(config)) if answers else {}
            rows.append({**key.handout(code, homework, address), **truths})
            update(len(rows), "")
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
    homework = _homework(config, salt, shared_ends)
    name = "" if "?" in placement else placement
    file = read_submission(name, link_or_input(placement))
    if file.name != name:
        say_warning("The file holds several hand-ins, and this is the last to be saved.")
    if homework.salt and code is None:  # It is the course's.
        code = file.code or None
    asked = homework.edition
    if code is not None:
        fair = list(homework.may_have_asked(code, file.work))
        asked = asked_on(file, fair, with_lengths(file, asked)[1]) or fair[0]
    elif file.game and file.game != asked.game and config is None:
        say_warning("The board is the one that the file names. Confirm it with --code or --config.")
        asked = file.work.settings
    marks = marking.mark_work(file, asked, homework, [code] if code else [])
    verdict, assigned = marks.verdict, asked.game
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
                "points": 0 if marks.withheld else marks.points,
            }
        )
    elif marks.withheld:
        advice = " Check the code and the salt." * verdict.is_of_another_board
        out.print(marks.feedback() + advice, style="red", soft_wrap=True)
    else:
        if homework.is_on_a_board:
            _print_verdict(verdict, marks.claimed_mean, assigned)
        if file.game:
            out.print(f"\n{marks.feedback()}", soft_wrap=True)
    raise Exit(1 if verdict.broken else 0)


def mark(
    hand_ins: Annotated[
        Path, Argument(metavar="HANDINS", help="A folder, or a course platform's zip.")
    ],
    class_list: Annotated[
        str, Option("--class", metavar="FILE", help="The class list, or a platform's gradebook.")
    ],
    column: Column = None,
    salt: Salt = "",
    config: Config = None,
    seconds: Annotated[
        float, Option(metavar="T", help="Search each board this long, for best_found.")
    ] = 0,
    shared_ends: SharedEnds = False,
    into: Annotated[
        str | None,
        Option(metavar="COLUMN", help="Fill this column of the gradebook, and change no other."),
    ] = None,
    out_of: Annotated[
        float | None, Option(metavar="N", help="Scale that column so that full marks are N.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--replace", help="Replace what that column's cells hold, but for EX.")
    ] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Write a page of results and written answers.")
    ] = None,
    path: OutFile = None,
) -> None:
    """Mark a whole class's hand-ins, and write the class list with the marks added."""
    if not 0 <= seconds <= MAX_SECONDS:
        raise GameError(f"The seconds must be from 0 to {MAX_SECONDS:,}, not {quoted(seconds)}.")
    listed, homework = read_input(class_list), _homework(config, salt, shared_ends)
    path = None if str(path) == "-" else path
    _check_outputs(hand_ins, [each for each in (path, report) if each])
    is_workbook = bool(path and path.suffix.lower() == ".xlsx")
    if into is not None and is_workbook != is_zip(listed):
        kind = "an .xlsx workbook" if is_zip(listed) else "text, such as .csv"
        raise GameError(f"The gradebook goes back as it came, so --out must name {kind}.")
    with progress("Marking") as update:
        show = partial(_show_progress, update)
        marked = mark_class(hand_ins, listed, homework, show, column, into, out_of, overwrite)
    _say_source(marked.roster)
    for warning in marked.warnings:
        say_warning(warning)
    if report:
        write_text(report_html(marked), report)
    if marked.filled is not None:
        write_bytes(marked.filled, path)
    else:
        games = {each.code: each.asked.game for each in marked.students if each.asked}
        best = _search(games.values(), seconds * homework.has_placement, shared_ends)
        found = {code: best.get(game) for code, game in games.items()}
        grades = {s.code: replace(s.row, best_found=found.get(s.code)) for s in marked.students}
        columns = columns_for(homework)
        if path:
            _warn_of_name(path)
            write_bytes(gradebook_bytes(listed, marked.roster, grades, columns, path.suffix), path)
        else:
            write_text(as_csv(*gradebook(marked.roster, grades, columns)), None)
    err.print(marked.summary)


def _show_progress(update: Callable[[float, str], None], doing: str, done: int, _: int) -> None:
    update(done, f"{doing}: {done:,}")


def _check_outputs(hand_ins: Path, outputs: list[Path]) -> None:
    """Refuse a name that will not do, before the work and not after it."""
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise GameError("--out and --report name the same file. Give each its own.")
    if hand_ins.is_dir():  # One of its files may be a link to somewhere else.
        inputs.extend(file.stat() for file in files_in(hand_ins) if os.access(file, os.R_OK))
    for path in outputs:
        if path.resolve().is_relative_to(hand_ins.resolve()):
            raise GameError(f"“{path}” is among the hand-ins. Write it somewhere else.")
        check_writable(path)


def _say_source(roster: Roster) -> None:
    source = f" from the column {quoted(roster.heading)}" if roster.heading else ""
    err.print(f"Read {counted(len(roster.codes), 'code')}{source}.", style="dim")


def _homework(config: Path | None, salt: str, shared_ends: bool) -> Homework:
    if config:
        read_input(str(config))  # So that --out cannot replace it.
    return replace(homework_in(config, salt), shared_ends=shared_ends)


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


def _write_table(rows: list[Cells], path: Path | None) -> None:
    if path is None or str(path) == "-":
        write_text(as_csv(rows), None)
    else:
        _warn_of_name(path)
        write_bytes(sheet_bytes(rows, path.suffix), path)


def _warn_of_name(path: Path) -> None:
    if path.suffix.lower() in (".xls", ".xlsm", ".xlsb", ".ods", ".numbers"):
        say_warning(f"“{path}” holds CSV, in spite of its name. For a workbook, use .xlsx.")


def _print_verdict(verdict: marking.Verdict, claimed: float | None, assigned: Game) -> None:
    out.print(f"Assigned: {describe(assigned)}", style="bold", soft_wrap=True)
    if verdict.mean is None and not verdict.broken:  # There is no placement.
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
