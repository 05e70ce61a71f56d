"""Goes through a text line by line, and gives each to its shape: table, literal or sentence."""

import re
from itertools import accumulate

from ladders.errors import quoted
from ladders.formats.boards import exercise, literals
from ladders.formats.boards.columns import Column, paired
from ladders.formats.boards.findings import Findings, Mention, Statement, Written
from ladders.formats.boards.fitting import accepted_jumps
from ladders.formats.boards.idioms import without_idioms
from ladders.formats.boards.labels import label, sides_in
from ladders.formats.boards.rules import take_rules
from ladders.formats.boards.sentences import NUMBER, statement
from ladders.formats.boards.tables import Table, check_other_headings, is_other_table, table_at
from ladders.game.board import Board

_MARKER = re.compile(
    r"""[ \t]*+ (?:\d++[.)] | \[\d++,?\] | \(\d++\) | [-*•]) (?=[ \t]++(?![=<]))  # of an item
    | \#++ (?=\ *+\w++:?\ *+$)  # of a one-word heading""",
    re.VERBOSE,
)
_COMMENT = re.compile(rf"""("[^"]*+") | {literals.COMMENT}""", re.VERBOSE)
_OPENS_A_LITERAL = re.compile(
    r"""[\[{] | (?:=|<-)\ *+\( | \(\ *+$
    | \w\( (?!\d++\)\ \d)  # a call, but not the item's number in "Ladder(1) 3-22" """,
    re.VERBOSE,
)
_COUNT = re.compile(
    r"""(?<=adder\ |chute\ |snake\ ) \#\d++  # Ladder #2
    | (?<=s\ ) \(\d++\) (?=:|\ *+$)  # Ladders (9):
    | (?:^\ ?|(?<=[a-z,:]\ )(?<!\bto\ ))
      (?:\d++\ (?:ladder|chute|snake|jump)s | 1\ (?:ladder|chute|snake))\b
      (?![ :=]*+(?:\d|from|to))  # 9 ladders""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_SQUARES = re.compile(
    r"""https?://\S++
    | (?<![\d.-]) \d{1,4}+([-/.])\d\d?\1\d{2,4}+ (?![\d-]) (?:[T ]\d++:[\d:.]++)?  # a date
    | \b\d\d?:\d\d (?::\d\d | \ ?[aApP][mM])  # a time
    | \b\d++\ rows,?\ (?:and\ )?\d++\ columns""",
    re.VERBOSE,
)
_RULE_WORD = re.compile(
    r"""exact|overshoot|bounc|again\b
    | \b(?:dice|needs?|needed|must|rolls?|throws?|spins?|six(?:es)?|doubles?|turn|wins?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ROW = re.compile(r"[\d\W]++")
_CELLS = re.compile(r"""["']?(?: *+[,;|\t] *+| ++)["']?""")


class Reader:
    """Gathers statements and loose columns, and remembers what the last heading said."""

    def __init__(self, found: Findings, lengths_of: Board) -> None:
        self.found, self.lengths_of = found, lengths_of
        self.statements: list[Statement] = []
        self.columns: list[Column] = []
        self.kind = ""
        self.is_under_heading = self.is_numbered = self.has_jumps = self.has_named_jumps = False
        self.open_column: Column | None = None
        self.tables: list[Table] = []
        self.interruption: Written | None = None
        """A heading in words that we do not know, just after some jumps."""

    def read(self, text: str) -> list[Mention]:
        text = without_idioms(text, self.found) + "\n"
        lines = text.split("\n")
        offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        done = 0
        for index, line in enumerate(lines):
            if index < done or not line.strip():
                continue
            if table := table_at(lines, index):
                self.tables.append(table)
                self.has_named_jumps, self.has_jumps, self.interruption = True, False, None
            elif (
                self.has_named_jumps and not self.is_under_heading and is_other_table(lines, index)
            ):
                done = next(n for n in range(index + 1, len(lines)) if not _ROW.fullmatch(lines[n]))
                self.found.warn(index + 1, f"The table under {quoted(line.strip())} was skipped.")
            elif self.tables and self.tables[-1].take(line, index + 1, self.kind):
                self._note_jumps(are_bare=True)
            else:
                check_other_headings(lines, index, self.found)
                start = marker.end() if (marker := _MARKER.match(line)) else 0
                rest = _COMMENT.sub(lambda comment: comment[1] or "", line[start:])
                if _is_literal(rest):
                    literal, done = literals.parse(text, offsets[index] + start, index + 1)
                    self._literal(literal)
                else:
                    for sentence in re.split(r"(?<=[.!]) ++(?=[A-Z][a-z ])", rest):
                        self._sentence(sentence, index + 1)
        for table in self.tables:
            for kind in table.rows:
                self._record("", table.columns(kind))
        self._pair_loose_columns()
        return accepted_jumps(self.statements, self.found)

    def _note_jumps(self, are_bare: bool) -> None:
        """Bare rows under a heading such as "Board B" or "Scores" may not be of this board."""
        if self.interruption and are_bare:
            text, line = self.interruption
            self.found.warn(line, f"What follows {quoted(text)} was read as more of the board.")
        self.has_jumps, self.interruption = True, None

    def _literal(self, literal: literals.Bracket) -> None:
        kind = self.kind
        for part in literals.unfold(literal):
            if isinstance(part, literals.Record):
                context = label(part.name).kind or kind
                self._record(part.name, [c._replace(context=context) for c in part.columns])
            elif isinstance(part, Column):
                self.columns.append(part)
            else:
                self._sentence(*part)
            self.open_column, self.kind = None, kind
        self.kind = "" if any(inner.key for inner in literal.brackets) else kind

    def _record(self, name: str, columns: list[Column]) -> None:
        if mentions := paired(columns, self.found):
            said = Statement(f"{name} {mentions[0].jump}", mentions[0].line, mentions)
            if label(name).is_foreign:
                said.subject, said.lead = "other", f"{name}:"
            self.statements.append(said)

    def _sentence(self, text: str, line: int) -> None:
        for aside in _NO_SQUARES.finditer(text):
            self.found.skip(text if len(text) <= 40 else aside[0], line)
        text = take_rules(_NO_SQUARES.sub(" ", text), line, self.found)
        text = _COUNT.sub(lambda count: re.sub(r"[\d#()]", "", count[0]), text)
        text = re.sub(r"(?<=\d)to(?=\d)", " to ", text)
        first = NUMBER.search(text)
        if not first:
            self._heading(text, line)
        elif not self._column(text[: first.start()], text[first.start() :], line):
            said = statement(text, line, self.kind, self.is_numbered)
            self.is_numbered |= said.row is not None
            if self.is_under_heading and said.mentions and not said.subject and said.form != "/":
                said.subject = "jumps"
            if said.mentions and said.subject != "other":
                self._note_jumps(are_bare=not said.is_worded and not said.subject)
                self.has_named_jumps |= said.is_worded and said.subject == "jumps"
            self.statements.append(said)
            self.is_under_heading, self.open_column = False, None

    def _heading(self, text: str, line: int) -> None:
        """Note what a line without numbers says of the lines below it."""
        words, said = re.findall(r"\w++", text), label(text)
        if _RULE_WORD.search(text):
            advice = "A rule is read only as in “opening: 6” or “finish: exact”."
            self.found.warn(line, f"{quoted(text.strip())} was skipped. {advice}")
        elif re.search(r"\d", text):
            self.found.skip(text, line)
        if not words:
            return
        self.open_column = None
        is_aside = said.is_foreign and self.has_jumps
        self.interruption = Written(text.strip(), line) if is_aside else None
        if label(words[0]).role == "kind":
            kinds = [Written(word, line) for word in words if label(word).kind]
            self.columns.append(Column(words[0], kinds, line))
            return
        self.kind = said.kind if said.names_jumps or said.role else self.kind
        self.is_under_heading = bool(said.kind) and not said.has_unknown
        if len(sides_in(text)) == 1:
            self.open_column = Column(text.strip(), [], line)
            self.columns.append(self.open_column)

    def _column(self, lead: str, rest: str, line: int) -> bool:
        """Take a line such as "to, 22, 84" or "<to>22</to>", or more cells for the open column."""
        rest = re.sub(r"</\w++>", "", rest).rstrip(" \t,;|.\"')")
        cells, name = [Written(cell, line) for cell in _CELLS.split(rest)], label(lead)
        if not all(cell.is_number or cell.text in ("", "NA") for cell in cells):
            return False
        if name.role and (name.names_jumps or not name.has_unknown):
            blanks = [Written("", line)] * max(len(re.findall(r"[,;]", lead)) - 1, 0)
            self.columns.append(Column(lead.strip(" ,;:=\t"), blanks + cells, line, self.kind))
            self.open_column = None
        elif self.open_column and not re.search(r"\w", lead):
            self.open_column.cells.extend(cells)
        else:
            return False
        return True

    def _pair_loose_columns(self) -> None:
        """Pair the vectors and fields from all over the text. A lone "start" is the board's."""
        columns = [c for c in self.columns if c.cells or c.label.kind]
        lone = [c for c in columns if len(c.cells) == 1 and c.label.side and not c.label.kind]
        strays = [c for c in lone if c.label.role not in ("start", "end")]
        if len(strays) == 1:  # Such as the "tail" of a distribution.
            self.found.skip(f"{strays[0].name} {strays[0].cells[0].text}", strays[0].line)
            lone.remove(strays[0])
            columns.remove(strays[0])
        starts = [c for c in lone if re.match(r"(?i)\W*(?:const |let )?start", c.name)]
        if len(starts) == 1 and len(lone) == 2:
            mentions = paired([column._replace(context="") for column in lone], self.found)
            self.statements.append(Statement(starts[0].name, lone[0].line, mentions, lead="start"))
            columns = [column for column in columns if column not in lone]
        elif len(starts) == 1 and len(lone) % 2:
            self.found.set("start", str(starts[0].cells[0].whole()), starts[0].line)
            columns.remove(starts[0])
        if exercise.are_starts(columns):
            mentions = exercise.placed(columns, self.lengths_of, self.found)
            self.statements.append(Statement("", columns[0].line, mentions))
        elif columns:
            self._record("", columns)


def _is_literal(text: str) -> bool:
    """Whether a bracket of code opens before any number, and holds a number or further lines."""
    opener, number = _OPENS_A_LITERAL.search(text), NUMBER.search(text)
    if not opener:
        return False
    is_open = len(re.findall(r"[(\[{]", text)) > len(re.findall(r"[)\]}]", text))
    return opener.start() < number.start() if number else is_open
