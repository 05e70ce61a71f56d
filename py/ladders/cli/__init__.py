"""The `ladders` command. Each subcommand is a function in one of the modules beside this."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from ladders.cli import files
from ladders.cli.analyze import analyze
from ladders.cli.chain import chain
from ladders.cli.export import export
from ladders.cli.homework import assign, check, mark
from ladders.cli.output import say_error
from ladders.cli.quiz import quiz
from ladders.cli.search import search
from ladders.cli.simulate import simulate
from ladders.cli.site import build, serve
from ladders.errors import GameError

app = typer.Typer(
    help="Chutes and Ladders as a Markov chain: analyse a board, or build the essay.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (analyze, simulate, search, chain, export, assign, check, mark, build, quiz, serve):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # The commands should not wait for this import.

        print(f"ladders {version('chutes-and-ladders')}")
        raise typer.Exit


@app.callback()
def _own_flags(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Show the version and exit."),
    ] = False,
) -> None:
    """The flags that come before any command."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Bad input gets one sentence on standard error, and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # An old code page may have no arrow.
    files.inputs.clear()
    try:
        try:
            app(arguments, prog_name="ladders")
        finally:
            sys.stdout.flush()
    except GameError as error:
        say_error(str(error))
        sys.exit(2)
    except OSError as error:
        # Or Python would try what is left of the output again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            say_error(f"{error.filename or 'Cannot write the output'}: {error.strerror}.")
        sys.exit(2)
