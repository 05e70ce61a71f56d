"""The size and the rules, where a text gives them beside its jumps."""

import re

from ladders.errors import quoted
from ladders.formats.findings import Findings
from ladders.formats.labels import label
from ladders.formats.nodes import Node, error_at
from ladders.game.presets import PRESETS

# Rules in plain words, such as "overshoot finish" and "dice 2d6".
_PHRASES = {
    "finish": re.compile(r"(?:finish )?(exact|overshoot|bounce)(?: finish)?"),
    "spinner": re.compile(r"(?:(?:spinner|dice|die) )?(\d*d\d+)"),
    "again": re.compile(r"(?:the )?highest face spins again()"),
}


def take_rules(items: list[Node], found: Findings) -> list[Node]:
    """Note each rule among the items, and return the others."""
    others: list[Node] = []
    faces: list[Node] = []
    for item in items:
        setting = item.label.setting
        if faces and item.is_number and not item.name:
            faces.append(item)
        elif setting == "spinner" and item.is_number and "," not in item.text and not faces:
            faces = [item]
        else:
            if faces:
                _take_faces(faces, found)
            faces = []
            if not _take(item, setting, found):
                others.append(item)
    if faces:
        _take_faces(faces, found)
    return others


def _take(item: Node, setting: str, found: Findings) -> bool:
    text = item.text.lower()
    if setting == "spinner" and item.shape:
        is_size = any(inner.label.setting == "spinner" for inner in item.items)  # {"sides": 8}
        _take_faces(item.items, found, listed=not is_size, line=item.line)
    elif item.shape or item.is_blank:
        return False
    elif setting == "size" and item.is_number:
        found.set(setting, str(item.whole()), item.line)
    elif setting not in ("", "start") and not (setting == "finish" and item.is_number):
        found.set(setting, text, item.line)
    elif item.name.lower() == "board" and text in PRESETS:
        found.set("board", text, item.line)
    else:
        return not item.is_number and not item.label.role and _take_phrase(item, found)
    return True


def _take_phrase(item: Node, found: Findings) -> bool:
    for setting, phrase in _PHRASES.items():
        if (said := phrase.fullmatch(item.text.lower())) and not label(item.name).foreign:
            found.set(setting, said[1] or "true", item.line)
            return True
    return False


def _take_faces(faces: list[Node], found: Findings, listed: bool = False, line: int = 0) -> None:
    line = line or faces[0].line
    named = [face for face in faces if face.label.foreign and face.label.setting != "spinner"]
    if named or not all(face.is_number for face in faces) or any(face.name for face in faces[1:]):
        raise error_at(line, "Write the spinner as a size (6), dice (2d6) or faces (1,1,2,5).")
    numbers = [face.whole() for face in faces]
    if any(face.is_linked or re.search(r"\.\.|…", face.gap) for face in faces[1:]):
        if len(numbers) != 2 or not 0 <= numbers[0] <= numbers[1] <= 1_000:
            raise error_at(line, "Write the spinner's range from low to high, as in 1-6.")
        numbers = list(range(numbers[0], numbers[1] + 1))
    elif len(numbers) > 1 and len(set(numbers)) == 1:
        face = numbers[0]
        raise error_at(line, f"Write dice as {len(numbers)}d{face}, or a lone face as [{face}].")
    elif len(faces) == 1 and faces[0].name.lower() == "dice" and numbers[0] <= 4:
        raise error_at(
            line, f"{quoted(faces[0])} may count dice or sides. Write {numbers[0]}d6, or spinner."
        )
    found.set("spinner", ",".join(map(str, numbers)) + ("," if listed else ""), line)
