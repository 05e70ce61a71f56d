"""The programs that the console offers: Python files whose first line is `# Their title`."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ladders.console.running import run
from ladders.errors import GameError, quoted
from ladders.page.figure import Memory
from ladders.prose.sources import read_text
from ladders.publish.authoring.edition import Edition, our_programs
from ladders.publish.authoring.markdown import code


def console_memory(edition: Edition) -> Memory:
    """The console as the build draws it. Of all programs, the build runs only the essay's first."""
    sample: list[tuple[str, str]] = []

    def emit(kind: str, text: str) -> None:
        if sample and kind == sample[-1][0] == "text":
            text = sample.pop()[1] + text
        sample.append((kind, text))

    if not edition.student and edition.programs[:1] == our_programs()[:1]:
        with suppress(StopIteration):  # It awaits nothing, so one step takes it to its end.
            run(read_text(edition.programs[0]), edition.settings.to_query(), "", emit).send(None)
    return {"programs": read_programs(edition.programs), "sample": sample}


def read_programs(paths: Iterable[Path]) -> list[tuple[str, str]]:
    """Each program's title and highlighted code, as `Console.programs` takes them."""
    programs: dict[str, str] = {}
    for path in paths:
        first, _, text = read_text(path).partition("\n")
        title = first.removeprefix("#").strip()
        if not first.startswith("# ") or not title:
            raise GameError(f"{path}, line 1: a program starts with its title, as in “# My idea”.")
        if title in programs:
            raise GameError(f"{path}, line 1: another program is called {quoted(title)} too.")
        programs[title] = code(text)
    return list(programs.items())
