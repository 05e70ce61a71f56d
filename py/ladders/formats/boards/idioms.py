"""The idioms of R, Python and YAML, rewritten as plainer text with the same line numbers."""

import re
from collections.abc import Callable
from functools import partial

from ladders.formats.boards.findings import Findings
from ladders.formats.boards.labels import label
from ladders.formats.text import error_at

Rewrite = str | Callable[[re.Match[str]], str]

# Every pattern here is verbose: its spaces mean nothing, unless they are in brackets.
_FLAGS = re.MULTILINE | re.VERBOSE
_VECTOR = r"( (?:c|np\.array)?+ (?: \(\[[^\[\]]*+\]\) | \([^()]*+\) | \[[^\[\]]*+\] ) )"
_IS = r"[ ]*+ (?:<-|=) [ ]*+"
_CUT_SHORT = r"(?:^|[,\[(]|\.\.[ ]) [ ]*+ (?:\.\.\.|…) [ ]*+ (?:[,\]).]|$) | \d[ ]more[ ]rows?\b"
_PRINTED_ROW = r"^( (?:[ ]*+\d++[ ]){3,}+ )$"
_NAMED_VECTOR = re.compile(rf"{_PRINTED_ROW} \n {_PRINTED_ROW}", _FLAGS)


def _matrix(call: re.Match[str]) -> str:
    """R fills a matrix by column, unless it is told to go by row."""
    values, shape = call[1].split(","), dict(re.findall(r"(\w++) *+= *+(\w++)", call[2]))
    half = len(values) // 2
    two_columns = shape.get("ncol") == "2" or shape.get("nrow") == str(half)
    if len(values) % 2 or not (two_columns or "2" in shape.values() or str(half) in shape.values()):
        raise error_at(_line(call), "A matrix of jumps needs two full columns: give it ncol = 2.")
    are_pairs = (shape.get("byrow") in ("T", "TRUE")) == two_columns
    starts, ends = (values[::2], values[1::2]) if are_pairs else (values[:half], values[half:])
    return f"list(from = c({','.join(starts)}), to = c({','.join(ends)})"


def _tribble(call: re.Match[str]) -> str:
    """The names of the columns, and then the values row by row."""
    names, values = re.findall(r"\w+", call[1]), call[2].strip().rstrip(",").split(",")
    vectors = (f"{name} = c({','.join(values[n :: len(names)])})" for n, name in enumerate(names))
    return f"list({', '.join(vectors)}"


def _one_line(cell: re.Match[str]) -> str:
    return cell[0].replace("\n", " ")


def _assignment(entry: re.Match[str]) -> str:
    """The name in dest[3] = 22 speaks of the 22, so only its kind is kept."""
    name, start, end = entry.groups()
    before = entry.string[max(entry.start() - 200, 0) : entry.start()].rpartition("\n")[2]
    name = "" if f"{name}[" in before and label(name).is_foreign else name  # Once is enough.
    return f"{label(name).kind if label(name).role else name}: {start} -> {end}"


def _yaml_item(item: re.Match[str]) -> str:
    return "{" + re.sub(r"(?m)^ *- |#.*", "", item["body"]) + "}"


def _toml_item(item: re.Match[str]) -> str:
    return item["name"] + "={" + re.sub("#.*", "", item["body"]) + "}"


_REWRITES: dict[str, Rewrite] = {
    # /* a comment */
    r"/\* (?s:.*?) (?:\*/|\Z)": "",
    # 3-22 / 30 squares
    r"[ ]/[ ](\d++)[ ](?:squares|spaces|cells)\b": r"; size: \1",
    # What spreadsheets, Markdown, pandas and R print around a table.
    r"""^[ \t]*+ (?: "?sep= | ``` | (?:Name:.*)?dtype: | \[\d++[ ]rows[ ]x | \[,1\] ) .*+""": "",
    # pandas' numbers for columns without names: ,0 or 0,1 or ,0,1,2,3
    r"""^[ \t]*+ (?: ,0 | (?:[\w"]*+[,;\t])? "?0"? [,; \t]++ "?1"?
        (?:[,; \t]++ "?2\b [\d",; \t]*+)? ) [ ]*+$""": "",
    # A quoted cell with line breaks in it, and the rest of its row.
    r'(?<![^,;\t\n]) " [^"\n]*+ (?:\n[^"\n]*+){1,19}+ " (?![^,;\t\n]) .*+': _one_line,
    # np.int64(3)
    r"\b(?:np|numpy)\.(?:int|float)\d++ \( ([^()]*+) \)": r"\1",
    # dest[3] = 22
    rf"""(?<!\w)(\w*+) \[\[? ["']?(\d++)["']? \]\]? {_IS} ([+-]?\d++)""": _assignment,
    # zip(starts, ends)
    rf"""\b(?:zip|cbind|column_stack|frame) (\(\(??)
        \s*+ {_VECTOR} , \s*+ {_VECTOR} (?=\s*+\))""": r"list\1from = \2, to = \3",
    # setNames(ends, starts)
    rf"\b(?:setNames|structure)\( {_VECTOR},\s*+ (?:[.\w]++{_IS})? {_VECTOR}": r"c(to=\1, from=\2",
    # x[starts] <- ends
    rf"\b\w++ \[{_VECTOR}\] {_IS} {_VECTOR}": r"c(from=\1, to=\2)",
    # x <- ends, and then names(x) <- starts
    rf"\b(\w++) {_IS} {_VECTOR} \s++ names\(\1\) {_IS} {_VECTOR}": r"c(to=\2, from=\3)",
    # matrix(c(3, 47, 22, 26), ncol = 2)
    rf"""\bmatrix\( \s*+ (?:data{_IS})? c\(([^()]*+)\)
        (, [^()]*? (?:ncol|nrow) [^()]*+) (?=\))""": _matrix,
    # tribble(~from, ~to, 3, 22)
    r"\btribble\( ((?:\s*+~\w++,)++) ([^()]*+)": _tribble,
    # "- from: 3" above "to: 22", or "- - 3" above "- 22"
    r"""^(?P<indent>[ ]*+) -[ ] (?:-[ ])? (?P<body>
        \w++:.*+ (?:\n(?P=indent)[ ]++ \w++:.*+)++
        | \d++ (?:\n(?P=indent)[ ]++ -[ ]\d++$)++ )""": _yaml_item,
    # "[[ladders]]" above "from = 3" and "to = 22"
    r"^\[\[ (?P<name>\w++) \]\] (?P<body> (?:\n[ ]*+ \w++ [ ]*+ = .*+)++ )": _toml_item,
}


def without_idioms(text: str, found: Findings) -> str:
    if cut := re.search(_CUT_SHORT, text, _FLAGS):
        found.warn(_line(cut), "Some rows or values seem to have been left out here.")
    # R prints a named vector as two lines of equal width, each ending in a space.
    if (vector := _NAMED_VECTOR.search(text)) and len(vector[1]) == len(vector[2]):
        found.warn(_line(vector), "Two rows of numbers were read as starts above their ends.")
        text = _NAMED_VECTOR.sub(r"from \1\nto \2", text)
    for idiom, rewrite in _REWRITES.items():
        text = re.sub(idiom, partial(_on_as_many_lines, rewrite), text, flags=_FLAGS)
    return text


def _on_as_many_lines(rewrite: Rewrite, old: re.Match[str]) -> str:
    new = old.expand(rewrite) if isinstance(rewrite, str) else rewrite(old)
    return new + "\n" * (old[0].count("\n") - new.count("\n"))


def _line(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1
