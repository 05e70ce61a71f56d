"""A class's students, each of whom can be found by any cell that singles out their row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import filterfalse, pairwise

from ladders.game.students import canonical
from ladders.homework.codes import code_in, is_test_row
from ladders.homework.platforms import Clue, code_clue, name_clue, uploader_clues
from ladders.homework.roster import Roster

_SCORE = re.compile(r"\d{1,3}([.,]\d+)?|.?")
"""A number or a letter that only happens to be one student's."""
_NAME_HEADING = re.compile(r"(?:student|(?:student|full|first|last|given|family|sur)? ?name)")
_CANVAS = {"Student", "LastName", "SIS Login ID"}


class Register:
    """A student is known by their code in the roster's own column."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        rows = {code: roster.rows[index] for code, index in roster.students.items()}
        self.rows = {c: row for c, row in rows.items() if not is_test_row(row.cells)}
        self._code_columns = list(roster.code_columns)
        headings = enumerate(map(canonical, roster.headings))
        self._name_columns = [n for n, heading in headings if _NAME_HEADING.fullmatch(heading)]
        self._by_code = {canonical(code): code for code in self.rows}
        self._by_clue: dict[Clue, set[str]] = defaultdict(set)
        for student in self.rows:
            for clue in self._clues_to(student):
                self._by_clue[clue].add(student)
        id_columns = {roster.column, *self._code_columns}.difference(self._name_columns)
        self._by_id: dict[Clue, set[str]] = defaultdict(set)
        for student, row in self.rows.items():
            for cell in filterfalse(_SCORE.fullmatch, map(row.cell, id_columns)):
                self._by_id[code_clue(code_in(cell))].add(student)
        self._by_clue |= self._by_id  # The login “lee” outranks a classmate's surname.

    def with_code(self, typed: str) -> str | None:
        """The student whose login, number or email this is."""
        return self._by_code.get(canonical(typed)) or self._only([code_clue(typed)])

    def sharing(self, typed: str) -> set[str]:
        """Everyone who has this as a login, number or email."""
        return self._by_id.get(code_clue(typed), set())

    def uploader_of(self, path: str) -> str | None:
        return self._only(uploader_clues(path))

    def codes_of(self, student: str) -> list[str]:
        """Each code from which `assign` may have made their board, the likeliest first."""
        others = (code_in(self.rows[student].cell(column)) for column in self._code_columns)
        return list(dict.fromkeys(filter(None, [*self.roster.spellings[student], *others])))

    def label(self, student: str) -> str:
        """Their code, with their name if the list has it: 48211 (Lee, Ann)."""
        name = " ".join(map(self.rows[student].cell, self._name_columns))
        return f"{student} ({name})" if name.strip() not in ("", student) else student

    def _only(self, clues: list[Clue]) -> str | None:
        """The student to whom the first decisive clue points."""
        fits = (self._by_clue.get(clue, set()) for clue in clues if clue[1])
        return next((min(students) for students in fits if len(students) == 1), None)

    def _clues_to(self, student: str) -> Iterator[Clue]:
        row = self.rows[student]
        cells = [code_in(cell) for cell in row.cells if not _SCORE.fullmatch(cell)]
        for cell in [*self.roster.spellings[student], *cells]:
            yield from (code_clue(cell), code_clue(cell.partition("@")[0]), name_clue(cell))
        for one, other in pairwise(row.cells):
            yield from (name_clue(one + other), name_clue(other + one))
        if "ID" in (headings := self.roster.headings) and _CANVAS & {*headings}:
            yield "canvas", row.cell(headings.index("ID"))
        if participant := re.fullmatch(r"\D{6,}(\d+)", row.cell(0)):  # In any language.
            yield "moodle", participant[1]
