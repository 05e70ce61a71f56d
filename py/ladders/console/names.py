"""Which names a program uses without defining them, and which earlier programs define them."""

import builtins
from collections.abc import Iterator, Sequence, Set
from symtable import Symbol, symtable
from warnings import catch_warnings


def lenders(code: str, earlier: Sequence[str], given: Set[str]) -> dict[int, set[str]]:
    """The names that `code` lacks, by the index of the last earlier program to define each."""
    used = {symbol.get_name() for symbol in _globals(code) if symbol.is_referenced()}
    lacking = used - _defined(code) - given - vars(builtins).keys()
    found = {}
    for place in reversed(range(len(earlier))):
        if lacking and (names := lacking & _defined(earlier[place])):
            found[place], lacking = names, lacking - names
    return found


def _defined(code: str) -> set[str]:
    return {each.get_name() for each in _globals(code) if each.is_assigned() or each.is_imported()}


def _globals(code: str) -> Iterator[Symbol]:
    try:
        with catch_warnings(action="ignore"):  # Running the code gives them, once.
            # A symbol table has no option for `await` at the top level.
            tables = [symtable(code.replace("await ", ""), "", "exec")]
    except SyntaxError:
        return
    for table in tables:
        tables.extend(table.get_children())
        yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
