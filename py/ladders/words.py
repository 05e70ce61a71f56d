"""Numbers and lists, as a sentence writes them."""

from collections.abc import Callable, Sequence
from typing import Any

MOST_NAMED = 5


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 turn, 2 turns."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: float, digits: int = 1) -> str:
    """A chance. Only the impossible is 0%, and only the certain, within rounding, is 100%."""
    if chance <= 0 or chance >= 1 - 1e-14:
        return "0%" if chance <= 0 else "100%"
    step = 10.0**-digits / 100
    if chance < step / 2:
        return f"<{step:.{digits}%}"
    if chance > 1 - step / 2:
        return f">{1 - step:.{digits}%}"
    return f"{chance:.{digits}%}"


def name_squares(squares: Sequence[int]) -> str:
    """Rising squares, with neighbours joined: 3, 7–9 and 12."""
    runs: list[list[int]] = []
    for square in squares:
        if runs and runs[-1][-1] == square - 1:
            runs[-1].append(square)
        else:
            runs.append([square])
    names = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_NAMED]]
    if others := sum(map(len, runs[MOST_NAMED:])):
        names.append(f"{others:,} more")
    return listed(names)


def listed(words: Sequence[str]) -> str:
    """One, two and three."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def first_few(items: Sequence[Any], name: Callable[[Any], str], between: str = ", ") -> str:
    """Their names, cut short if there are many: a, b, c, d, e, …"""
    names = between.join(map(name, items[:MOST_NAMED]))
    return f"{names}{between}…" if len(items) > MOST_NAMED else names


def plain_state(state: object) -> int | str:
    """A state as JSON or a table's cell can hold it."""
    return state if isinstance(state, int | str) else repr(state)


def shown(state: object) -> str:
    """A state as Python writes it, cut short if it is long."""
    if isinstance(state, int) and state.bit_length() > 1_000:  # Python refuses to write it out.
        return f"a number of {state.bit_length():,} bits"
    try:
        text = repr(state)
    except (ValueError, RecursionError):  # It holds such a number, or is nested too deeply.
        return f"a very large {type(state).__name__}"
    return text if len(text) <= 60 else text[:59] + "…"


def label(state: object) -> str:
    """A state in a table or a list: a name needs no quotation marks there."""
    return state if isinstance(state, str) and state.isprintable() and state else shown(state)
