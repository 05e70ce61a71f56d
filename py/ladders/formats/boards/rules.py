"""The size and the rules, where a line gives them."""

import re
from math import prod

from ladders.errors import quoted
from ladders.formats.boards.findings import Findings, Written
from ladders.formats.boards.labels import label
from ladders.formats.text import error_at
from ladders.game.board import Board, Jump
from ladders.game.parameters import BESIDE_THE_GAME, FINISH, PARAMETERS, RULES, rules_of
from ladders.game.presets import PRESETS
from ladders.game.spinner import MAX_FACE

# What each rule may be called. A space stands for any separator or none, as in BOARD_SIZE.
# A lone "start" may also be half of a jump, so it is left to be read as a column.
_NAMES = {rule.name: rule.name for rule in RULES if rule.name != "start"} | {
    "size": "(?:board |grid )?size|(?:n |num |number of |total )?(?:squares|spaces|cells)|goal"
    "|(?:last|final|goal|winning|max) (?:square|space|cell|position)",
    "spinner": "spinner(?: size)?|(?:die|dice)(?: sides)?|sides|faces",
    "finish": "finish(?: rule)?",
    "again": "(?:spin |roll )?again",
}
_ANY_NAME = "|".join(f"(?P<{rule}>{keys.replace(' ', '[ _.-]?')})" for rule, keys in _NAMES.items())
_KEY = f"(?:(?:const|let|var|int|final|the) )*?(?:{_ANY_NAME})"
_IS = r"""(?:[ :=,;|\t"'*]|<-|(?<= )is )++"""
_KEY_ALONE = re.compile(rf"{_KEY}(?: c| list)?", re.IGNORECASE)
_KEYED = re.compile(rf"{_KEY}{_IS}(?P<value>.+)", re.IGNORECASE)
_HARMLESS = re.compile(rf"(?:version|{'|'.join(each.name for each in BESIDE_THE_GAME)})\W+\d+")
_CLAUSE_END = re.compile(
    r"""( (?: [,;] | (?<=\d)\ (?=\w++\ *+[:=]) ) \ *+  # a comma, or the space of "size=9 start=1",
          (?= [^\W\d] | \d++(?:\ ?[-a-z→]|\ \d) )  # before a word or a jump, but not in 1,2,5
        | ;[ ] | ,?\ and[ ] )""",
    re.IGNORECASE | re.VERBOSE,
)
_FACE = r"\d++(?:\.0++)?+"
_FACES = re.compile(rf"(?:{_FACE}l?+(?:[ ,]++|$))++")  # R writes 6 as 6L.
_RANGE = re.compile(r"\d++ *+(?:\.\.|[…:–-]|to)(?:[ .…:–-]|to)*+\d++")

_BOARD = re.compile("board|grid", re.IGNORECASE)
_GRID = r"\d{1,4}[ ]?(?:[x×]|by)[ ]?\d{1,4}"
_SIZE_IN_WORDS = re.compile(
    rf"""(?:^ | [(:] | \ban?\b | board\D{{0,20}}?) [ ]*+
      (\d[\d,]*+) [ -] (?:square|space|cell)s?\b  # a 30-square game
    | ({_GRID}) (?=[ ](?:game[ ]?)?(?:board|grid|squares))  # a 5x6 board
    | (?:board|grid) \D{{1,12}}? ({_GRID})  # board: 5 by 6
    | \b(\d{{1,3}}[ ]?[x×][ ]?\d{{1,3}}) \W*$  # 5x6, at the end of a line""",
    re.IGNORECASE | re.VERBOSE,
)
_DECLARED = re.compile(
    rf"""^(?: [^\d\n]{{0,60}} \b(?:const|let|va[lr]|int|final|static|define)\b [\w ]{{0,30}}[ ]
          | (?:[^\d\n]{{0,60}}[ .])? (?=\w+_|board) )
      (?:{_NAMES["size"].replace(" ", "[ _.-]?")})
      (?::[ ]?[a-z]\w*+)? (?:[ :=]|<-)++ (\d{{1,6}})\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SIDE = (
    r"""(?i)\b(\d{{1,3}}) {0}\b|(?:#define |")?\b\w{{0,4}}{0}"?[ :=]++"?(\d{{1,3}})(?:\.0|"|\b)"""
)
_SIDES = [re.compile(_SIDE.format(name)) for name in ("rows", "col(?:umn)?s")]
# Released wordings of a game, with what they set. They stay, however the page comes to word it.
_PHRASES = {
    r"(\d*d\d+)": ("spinner", ""),
    rf"board\W+({'|'.join(PRESETS)})": ("board", ""),
    rf"({'|'.join(FINISH.choices)})(?: finish)?": ("finish", ""),
    "highest face spins again": ("again", "1"),
    "one spin a turn": ("again", "0"),
    "no penalty for a third in a row": ("third", "none"),
    "a third in a row (?:is (void)|(undo)es the turn)": ("third", ""),
    "a third in a row goes back to the start": ("third", "home"),
    r"(\d+) needed to start": ("opening", ""),
    "any spin starts": ("opening", "none"),
}


def rule_named(key: str) -> str:
    """The rule that a key such as BOARD_SIZE names, or nothing."""
    named = _KEY_ALONE.fullmatch(key.strip())
    return named.lastgroup or "" if named else ""


def take_rules(text: str, line: int, found: Findings) -> str:
    """Note each rule that the text gives, and return the rest of it."""
    if not re.search("[a-zA-Z×]", text):
        return text
    if re.fullmatch(r"\W*[\w ]+[,;]\s*\w+\W*", text) and _take(text, line, found):
        return ""  # Two cells, as in finish,bounce.
    rest = "".join(c for c in _CLAUSE_END.split(text) if not _take(c, line, found))
    size = _SIZE_IN_WORDS.search(rest)
    before = rest[: size.start()] if size else ""
    is_of_other = label(before).has_unknown or label(before).kind  # "A ladder of 19 squares".
    if not size or re.search(r"\d", before) or (is_of_other and not _BOARD.search(rest)):
        return rest
    found.set("size", _size(size[size.lastindex or 0], line), line)
    return before + rest[size.end() :]


def with_declared_size(text: str, jumps: list[Jump]) -> str:
    """The text, with a declaration made a size if it alone fits: it may count rows or pixels."""
    ways = [[said] for said in _DECLARED.finditer(text)]
    if len(grid := [said for side in _SIDES if (said := side.search(text))]) == 2:
        ways.append(grid)
    sizes = {prod(int(said[said.lastindex or 0]) for said in way): way for way in ways}
    roomy = [size for size in sizes if all(a < size and b <= size for a, b in jumps)]
    fitting = [size for size in roomy if size <= Board().size or not lie_well_short(jumps, size)]
    for said in sizes[fitting[0]] if len(fitting) == 1 else ():
        text = text.replace(said[0], f", size: {fitting[0]},")
    return text


def lie_well_short(jumps: list[Jump], size: int) -> bool:
    """Whether they miss the top of the board, as so many squares drawn by lot seldom would."""
    share = max(map(max, jumps), default=size) / size
    return share <= 0.7 and share ** (2 * len(jumps)) < 0.04


def _take(clause: str, line: int, found: Findings) -> bool:
    """Note the rule, if the whole clause is one."""
    clause = re.sub(r"""["'](\d+),["']""", r"[\1]", clause)  # A lone face, as we write it.
    clause = clause.strip(" \t,;|.\"'*{}<>").lower()
    for phrase, (name, value) in _PHRASES.items():
        if said := re.fullmatch(phrase, clause.removeprefix("the ")):
            found.set(name, value or said[said.lastindex or 0], line)
            return True
    said = _KEYED.fullmatch(clause)
    if not said:
        return _HARMLESS.fullmatch(clause) is not None
    name, value = next(name for name in _NAMES if said[name]), said["value"]
    if value in ("null", "none") or (name != "size" and Written(value, line).is_blank):
        if name not in rules_of(PRESETS["classic"]):  # A house rule that is not played.
            found.set(name, "none", line)
        return True
    is_an_answer = re.search(r"\d", value) or value in PARAMETERS[name].choices or name == "again"
    if clause.endswith(f"{said[name]} {value}") and not is_an_answer:
        return False  # A title, such as "Dice game".
    if name == "size":  # "Size: n/a" is a faulty size, but "Goal: win" is a remark.
        value = _size(value, line) or (value if "size" in said[name] and " " not in value else "")
    elif name == "spinner" and re.fullmatch(r"\[.*|(?:[\d\W]|to|l\b)+", value):
        value = _faces(said[name], Written(value, line))
    elif " " in value or (name == "finish" and value[0].isdigit()):
        return False
    if value:
        found.set(name, value, line)
    return bool(value)


def _size(text: str, line: int) -> str:
    """The number of squares in "30", "5x6" or "1 to 30", or nothing."""
    if re.fullmatch(_GRID, text, re.IGNORECASE):
        return str(prod(map(int, re.findall(r"\d+", text))))
    size = Written(re.sub(r"^[01](?: ?[-–] ?| to |\.\.+)| squares$", "", text).upper(), line)
    return str(size.whole()) if size.is_number else ""


def _faces(key: str, value: Written) -> str:
    """A size, a range or a list of faces. A list in brackets may be of one face."""
    text, line = value.text.strip("[] "), value.line
    if not (_FACES.fullmatch(text) or _RANGE.fullmatch(text)):
        raise error_at(line, "Write the spinner as a size (6), dice (2d6) or faces (1,1,2,5).")
    faces = [Written(face, line).whole() for face in re.findall(_FACE, text)]
    if _RANGE.fullmatch(text):
        if not faces[0] <= faces[1] <= MAX_FACE:
            raise error_at(line, "Write the spinner's range from low to high, as in 1-6.")
        faces = list(range(faces[0], faces[1] + 1))
    elif len(faces) > 1 and len(set(faces)) == 1 and " " in text:
        face = faces[0]
        raise error_at(line, f"Write dice as {len(faces)}d{face}, or a lone face as [{face}].")
    elif text.isdigit() and key.lower() == "dice" and faces[0] <= 4:
        doubt = f"{quoted(f'{key} {text}')} may count dice or sides."
        raise error_at(line, f"{doubt} Write {text}d6, or spinner.")
    return ",".join(map(str, faces)) + ("," if value.text[0] == "[" else "")
