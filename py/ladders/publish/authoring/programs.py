"""The programs that the console offers: Python files whose first line is `# Their title`."""

from collections.abc import Iterable
from pathlib import Path

from ladders.errors import GameError, quoted
from ladders.publish.authoring.markdown import code
from ladders.publish.authoring.sources import read_text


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
