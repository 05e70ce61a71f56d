"""A matrix in code or LaTeX: rows of numbers, whatever brackets them.

What stands round the rows is known to be harmless, or is honoured, or is refused by name.
"""

import math
import re

from ladders.errors import GameError, quoted

_SPELLINGS = {
    r"\\[dt]?frac *(?:\{([^{}]*)\}|(\d)) *(?:\{([^{}]*)\}|(\d))": r"\1\2/\3\4",
    r"\bFraction\((\d+), *(\d+)\)": r"\1/\2",
    r"\\(?:text|math)\w*\{([^{}]*)\}|\\(?:left|right).|\\hline|\\[][,]|\$|\\(?=%)": r"\1",
    r"\\begin\{array\}\{[^{}]*\}|\\begin\{\w*matrix\}|\\bordermatrix *\{": "[",
    r"\\end\{\w+\}": "]",
    r"\\\\|\\cr\b": ";",
    r"\.reshape\([-\d, ()]*(.*)\)": r".reshape \1",
    r"\bOut\[\d+\]:?=?|#.*|(?m:^ *(?:import|from|library)\b.*)": "",
}
_WORD = r"""(?:"[^"\n]*"|'[^'\n]*'|[^][(){}\s,;&:="']++)"""
_GROUP = re.compile(rf"(?:(?<![^\s,({{[])({_WORD})(?: *[:=] *| +))?c?[\[({{]([^][(){{}}]*+)[])}}]")
_TURN = r"\.T\b|\b(?:t|[Tt]ranspose|cbind)\b|(?<=[])])\.?'|\^\{?(?:T|\\top)\}?"
_SCALE = r"(?:\b1)?/ *(\d+)(?: *\*)?"
_HARMLESS = (
    r"(?m:^[^\W\d][\w ,.]*:?$)|\b(?:np|numpy|pd|sp|qe|ladders|(?:as)?array|[Mm]atrix|rbind|list|new"
    r"""|DataFrame|MarkovChain|matrix_chain|reshape)\b|\b(?:n(?:row|col)|dtype|byrow) *= *[\w.]+"""
    r"""|, *\d+\b|\b(?!order)[\w.]{1,40} *(?:<-|:?=)|"[^"]*"|[][(){},;.>]"""
)


def unbracketed(text: str) -> tuple[list[list[str]], bool] | None:
    """Its rows of cells, and whether the code transposes them. None for a plain table."""
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    groups = [
        found for found in _GROUP.finditer(text) if len(_cells(found[2])) > 1 or ":" in found[2]
    ]
    rows = [found for found in groups if re.search(r"""(?<![\w"'.])\.?\d""", found[2])]
    names_a_row = re.search(r"""[])}]["\t ,;|]+\.?\d(?!\d*:)""", text) and not re.search(
        r"\bc\(", text
    )
    if names_a_row or 2 * _digits("".join(row[2] for row in rows)) <= _digits(text):
        return None
    code = _GROUP.sub(lambda x: "[]" if len(_cells(x[2])) > 1 or ":" in x[2] else x[0], text)
    names = [*{tuple(_cells(found[2])) for found in groups if found not in rows}]
    by_row = re.findall(r"\bbyrow *= *(\w)", code)
    rest = re.sub(f"{_TURN}|{_SCALE}|{_HARMLESS}", " ", code).split()
    if odd := rest + ["byrow"] * ("F" in by_row[1:]) + [*map(" ".join, names[1:])]:
        raise GameError(f"{quoted(' '.join(odd))} may change the matrix. Paste the matrix itself.")
    turns, scale = len(re.findall(_TURN, code)), "".join(f"/{n}" for n in re.findall(_SCALE, code))
    if all(":" in row[2] for row in rows):  # A dict of dicts is a list of arrows.
        names = [("from", "to", "chance")]
        pairs = [(row[1] or "", _cells(row[2])) for row in rows]
        table = [
            [*_cells(a), b, p] for a, to in pairs for b, p in zip(to[::2], to[1::2], strict=False)
        ]
    elif len(rows) > 1:
        is_named = all(row[1] for row in rows)
        table = [_cells(f"{row[1]} {row[2]}" if is_named else row[2]) for row in rows]
    elif re.search(r"\bmatrix\( *(?:data *= *)?c\(|\.reshape", text):
        size = math.isqrt(len(cells := _cells(rows[0][2])))
        table = [cells[first : first + size] for first in range(0, len(cells), size)]
        turns += ".reshape" not in text and by_row[:1] != ["T"]  # R fills columns first.
    else:
        table = [*filter(None, map(_cells, re.split("[;\n]", rows[0][2])))]
    table = [[cell + scale * cell[:1].isdigit() for cell in row] for row in table]
    return [*map(list, names), *table], turns % 2 == 1


def _cells(text: str) -> list[str]:
    return [cell.strip("\"'") for cell in re.findall(_WORD, text)]


def _digits(text: str) -> int:
    return sum(map(text.count, "0123456789"))
