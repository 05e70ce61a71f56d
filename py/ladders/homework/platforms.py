"""How Canvas, Moodle, Brightspace and Blackboard name the files in their zips."""

import re
from typing import Literal

from ladders.game.students import canonical

Clue = tuple[Literal["code", "name", "canvas", "moodle"], str]
"""A way to find a student: by a code, a name, or the number that a platform keeps for them."""

_CANVAS = re.compile(r"[^_]*(?:_[^\d_]+)*_(?P<canvas>\d+)_(?:\d+_.*|text\.html|link\.html)")
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<moodle>\d+)_assignsubmission_.*")
_BRIGHTSPACE = re.compile(r"\d+-\d+ - (?P<name>.+?) - .*")
_BLACKBOARD = re.compile(r"[^_]*_(?P<rest>.+?)_attempt_\d{4}(?:-\d\d){5}(?P<end>.*)")
_INDEXES = ("index.html", "submission_metadata.yml")


def uploader_clues(path: str) -> list[Clue]:
    """What a platform's name for a file, or for its folder, says of who uploaded it.

    The surest clue is first: a name starts with the platform's words, and ends with the student's.
    """
    clues: list[Clue] = []
    for part in path.split("/"):
        if found := _CANVAS.fullmatch(part):
            clues.append(("canvas", found["canvas"]))
        if found := _BRIGHTSPACE.fullmatch(part):
            clues.append(name_clue(found["name"]))
        if found := _MOODLE.fullmatch(part):
            clues += [("moodle", found["moodle"]), name_clue(found["name"])]
        if found := _BLACKBOARD.fullmatch(part):
            # The assignment's title and the username may both hold underscores.
            words = found["rest"].rsplit("_", 4)
            clues += [code_clue("_".join(words[n:])) for n in range(len(words))]
    return clues


def code_clue(code: str) -> Clue:
    """Brightspace puts a # before a code, and spreadsheets take zeros off a number."""
    return "code", re.sub(r"^0+(?=\d+$)", "", canonical(code).removeprefix("#"))


def name_clue(name: str) -> Clue:
    """File names lose a name's punctuation."""
    return "name", re.sub(r"[\W_]", "", canonical(name))


def is_index(path: str) -> bool:
    return path.rpartition("/")[2] in _INDEXES and not uploader_clues(path)


def is_receipt(path: str) -> bool:
    found = _BLACKBOARD.fullmatch(path.rpartition("/")[2])
    return found is not None and found["end"] == ".txt"


def typed_in_receipt(receipt: str) -> str:
    """What a student typed into Blackboard, as text or as HTML."""
    typed = receipt.partition("\nSubmission Field:")[2].partition("\nComments:")[0].strip()
    return "" if typed.startswith("There is no student submission text") else typed
