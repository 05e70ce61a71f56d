"""From a typed matrix to its chain, and back."""

from fractions import Fraction
from functools import lru_cache

from ladders.errors import GameError
from ladders.figures.shared.typed_matrix import (
    MOST_TYPED,
    TOO_LARGE,
    Table,
    chances_in,
    names_in,
    on_rounding,
    row_faults,
    sound_table,
)
from ladders.markov.chain import Chain
from ladders.markov.chances import PRINTED_SLACK
from ladders.markov.matrix import chain_within


def table_of(chain: Chain, *, decimals: bool = False) -> Table:
    """A chain's matrix in fractions, or with `decimals` wherever those are exact."""
    if len(chain.states) > MOST_TYPED:
        raise GameError(f"That matrix has {len(chain.states):,} states. {TOO_LARGE}")
    return [
        [str(state), *(_cell(chance, decimals) for chance in row)]
        for state, row in zip(chain.states, chain.exact.P, strict=True)
    ]


def _cell(chance: Fraction, decimals: bool) -> str:
    short = chance.limit_denominator(100)
    if short and abs(short - chance) < 8e-8:  # R prints a third as 0.3333333.
        chance = short
    is_decimal = decimals and 10**9 % chance.denominator == 0
    return f"{float(chance):.15g}" if is_decimal or chance.denominator > 10**6 else str(chance)


def faults(table: Table) -> dict[int, str]:
    """By row, what keeps a table from being a chain."""
    if not (found := row_faults(table)) and on_rounding(table):
        try:
            _chain(table)
        except GameError as error:  # It is the columns that add up.
            found[0] = str(error)
    return found


@lru_cache(maxsize=8)
def chain_in(text: str, start: str = "") -> Chain:
    """The chain that a link holds."""
    return _chain(sound_table(text), start)


def _chain(table: Table, start: str = "") -> Chain:
    return chain_within(PRINTED_SLACK, chances_in(table), names_in(table), start or None)
