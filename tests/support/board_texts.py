"""One board, 5→31 42→77 58→17 91→64, in the ways that people and programs write it."""

from ladders.game.board import Board

BOARD = Board({5: 31, 42: 77, 58: 17, 91: 64})
JUMPS = BOARD.jumps


def each(pattern, joint="\n"):
    """The pattern filled in for each jump: its start, end, kind, length and row numbers."""
    return joint.join(
        pattern.format(
            s=jump.start,
            e=jump.end,
            kind=jump.kind,
            length=jump.length,
            top=max(jump),
            bottom=min(jump),
            i=row,
            n=row + 1,
        )
        for row, jump in enumerate(JUMPS)
    )


SEPARATORS = [" ", "\t", ",", ", ", ";", "|", "/", ":", ": ", "=", "-", " - ", "–", ">", "->"]
SEPARATORS += [" --> ", "=>", "→", " ⟶ ", "..", " to ", "to", " ↗ "]

LITERALS = {
    "map": "{" + each('"{s}": {e}', ", ") + "}",
    "map of strings": "{" + each('"{s}": "{e}"', ", ") + "}",
    "map of floats": "{" + each("{s}.0: {e}.0", ", ") + "}",
    "lists": "[" + each("[{s}, {e}]", ",") + "]",
    "indented lists": "[\n" + each("  [\n    {s},\n    {e}\n  ]", ",\n") + "\n]",
    "strings": "[" + each('"{s}->{e}"', ",") + "]",
    "one string": '{"jumps": "' + each("{s}-{e}", ",") + '"}',
    "records": "[" + each('{{"id": {n}, "to": {e}, "from": {s}, "size": 2}}', ",") + "]",
    "records with text": "["
    + each('{{"name": "No. {n}, from 2 to 3", "start": {s}, "end": {e}, "x": null}}', ",")
    + "]",
    "records of tops": "["
    + each('{{"kind": "{kind}", "top": {top}, "bottom": {bottom}}}', ",")
    + "]",
    "records by square": "{" + each('"{s}": {{"to": {e}, "type": "{kind}"}}', ",") + "}",
    "records of square and target": "[" + each('{{"target": {e}, "square": {s}}}', ",") + "]",
    "triples": "[" + each('("{kind}", {s}, {e})', ", ") + "]",
    "nested": '{"game": {"board": {"ladders": [[5,31],[42,77]], "snakes": [[58,17],[91,64]]}}}',
    "heads and tails": '{"snakes": [{"head": 58, "tail": 17}, {"head": 91, "tail": 64}],'
    ' "ladders": [{"bottom": 5, "top": 31}, {"bottom": 42, "top": 77}]}',
    "columns": '{"to": [31, 77, 17, 64], "from": [5, 42, 58, 91]}',
    "a header list": '[["to", "from"], ' + each("[{e}, {s}]", ", ") + "]",
    "pandas columns": '{"to":{'
    + each('"{i}":{e}', ",")
    + '},"from":{'
    + each('"{i}":{s}', ",")
    + "}}",
    "pandas index": "{" + each('"{i}":{{"to":{e},"from":{s}}}', ",") + "}",
    "pandas split": '{"columns":["to","from"],"index":[0,1,2,3],"data":['
    + each("[{e},{s}]", ",")
    + "]}",
    "json lines": each('{{"from": {s}, "to": {e}}}'),
    "python with any name": "import numpy as np\nmy_board = {" + each("{s}: {e}", ", ") + "}",
    "python annotated": "JUMPS: dict[int, int] = {" + each("{s}: {e}", ", ") + "}",
    "python assignments": each("board[{s}] = {e}"),
    "python calls": "[" + each("Jump(start={s}, end={e})", ", ") + "]",
    "python zip": "dict(zip([5, 42, 58, 91], [31, 77, 17, 64]))",
    "numpy scalars": "{" + each("np.int64({s}): np.int64({e})", ", ") + "}",
    "numpy printed": "[[ 5. 31.]\n [42. 77.]\n [58. 17.]\n [91. 64.]]",
    "numpy saved": "# to from\n" + each("{e:.18e} {s:.18e}"),
    "javascript": "/* 2 of\neach */ const ladders = {5: 31, 42: 77}; // up 26\n"
    "export const snakes = new Map([[58, 17], [91, 64]]);",
    "javascript records": "let jumps = ["
    + each("{{ startSquare: {s}, endSquare: {e} }}", ",\n")
    + ",];",
    "java": each("jumps.put({s}, {e});"),
    "r named": "c(" + each('"{s}" = {e}', ", ") + ")",
    "r backticks": "jumps <- c(" + each("`{s}` = {e}L", ", ") + ")",
    "r set names": "setNames(c(31, 77, 17, 64), c(5, 42, 58, 91))",
    "r names": "x <- c(31, 77, 17, 64)\nnames(x) <- c(5, 42, 58, 91)",
    "r dput": 'structure(c(31, 77, 17, 64), names = c("5", "42", "58", "91"))',
    "r str": " $ to  : num  31 77 17 64\n $ from: num  5 42 58 91",
    "r list": "list(" + each("c({s}, {e})", ", ") + ")",
    "r rbind": "rbind(" + each("c({s}, {e})", ", ") + ")",
    "r cbind": "m <- cbind(c(5, 42, 58, 91), c(31, 77, 17, 64))",
    "r indexing": "board[c(5, 42, 58, 91)] <- c(31, 77, 17, 64)",
    "r matrix": "matrix(c(5, 42, 58, 91, 31, 77, 17, 64), ncol = 2)",
    "r matrix by row": "matrix(c(5,31, 42,77, 58,17, 91,64), ncol = 2, byrow = TRUE)",
    "r matrix of two rows": "matrix(c(5, 31, 42, 77, 58, 17, 91, 64), nrow = 2)",
    "r frames": "ladder.df <- data.frame(start = c(5, 42), end = c(31, 77))\n"
    "slide.df <- data.frame(start = c(58, 91),\n  end = c(17, 64), stringsAsFactors = FALSE)",
    "r vectors in any order": "chute_end = c(17, 64)\nladder_start = c(5, 42)\n"
    "chute_start = c(58, 91)\nladder_end = c(31, 77)",
    "r lengths": "ladder_start = c(5, 42); ladder_length = c(26, 35)\n"
    "chute_start = c(58, 91); chute_length = c(41, 27)",
    "r tribble": "tribble(\n~to, ~from,\n" + each("{e}, {s},") + "\n)",
    "r printed list": "$to\n[1] 31 77 17\n[4] 64\n\n$from\n[1]  5 42 58 91",
    "yaml map": "ladders:\n  5: 31\n  42: 77\nchutes:\n  58: 17\n  91: 64",
    "yaml records": "---\njumps:\n" + each("  - end: {e}\n    start: {s}\n    type: {kind}"),
    "yaml lists": each("- - {s}\n  - {e}"),
    "yaml columns": "to:\n" + each("- {e}") + "\nfrom:\n" + each("- {s}"),
    "toml": each("[[{kind}s]]\nfrom = {s}\nto = {e}"),
    "fenced": "```json\n{" + each('"{s}": {e}', ", ") + "}\n```",
}

TABLES = {
    "any order": "Note,To,Kind,From\n" + each('"row {n}, 2 to 3",{e},{kind},{s}'),
    "titled": "Family board 2024;;\n;;\nto;from;\n" + each("{e};{s};") + "\n;;",
    "sep line": "sep=;\nto;from\n" + each("{e},0;{s},0"),
    "floats": "to\tfrom\n" + each("{e}.0\t{s}.00"),
    "lengths": "from,length\n" + each("{s},{length}"),
    "lengths beside ends": "from,length,to\n" + each("{s},{length},{e}"),
    "square and target": "goes to,square\n" + each("{e},{s}"),
    "tops": "type,top,bottom\n" + each("{kind},{top},{bottom}"),
    "heads": "tail,head\n" + each("{e},{s}"),
    "two tables": "Ladders\nbottom,top\n5,31\n42,77\n\nSnakes\nbottom,top\n17,58\n64,91",
    "one header, two headings": "top,bottom\nLadders,\n31,5\n77,42\nChutes,\n58,17\n91,64",
    "line breaks in a cell": "from,note,to\n" + each('{s},"see\n7 to 9",{e}'),
    "r table with commas": "to,from\n" + each("{n},{e},{s}"),
    "single spaces": "Ladder End Ladder Start Snake End Snake Start\n31 5 17 58\n77 42 64 91",
    "no header, side by side": "5,31,,58,17\n42,77,,91,64",
    "german": "Nach;Von\n" + each("{e};{s}"),
    "pandas csv": ",to,from\n" + each("{i},{e},{s}"),
    "pandas csv without names": "0,1\n" + each("{s},{e}"),
    "pandas printed": "   to  from    kind\n" + each("{i}  {e}  {s:4}  {kind:>6}"),
    "pandas series": each("{s:<2}    {e}") + "\ndtype: int64",
    "pandas transposed": ",0,1,2,3\nto,31,77,17,64\nfrom,5,42,58,91",
    "r csv": '"","to","from"\n' + each('"{n}",{e},{s}'),
    "r table": '"to" "from"\n' + each('"{n}" {e} {s}'),
    "r printed": "  to from\n" + each("{n} {e} {s:4}"),
    "r printed matrix": "     [,1] [,2]\n" + each("[{n},] {s:4} {e:4}"),
    "r printed named matrix": "     to from\n" + each("[{n},] {e} {s:4}"),
    "r tibble": "# A tibble: 4 × 2\n     to  from\n  <dbl> <dbl>\n" + each("{n} {e:5} {s:5}"),
    "markdown": "## Board\n\n| # | **To** | From |\n|---|---:|:-:|\n" + each("| {n} | {e} | {s} |"),
    "spaced headings": "End square   Start square\n" + each("{e}           {s}"),
    "side by side": "ladder start,chute start,ladder end,chute end\n5,58,31,17\n42,91,77,64",
    "side by side, uneven": "from,to,,from,to\n5,31,,58,17\n42,77,,,\n,,,91,64",
    "side by side, two header rows": "Ladders,,Snakes,\ntop,bottom,top,bottom\n"
    "31,5,58,17\n77,42,91,64",
    "side by side, in cells": "| Ladders | Chutes |\n|-|-|\n| 5→31 | 58→17 |\n| 42→77 | 91→64 |",
    "transposed": "kind\tladder\tladder\tchute\tchute\nto\t31\t77\t17\t64\nfrom\t5\t42\t58\t91",
    "no header, with kinds": each("{kind},{s},{e}"),
    "no header, kinds last": each("{s},{e},{kind}"),
    "no header, with lengths": each("{s},{e},{length}"),
    "no header, quoted": each('"{s}","{e}"'),
}

SENTENCES = {
    "from and to": each("A {kind} from square {s} to square {e}."),
    "to and from": each("a {kind} to {e} from {s}", ", "),
    "end first": each("{e} from {s}"),
    "left arrows": each("{e} <- {s}"),
    "a paragraph": "There's a ladder from 5 to 31 and one from 42 to 77. "
    "Snakes go from 58 down to 17, and 91 to 64.",
    "landing": each("Landing on {s} takes you to {e}"),
    "tops": each("The {kind} has its bottom at {bottom} and its top at {top}"),
    "numbered": each("{n}) {s} to {e} ({length:+})"),
    "numbered by kind": each("{kind} #{n}: from {s} to {e}"),
    "bullets": each("- {s} -> {e} ({kind})"),
    "remarks": each("* From {s} to {e} (whoever lands on {s} moves {length:+} squares)"),
    "lists": "Ladders: 5-31, 42-77; chutes: 58-17, 91-64",
    "commas within": each("{s},{e}", " "),
    "commas between": each("{s} {e}", ", "),
    "parentheses": each("({s}, {e})", " "),
    "counted": "2\n5 31\n42 77\n2\n58 17\n91 64",
    "counted headings": "Ladders (2):\n5 31\n42 77\n2 snakes\n58 17\n91 64",
    "gains": "5 +26\n42: +35\n58 17\n91 64",
    "described": "The board has 100 spaces, 2 ladders and 2 chutes.\n" + each("{s} {e}"),
    "in brackets": "jumps = [" + each("{s}-{e} ({kind})", " | ") + "]",
    "numbered in brackets": "jumps = [" + each("{kind} {n} goes from {s} to {e}", ", ") + "]",
    "keyed in brackets": "jumps = [\n" + each("{kind}: start {s}, end {e}") + "\n]",
    "a legend": "Jumps (to, from): " + each("({e}, {s})", ", "),
    "two legends": "Ladders (top, foot): 31-5, 77-42; snakes (tail, head): 17-58, 64-91",
    "lengths first": each("A {kind} of length {length} at {s}"),
    "with notes": each("{s} to {e} - a nice one", ", "),
    "signed moves": each("{s},{length:+}"),
    "commented out": "# 7 50\n" + each("{s} {e}  # number {n}"),
}

WITH_A_WARNING = {
    "flat": ("[" + each("{s}, {e}", ", ") + "]", "two at a time"),
    "row numbers": (each("{n},{s},{e}"), "row number"),
    "unnamed pandas csv": (",0,1\n" + each("{i},{s},{e}"), "row number"),
    "r printed names": (" 5 42 58 91 \n31 77 17 64 ", "starts above their ends"),
    "title with numbers": ("Week 7, board 12\n" + each("{s} {e}"), "Line 1: “Week 7"),
    "title with a range": ("Pages 7-12\n" + each("{s} {e}"), "Line 1: “Pages 7"),
    "title with a year": ("2024 edition\n" + each("{s} {e}"), "Line 1: “2024"),
    "title with a date": ("Saved 2024-03-09\n" + each("{s} {e}"), "Line 1: “Saved"),
    "totals": ("kind,from,to\n" + each("{kind},{s},{e}") + "\nTotal,96,89", "Line 6: “Total"),
    "other lists": ('{"grid": [10, 12], "jumps": {' + each('"{s}": {e}', ",") + "}}", "grid"),
    "other numbers": ('{"rows": 7, "cols": 9, "jumps": {' + each('"{s}": {e}', ",") + "}}", "rows"),
    "unknown headings": ("Here,There\n" + each("{s},{e}"), "Line 1: Under “Here,There”"),
    "an unknown rule": (each("{s} {e}") + "\nYou win by overshooting", "Line 5: “You win"),
    "a frame cut short": ("from,to\n" + each("{s},{e}") + "\n..  ...", "Line 6: Some rows"),
    "a list cut short": ("[" + each("({s}, {e})", ", ") + ", ...]", "Line 1: Some rows"),
    "a tibble cut short": (each("{s} {e}") + "\n# ℹ 11 more rows", "Line 5: Some rows"),
    "a script": (
        "JUMPS = {" + each("{s}: {e}", ", ") + "}\ndef matrix(k=6, fast=True):\n  return eye(101)",
        "was skipped",
    ),
    "blank rows": ("Ladders: 5,31\n\n42,77\n\nSnakes: 58,17; 91,64", "part of the list above"),
    "a denial": (each("{s} {e}") + "\nThere is no ladder from 8 to 50.", "Line 5: “There is no"),
    "a removal": (each("{s} {e}") + "\nI removed the snake from 98 to 78.", "Line 5: “I removed"),
    "a table of results": (
        "| From | To |\n" + each("| {s} | {e} |") + "\n\n| Spinner | Turns |\n|-|-|\n| 6 | 39 |",
        "Line 7: The table under “| Spinner | Turns |” was skipped",
    ),
    "a repeat": (each("{s} {e}") + "\n5 31", "Line 5: 5→31 is listed twice"),
    "a wrong heading": ("Chutes\n" + each("{s} {e}"), "Line 2: 5→31 is called a chute"),
    "a wrong kind": ("kind,from,to\n" + each("ladder,{s},{e}"), "Line 4: 58→17 is called a ladder"),
    "a wrong type": (each('{{"from": {s}, "to": {e}, "type": "snake"}}'), "5→31 is called a chute"),
    "a wrong length": ("from,to,length\n" + each("{s},{e},26"), "42→77 is +35, not 26"),
    "a wrong remark": (each("{s} to {e} (+26)"), "Line 2"),
}

CLEAR = {
    f"{family}: {name}": text
    for family, texts in {"literal": LITERALS, "table": TABLES, "words": SENTENCES}.items()
    for name, text in texts.items()
}
