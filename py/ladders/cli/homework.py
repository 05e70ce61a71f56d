"""`ladders assign` and `ladders check`: the instructor's two commands."""

from typing import Annotated

from typer import Argument, Exit, Option

from ladders.analysis.chain import chain
from ladders.cli.files import read_input, write_file, write_text
from ladders.cli.options import Json, OutFile, SharedEnds, link_or_input
from ladders.cli.output import err, out, print_json, print_table, progress, say_warning
from ladders.errors import GameError, quoted
from ladders.formats.roster import read_roster
from ladders.formats.sheets import Cells, as_csv, sheet_bytes
from ladders.game.presets import describe, preset
from ladders.game.rules import Game
from ladders.homework import key
from ladders.homework.boards import student_game
from ladders.homework.marking import Verdict, mark
from ladders.words import counted

Salt = Annotated[
    str, Option(metavar="TEXT", help="Any text, such as the term. Other text gives other boards.")
]


def assign(
    codes: Annotated[
        str, Argument(metavar="CODES", help="A list, a CSV or .xlsx file, or - for standard input.")
    ],
    address: Annotated[
        str | None, Option(metavar="URL", help="Where the edition is, for the links.")
    ] = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="The heading or number of the codes' column.")
    ] = None,
    salt: Salt = "",
    answers: Annotated[
        bool, Option(help="Include the answers. Leave them out to share the table.")
    ] = True,
    path: OutFile = None,
) -> None:
    """Give each student a board, and write the links and the answer key as a table."""
    roster = read_roster(read_input(codes), column)
    if path and codes != "-" and path.exists() and path.samefile(codes):
        raise GameError(f"The key would replace the list “{codes}”. Give --out another name.")
    rows = []
    with progress("Making boards", len(roster.codes)) as update:
        for code in roster.codes:
            game = student_game(code, salt)
            rows.append(
                {**key.handout(code, game, address), **(key.answers(game) if answers else {})}
            )
            update(len(rows), "")
    source = f" from the column {quoted(roster.heading)}" if roster.heading else ""
    err.print(f"Read {counted(len(rows), 'code')}{source}.", style="dim")
    for warning in roster.warnings:
        say_warning(warning)
    if not address:
        say_warning("Without --address, each link is only the part that goes after the address.")
    table: list[Cells] = [list(rows[0]), *(list(row.values()) for row in rows)]
    if path is None or str(path) == "-":
        write_text(as_csv(table), None)
    else:
        write_file(path, sheet_bytes(table, path.suffix))
        err.print(f"Wrote {path}", style="dim")


def check(
    placement: Annotated[
        str, Argument(metavar="FILE", help="The submitted file or link, or - for stdin.")
    ],
    code: Annotated[
        str | None,
        Option("--code", metavar="CODE", help="Check against this student's board, not course."),
    ] = None,
    salt: Salt = "",
    shared_ends: SharedEnds = False,
    as_json: Json = False,
) -> None:
    """Check a submitted placement and score it. The exit status is 1 if it breaks a rule."""
    if salt and code is None:
        raise GameError("--salt picks a student's board, so it needs --code too.")
    assigned = preset("course") if code is None else student_game(code, salt)
    verdict = mark(link_or_input(placement), assigned, shared_ends)
    for warning in verdict.warnings:
        say_warning(warning)
    if as_json:
        print_json(
            {
                "valid": not verdict.broken,
                "broken": verdict.broken,
                "mean": verdict.mean,
                "assigned_mean": chain(assigned).mean,
                "jumps": verdict.jumps,
            }
        )
    else:
        _print_verdict(verdict, assigned)
    raise Exit(1 if verdict.broken else 0)


def _print_verdict(verdict: Verdict, assigned: Game) -> None:
    out.print(f"Assigned: {describe(assigned)}", style="bold", soft_wrap=True)
    out.print("Submitted:", " ".join(map(str, sorted(verdict.jumps))))
    if verdict.mean is None:
        out.print("\nThe placement is not valid, so it has no score.", style="red")
        for sentence in verdict.broken:
            out.print(f"- {sentence}", soft_wrap=True)
        return
    means = {"Mean, as submitted": verdict.mean, "Mean, as assigned": chain(assigned).mean}
    print_table("A valid placement", [(name, f"{mean:,.6f} turns") for name, mean in means.items()])
