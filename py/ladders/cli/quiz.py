"""`ladders quiz`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ladders.cli.files import check_writable, read_input, write_bytes
from ladders.cli.output import err, progress, say_warning
from ladders.errors import whole_number


def quiz(
    config: Annotated[Path, Option(metavar="FILE", help="The course.toml.")],
    form: Annotated[
        Literal["moodle", "qti"], Option("--format", help="Moodle XML, or a QTI zip for Canvas.")
    ],
    path: Annotated[Path, Option("--out", metavar="FILE", help="Where to write it.")],
    versions: Annotated[
        int | None, Option(metavar="N", help="Of each problem. By default, the course's.")
    ] = None,
) -> None:
    """Write a course's problems as a quiz that Moodle or Canvas marks."""
    # The other commands should not wait for these imports.
    from ladders.publish.authoring.course import MOST_VERSIONS, read_course
    from ladders.publish.quiz import quiz

    read_input(str(config))  # So that --out cannot replace it.
    check_writable(path)
    edition = read_course(config)
    if versions is not None:
        edition = replace(edition, versions=whole_number(versions, "--versions", 1, MOST_VERSIONS))
    with progress("Writing problems") as update:
        made = quiz(edition, form, lambda _, done, total: update(done, f"{done} of {total}"))
    write_bytes(made.content, path)
    for sentence in (*edition.warnings, *made.left_out):
        say_warning(sentence)
    err.print(f"Wrote {path}. It holds the answers, so keep it from students.", soft_wrap=True)
    for number, step in enumerate(made.steps, 1):
        err.print(f"{number}. {step}", soft_wrap=True)
