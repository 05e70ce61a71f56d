"""The idioms of R, Python and YAML, rewritten as plainer text with the same line numbers."""

import re
from collections.abc import Callable
from functools import partial

from ladders.formats.findings import Findings
from ladders.formats.labels import label
from ladders.formats.text import error_at

Rewrite = str | Callable[[re.Match[str]], str]

_VECTOR = r"((?:c|np\.array)?+(?:\(\[[^\[\]]*+\]\)|\([^()]*+\)|\[[^\[\]]*+\]))"
_IS = r" *+(?:<-|=) *+"
_CUT_SHORT = re.compile(r"(?:^|[,\[(]|\.\. ) *+(?:\.\.\.|…) *+(?:[,\]).]|$)|\d more rows?\b", re.M)
_NAMED_VECTOR = re.compile(r"^((?: *+\d++ ){3,}+)\n((?: *+\d++ ){3,}+)$", re.MULTILINE)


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


_REWRITES: dict[str, Rewrite] = {
    r"/\*(?s:.*?)(?:\*/|\Z)": "",
    # What spreadsheets, pandas and R print around a table, and then pandas' column numbers.
    r'^[ \t]*+(?:"?sep=|```|(?:Name:.*)?dtype:|\[\d++ rows x|\[,1\]).*+': "",
    r'^[ \t]*+(?:,0|(?:[\w"]*+[,;\t])?"?0"?[,; \t]++"?1"?(?:[,; \t]++"?2\b[\d",; \t]*+)?) *+$': "",
    # A cell with line breaks in it.
    r'(?<![^,;\t\n])"[^"\n]*+(?:\n[^"\n]*+){1,19}+"(?![^,;\t\n]).*+': lambda m: m[0].replace(
        "\n", " "
    ),
    r"\b(?:np|numpy)\.(?:int|float)\d++\(([^()]*+)\)": r"\1",
    # dest[3] = 22
    rf"(?<!\w)(\w*+)\[\[?[\"']?(\d++)[\"']?\]\]?{_IS}([+-]?\d++)": lambda m: (
        f"{label(m[1]).kind if label(m[1]).role else m[1]}: {m[2]} -> {m[3]}"
    ),
    # Two vectors that only a function, or R's names, make the starts and the ends.
    rf"\b(?:zip|cbind|column_stack|frame)(\(\(??)\s*+{_VECTOR},\s*+{_VECTOR}(?=\s*+\))": (
        r"list\1from = \2, to = \3"
    ),
    rf"\b(?:setNames|structure)\({_VECTOR},\s*+(?:[.\w]++{_IS})?{_VECTOR}": r"c(to=\1, from=\2",
    rf"\b\w++\[{_VECTOR}\]{_IS}{_VECTOR}": r"c(from=\1, to=\2)",
    rf"\b(\w++){_IS}{_VECTOR}\s++names\(\1\){_IS}{_VECTOR}": r"c(to=\2, from=\3)",
    r"\bmatrix\(\s*+(?:data *+= *+)?c\(([^()]*+)\)(,[^()]*?(?:ncol|nrow)[^()]*+)(?=\))": _matrix,
    r"\btribble\(((?:\s*+~\w++,)++)([^()]*+)": _tribble,
    # An item of a YAML list, or of a TOML one, is a record.
    r"^( *+)- (?:- )?(\w++:.*+(?:\n\1 ++\w++:.*+)++|\d++(?:\n\1 ++- \d++$)++)": lambda m: (
        "{" + re.sub(r"(?m)^ *- |#.*", "", m[2]) + "}"
    ),
    r"^\[\[(\w++)\]\]((?:\n *+\w++ *+=.*+)++)": lambda m: f"{m[1]}={{{re.sub('#.*', '', m[2])}}}",
}


def without_idioms(text: str, found: Findings) -> str:
    if cut := _CUT_SHORT.search(text):
        found.warn(_line(cut), "Some rows or values seem to have been left out here.")
    # R prints a named vector as two lines of equal width, each ending in a space.
    if (vector := _NAMED_VECTOR.search(text)) and len(vector[1]) == len(vector[2]):
        found.warn(_line(vector), "Two rows of numbers were read as starts above their ends.")
        text = _NAMED_VECTOR.sub(r"from \1\nto \2", text)
    for idiom, rewrite in _REWRITES.items():
        text = re.sub(idiom, partial(_on_as_many_lines, rewrite), text, flags=re.MULTILINE)
    return text


def _on_as_many_lines(rewrite: Rewrite, old: re.Match[str]) -> str:
    new = old.expand(rewrite) if isinstance(rewrite, str) else rewrite(old)
    return new + "\n" * (old[0].count("\n") - new.count("\n"))


def _line(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1
