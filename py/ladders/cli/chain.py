"""`ladders chain`: any Markov chain, from a file of its transition matrix."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from typer import Argument, Option

from ladders.analysis.report import finite
from ladders.cli.files import read_input
from ladders.cli.options import Json
from ladders.cli.output import out, print_json, say_warning
from ladders.formats.chains import read_chain
from ladders.markov.chain import Chain
from ladders.markov.wording import MOST_PRINTED, table
from ladders.words import label

MOST_ENDINGS = 8
"""More columns than this would not fit a terminal."""


def chain(
    file: Annotated[
        str, Argument(metavar="FILE", help="A transition matrix, or - for standard input.")
    ],
    start: Annotated[
        str | None, Option(metavar="STATE", help="Where it starts. By default, the first state.")
    ] = None,
    counts: Annotated[bool, Option("--counts", help="The numbers are counts of steps.")] = False,
    as_json: Json = False,
) -> None:
    """Classify any Markov chain, and find its long run or its endings."""
    read, warnings = read_chain(read_input(file), start=start, counts=counts)
    for warning in warnings:
        say_warning(warning)
    if as_json:
        print_json(_data(read))
    else:
        out.print(f"{read}\n\n{_by_state(read)}", soft_wrap=True)


def _data(chain: Chain) -> dict[str, Any]:
    chances = chain.class_probabilities if chain.has_start else {}
    return {
        "states": chain.states,
        "start": chain.states[chain.start] if chain.has_start else None,
        "classes": [
            each._asdict() | ({"probability": chances.get(each.states)} if each.closed else {})
            for each in chain.classes
        ],
        "stationary_distributions": chain.stationary_distributions.tolist(),
        "endings": chain.endings if chain.has_start else None,
        "mean": finite(chain.mean) if chain.has_start else None,
    }


def _by_state(chain: Chain) -> str:
    columns = dict(_columns(chain))
    rows = zip(*(map(_short, column) for column in columns.values()), strict=True)
    return table(list(columns), chain.states, rows)


def _columns(chain: Chain) -> Iterator[tuple[str, Any]]:
    """The answers that fit this kind of chain, each with a value for every state."""
    answers = chain.exact if len(chain.states) <= MOST_PRINTED else chain
    if len(chain.classes) > 1:
        names = {
            state: f"{number} {'closed' if each.closed else 'open'}"
            for number, each in enumerate(chain.classes, start=1)
            for state in each.states
        }
        yield "class", map(names.get, chain.states)
    if not chain.must_finish.all():
        yield "stationary", answers.stationary_distributions.sum(axis=0)
        yield "return time", answers.return_times
    if chain.finished.any():
        yield "turns left", answers.turns_left
    if len(chain.closed_groups) <= MOST_ENDINGS and chain.transient.any():
        for first, *others in map(chain.named, chain.closed_groups):
            name = f"class {names[first].split()[0]}" if others else label(first)
            yield f"ends in {name}", answers.hitting_probabilities(first)


def _short(value: Any) -> Any:
    is_long = isinstance(value, Fraction) and max(value.as_integer_ratio()) >= 100_000
    return float(value) if is_long else value
