"""What was set: the questions, each student's game, and whether a hand-in answers those."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ladders.errors import GameError, quoted
from ladders.formats.hand_in import HandIn
from ladders.game.presets import describe
from ladders.game.settings import Settings
from ladders.game.students import settings_given, student_settings
from ladders.prose.models import VERSIONS
from ladders.questions.key import needs_the_game
from ladders.questions.problems import Problem
from ladders.questions.question import Question
from ladders.questions.versions import recorded_version, version_for
from ladders.words import first_few

_GIVE_THE_COURSE = "Give the course.toml that its page was built from."


@dataclass(frozen=True)
class Homework:
    questions: Sequence[Question]
    edition: Settings
    """What the class shares. A salt gives each student other jumps, and leaves the rest."""
    salt: str = ""
    shared_ends: bool = False
    problems: Sequence[Problem] = ()
    """Those whose numbers differ from one student to the next."""
    versions: int = VERSIONS

    @cached_property
    def is_on_a_board(self) -> bool:
        """If not, its page may have no board, and a salt only picks the versions."""
        return not self.problems or any(map(needs_the_game, self.questions))

    @property
    def total(self) -> float:
        """The points of all the questions, written ones included."""
        return sum(question.points for question in self.questions)

    @property
    def by_hand(self) -> float:
        return sum(question.points for question in self.questions if question.kind == "text")

    @property
    def has_placement(self) -> bool:
        return any(question.kind == "placement" for question in self.questions)

    def asked_of(self, code: str) -> Settings:
        """What the page asks a student who has a board of their own."""
        return (
            student_settings(code, self.salt, self.edition) if self.is_on_a_board else self.edition
        )

    def versions_for(self, code: str) -> dict[str, int]:
        return {p.name: version_for(code, self.salt, p.name, self.versions) for p in self.problems}

    def questions_in(self, versions: Mapping[str, int]) -> list[Question]:
        """The questions, each with the values of its problem's version."""
        values = {
            name: problem.model.run(problem.model.version(versions[problem.name])).names
            for problem in self.problems
            for name in problem.questions
        }
        return [
            replace(q, values=values[q.name]) if q.name in values else q for q in self.questions
        ]

    def versions_in(self, work: HandIn) -> dict[str, int]:
        """Those that a hand-in was asked. It raises if a model no longer gives their numbers."""
        versions = {}
        for name, model, _ in self.problems:
            recorded = work.numbers.get(name, "")
            if (number := recorded_version(model, recorded)) is None:
                had = "; ".join(part for part in recorded.split("; ") if " = " in part)
                raise GameError(
                    f"Its page asked {quoted(name)} with other numbers than the model gives now"
                    f"{f' ({had})' * bool(had)}. Give the model that its page was built from."
                )
            versions[name] = number
        return versions

    def on_other_versions(self, work: HandIn) -> str:
        if work.salt.strip() != self.salt.strip():
            salts = (quoted(salt) if salt else "none" for salt in (work.salt, self.salt))
            return "The work's link had the salt {}, and marking has {}.".format(*salts)
        return (
            "The work has other numbers than this student's code gives. "
            "It was done under another code, or with another number of “versions”."
        )

    def may_have_asked(self, code: str, work: HandIn | None = None) -> Iterator[Settings]:
        """The same first, and then what else was fair. For some `work`, spaces round the salt."""
        if not self.is_on_a_board:
            yield self.edition
            return
        bare = self.salt.strip()
        salts = [self.salt, bare]
        if work and bare:
            salts += [work.salt] if work.salt.strip() == bare else [f"{bare} ", f" {bare}"]
        for salt in dict.fromkeys(salts):
            yield from settings_given(code, salt, self.edition)

    def on_other_game(self, work: HandIn, asked: Settings) -> str:
        """What happened, that the work is not on the game that was asked."""
        named = work.settings
        if named.game.board == asked.game.board:
            rules = f"{describe(named.game)}, with {named.players} playing and seed {named.seed}"
            return f"The work has other rules than those set: {rules}. {_GIVE_THE_COURSE}"
        if named.game.board == self.edition.game.board:
            return "The work is on the class's board: the link was opened without its salt."
        if work.salt and work.salt.strip() != self.salt.strip():
            given = quoted(self.salt) if self.salt else "none"
            return f"The work's link had the salt {quoted(work.salt)}, and marking has {given}."
        return f"The work is on another board than the one set: {describe(named.game)}."

    def on_other_questions(self, work: HandIn) -> str:
        """Why these are not the questions that the work answers, or "" if they are."""
        marked = {question.name: question for question in self.questions}
        keys = {"code", *(key for question in self.questions for key in question.keys)}
        # Before 2.0.0 a hand-in did not list its questions, so only its answers tell.
        listed = work.questions or {key: "" for key in work.answers if work.answer(key)}
        reworded = self.reworded(work)
        faults = {
            "It answers questions that are not being marked": [n for n in listed if n not in keys],
            "Its page did not ask": [n for n in marked if work.questions and n not in listed],
            "Its page asked other questions under these names": [
                name
                for name in reworded
                if 2 * len(reworded) > len(marked) or marked[name].is_other_than(listed[name])
            ],
        }
        said = [f"{fault}: {first_few(names, quoted)}." for fault, names in faults.items() if names]
        return " ".join([*said, _GIVE_THE_COURSE]) if said else ""

    def reworded(self, work: HandIn) -> list[str]:
        """The names of the questions that its page put otherwise."""
        return [each.name for each in self.questions if each.differs(work.questions.get(each.name))]
