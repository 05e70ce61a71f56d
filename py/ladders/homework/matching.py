"""Finds whose each file is, from the platform's name for it, the code in it and its board.

Where these disagree, the platform is believed, since a student signs in to it. Failing that the
board is, unless its owner has other work. Every such dispute is put in words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from ladders.errors import quoted
from ladders.formats.hand_in import read_placement
from ladders.game.placement import lengths
from ladders.game.settings import Settings
from ladders.homework.assignment import Homework
from ladders.homework.platforms import uploader_clues
from ladders.homework.register import Register
from ladders.homework.submission import Submission, cause
from ladders.words import listed

Lengths = tuple[int, ...]
CHECK_THE_SALT = "Its board is no student's. Check the class list and the salt."


@dataclass
class Evidence:
    """A file, and the student who uploaded it, whose code it bears, and whose board it is on."""

    file: Submission
    lengths: Lengths | None
    """Of its jumps. None if it gives only starts, or nothing."""
    uploader: str | None
    signer: str | None
    board_owner: str | None = None
    game: Settings | None = None
    """What was asked on a board of these lengths, if its own code or some student's gives one."""

    @property
    def students(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.uploader, self.signer, self.board_owner))))

    @property
    def is_disputed(self) -> bool:
        return len(self.students) > 1

    @property
    def is_work(self) -> bool:
        """Whether it is a hand-in or a student's placement, and not a program or a note."""
        return bool(self.file.game or (not self.file.fault and (self.game or self.file.code)))

    @property
    def is_from_outsider(self) -> bool:
        """Whether a platform named it for somebody who is not on the class list."""
        return not self.uploader and bool(uploader_clues(self.file.name))

    def standing(self, score: float | None) -> tuple[bool, bool, bool, bool, float, str]:
        """Of one student's files, the highest is marked.

        Anyone can type a classmate's code, so only a known uploader's last beats their best.
        """
        is_agreed, is_sure = not (self.is_disputed or self.is_from_outsider), bool(self.uploader)
        best = 0 if is_sure else score or 0
        return self.is_work, is_agreed, score is not None, is_sure, best, self.file.work.saved


@dataclass
class Matches:
    has_own_boards: bool
    files: dict[str, list[tuple[Evidence, Settings]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """Each student's, with the game on which each is to be marked."""
    doubts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each student, what the instructor should look into."""
    strays: list[tuple[str, str]] = field(default_factory=list)
    """The name of each file that is nobody's, and why."""


def match(found: Sequence[Evidence], register: Register, homework: Homework) -> Matches:
    """Sort files among the students, who have a board each if there is a salt or any file does."""
    _seek_other_boards(found, register, homework)
    shared = homework.edition
    matches = Matches(bool(homework.salt) or any(each.game for each in found))
    have_work = {each.students[0] for each in found if each.students and each.lengths}
    knows_uploaders = any(each.uploader for each in found)
    owners = [_owner(each, have_work) for each in found]
    in_use = {(owner, each.lengths) for owner, each in zip(owners, found, strict=True)}
    for owner, each in zip(owners, found, strict=True):
        if owner is None:
            matches.strays.append((each.file.name, _why_stray(each, shared)))
            continue
        # Students who swap boards are marked on those that they used. A copy is not.
        is_copy = each.board_owner != owner and (each.board_owner, each.lengths) in in_use
        if not matches.has_own_boards:
            game = shared
        elif each.game and not is_copy:
            game = each.game
        else:
            game = next(homework.may_have_asked(each.file.code if each.signer == owner else owner))
        matches.files[owner].append((each, game))
        for student in each.students if each.is_work else ():
            matches.doubts[student] += _doubts(each, owner, register, shared)
        if each.is_from_outsider and knows_uploaders:
            doubt = f"“{each.file.name}” was uploaded under a name that fits no one student."
            matches.doubts[owner].append(doubt)
    return matches


def evidence(file: Submission, register: Register, homework: Homework) -> Evidence:
    """What a file says of whose it is. Its board is sought among those of the students it names."""
    signs = register.uploader_of(file.name), register.with_code(file.code)
    found = Evidence(*with_lengths(file, homework.edition), *signs)
    tries = [(found.signer, file.code)] if file.code else []
    tries += [(each, code) for each in found.students for code in register.codes_of(each)]
    for student, code in tries:
        if _is_unexplained(found, homework.edition):
            found.game = asked_on(file, homework.may_have_asked(code, file.work), found.lengths)
            found.board_owner = student if found.game else None
    return found


def asked_on(file: Submission, fair: Iterable[Settings], on: Lengths | None) -> Settings | None:
    """Of the `fair` settings with the lengths `on`, those that the file names, or the first."""
    first = None
    for asked in (each for each in fair if _lengths(each) == on):
        if not file.game or asked == file.work.settings:
            return asked
        first = first or asked
    return first


def _seek_other_boards(found: Sequence[Evidence], register: Register, homework: Homework) -> None:
    """Give each board that is still unexplained its owner, if anyone in the class has it."""
    sought = defaultdict(list)
    known = {each.lengths: each for each in found if each.board_owner}
    for each in found:
        if not each.board_owner and (twin := known.get(each.lengths)):
            each.board_owner, each.game = twin.board_owner, twin.game
        if _is_unexplained(each, homework.edition):
            sought[each.lengths].append(each)
    # Making a board takes time, so everyone's likeliest code is tried before anyone's next.
    for codes in zip_longest(*map(register.codes_of, register.rows)):
        for student, code in zip(register.rows, codes, strict=True):
            fair = list(homework.may_have_asked(code)) if code and sought else []
            for each in (each for asked in fair for each in sought.pop(_lengths(asked), [])):
                each.board_owner, each.game = student, asked_on(each.file, fair, each.lengths)


def _lengths(settings: Settings) -> Lengths:
    return lengths(settings.game.board.jumps)


def _is_unexplained(found: Evidence, shared: Settings) -> bool:
    """Whether it is on a board that is neither the class's nor yet known as a student's."""
    return not found.game and found.lengths not in (None, _lengths(shared))


def _owner(found: Evidence, have_work: set[str]) -> str | None:
    """The uploader, else the board's owner unless they have other work, else the code's."""
    if found.board_owner in have_work:
        return found.students[0]
    return found.uploader or found.board_owner or found.signer


def _doubts(found: Evidence, owner: str, register: Register, shared: Settings) -> Iterator[str]:
    name, code = f"“{found.file.name}”", quoted(found.file.code)
    if found.is_disputed:
        signs = {
            "was uploaded by": found.uploader,
            f"bears the code {code} of": found.signer,
            "is on the board of": found.board_owner,
        }
        facts = [f"{sign} {register.label(student)}" for sign, student in signs.items() if student]
        yield f"Conflict: {name} {listed(facts)}. It was taken as the work of {owner}."
    if not found.uploader and (others := register.sharing(found.file.code) - {*found.students}):
        other = register.label(min(others))
        yield f"{name} was taken as the work of {owner}, but its code {code} also fits {other}."
    elif found.file.code and not found.signer:
        yield f"{name} bears the code {code}, which is not on the class list."
    if _is_unexplained(found, shared) and not found.file.work.salt:
        yield f"{name} does not fit. {CHECK_THE_SALT}"


def with_lengths(file: Submission, shared: Settings) -> tuple[Submission, Lengths | None]:
    """The lengths of a file's jumps. A bare file that holds no placement gets a fault."""
    if file.game or file.fault:
        return file, lengths(file.game.board.jumps) if file.game else None
    try:
        found = read_placement(file.placement, shared.game.board)
    except Exception as error:
        return replace(file, fault=f"It is no hand-in and no placement. {cause(error)}"), None
    return file, None if found.are_starts else lengths(found.jumps)


def _why_stray(found: Evidence, shared: Settings) -> str:
    if found.file.fault:
        return found.file.fault
    if found.file.code:
        return f"Its code, {quoted(found.file.code)}, is not on the class list."
    if found.lengths is None:
        return "It gives only starts, and no code. Add a line such as “Code: ab123”."
    if _is_unexplained(found, shared):
        return CHECK_THE_SALT
    return "It is on a board that anyone may have, and holds no student's code."
