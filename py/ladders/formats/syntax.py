"""Text to nodes. JSON, Python, JavaScript, R, YAML and sentences differ little at this level:
each is numbers with words before them, in lines and brackets."""

import re

from ladders.errors import quoted
from ladders.formats.labels import label
from ladders.formats.nodes import LINE, NUMBER, Node, error_at

MAX_DEPTH = 20

_TOKEN = re.compile(
    r"""(?P<filler>[ ]+ | (?i:(?<=adder[ ]|chute[ ]|snake[ ]))\#\d+  # "Ladder #2" is no square,
        | (?<=s[ ])\(\d++\)(?=:))  # nor is the count in "Ladders (9):".
    | (?P<word>https?://\S+  # Addresses, dates and times hold no squares either.
        | \d{4}([-/.])\d\d?\3\d\d?(?:[T ][\d:.]+)? | \d\d?([-/.])\d\d?\4\d{4}
        | \d\d?:\d\d(?::\d\d|[ ]?[aApP][mM]) | (?<=\d)to(?=\d)
        | \d++(?:[ ]?[-–][ ]?|[ ]to[ ])\d++[ ](?i:players|years|minutes)\b  # Nor do box lids.
        | \d++[ ]rows,?[ ](?:and[ ])?\d++[ ]columns\b)
    | (?P<number>(?:(?<![\w)\]"'-])[+-])? (?:\d++(?:\.\d++)?+|(?<![\w.])\.\d++)
        (?:[eE][+-]?\d++)?+ L?+ (?:(?!\w)|(?=to\d)))
    | (?P<name>\w+)
    | (?P<string>(?<!\\)"(?:\\.|[^"\\\n])*+" | (?<!\w)'[^'\n]*+'(?!\w) | `[^`\n]++`)
    | (?P<comment>(?<![^\W\d][ ])\#.* | \#(?!\d).* | //.* | /\*(?s:.*?)(?:\*/|\Z))
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<newline>\n) | (?P<comma>[,;|\t])
    | (?P<key><-|=>|[:=]) | (?P<mark>.)""",
    re.VERBOSE,
)
_LIST_MARKER = re.compile(r"[ \t]*+(?:\d++[.)]|\[\d++,?\]|\(\d++\)|[-*•])(?=[ \t]++(?![=<]))")
_HEADING_MARKER = re.compile(r"#++(?= *+\w++:? *+$)", re.MULTILINE)
_YAML_ITEM_GOES_ON = re.compile(r" ++(?:\w++:|- \d++$)", re.MULTILINE)
_COLON = re.compile(r" *+[:=]")
_NUMBER_NEXT = re.compile(r"[ ,;|\t\"]*+[+-]?\d")
_UNIT = re.compile(
    r"(?: |-)(?:(square|space)s?|ladders|chutes|snakes|jumps|players)\b(?! *+[:=])"
    r"|(?<=\b1) (?:ladder|chute|snake)\b(?! *+(?:[:=\d]|from|to))",
    re.IGNORECASE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def parse(text: str, line: int = 1) -> list[Node]:
    """A node for each line of the text. A line runs on while a bracket is open."""
    return _Parser(text, line).lines()


class _Parser:
    """Gathers a key, words and punctuation, until a number or a bracket comes to own them."""

    def __init__(self, text: str, line: int) -> None:
        self.text, self.position, self.line = text, 0, line
        self.key = ""
        self.words: list[str] = []
        self.gap = ""

    def lines(self) -> list[Node]:
        lines = []
        while self.position < len(self.text):
            marker = self._ahead(_LIST_MARKER) or self._ahead(_HEADING_MARKER)
            if marker:
                self.position = marker.end()
            node = Node(self.line, shape=LINE, gap=marker[0].strip() if marker else "")
            self._fill(node, depth=0)
            lines += [node] if node.items else []
        return lines

    def _ahead(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def _fill(self, parent: Node, depth: int) -> None:
        """Read the items of a line or a bracket, up to its end."""
        if depth > MAX_DEPTH:
            raise error_at(self.line, f"Brackets can be nested at most {MAX_DEPTH} deep.")
        self.gap = ""
        while token := self._ahead(_TOKEN):
            self.position = token.end()
            kind, text = token.lastgroup, token[0]
            if kind == "number":
                self._number(parent, text)
            elif kind in ("word", "name"):
                self.words.append(text)
            elif kind == "string":
                self._string(parent, text[1:-1].strip(), depth)
            elif kind == "open":
                self._fill(self._add(parent, shape=text), depth + 1)
            elif kind in ("close", "newline"):
                if self._closes(parent, text) if kind == "close" else self._ends_line(parent):
                    return
            elif kind == "comma":
                self._comma(parent, text)
            elif kind == "key" and self.words:
                self.key, self.words = f"{self.key[-200:]} {' '.join(self.words)}".strip(), []
            elif kind == "comment":
                self.line += text.count("\n")
            elif not (self.words or self.key) or text == ">":
                self.gap = self.gap[-20:] + text
        if parent.shape != LINE:
            raise error_at(parent.line, f"The bracket {quoted(parent.shape)} is never closed.")
        self._flush(parent)

    def _add(self, parent: Node, text: str = "", shape: str = "") -> Node:
        name = " ".join([self.key, *self.words]).strip()
        node = Node(self.line, name, text, self.gap, shape)
        parent.items.append(node)
        self.key, self.words, self.gap = "", [], ""
        return node

    def _flush(self, parent: Node) -> None:
        """Words that no number follows are a value, or a heading, in their own right."""
        if self.words or self.key:
            text, self.words = " ".join(self.words), []
            if not text and parent.shape == LINE:
                text, self.key = self.key, ""
            self._add(parent, text)

    def _number(self, parent: Node, text: str) -> None:
        is_first = not parent.items
        stands_apart = is_first or self.words or self.gap == ", "
        node = self._add(parent, text)
        if stands_apart and not node.label.role and (unit := self._ahead(_UNIT)):
            # In "100 squares and 9 ladders", the names come after the numbers.
            self.position = unit.end()
            if unit[1]:
                node.name = "size" if is_first and parent.shape == LINE else "length"
            else:
                parent.items[-1] = Node(self.line, text=unit[0].strip())

    def _string(self, parent: Node, text: str, depth: int) -> None:
        is_key = self._ahead(_COLON)
        if NUMBER.fullmatch(text) and "," not in text:
            self._add(parent, text)
        elif re.search(r"\b\d+\b", text) and not is_key and not label(self.key).foreign:
            node = self._add(parent, text, shape='"')
            inner = _Parser(text, self.line)
            node.items.append(Node(self.line, shape=LINE))
            inner._fill(node.items[0], depth + 1)
        elif is_key or parent.shape == LINE:
            self.words.append(text)
        else:
            self._add(parent, text)

    def _comma(self, parent: Node, comma: str) -> None:
        if self.key and not self.words:
            return
        if parent.shape == LINE and self.words and self._names_next_cell(parent):
            self.key, self.words = " ".join(self.words), []
            return
        if comma in self.gap and parent.items and not self.words:
            self.gap = self._add(parent).gap  # An empty cell.
        self._flush(parent)
        self.gap = self.gap[-20:] + comma

    def _names_next_cell(self, line: Node) -> bool:
        """Whether the words are a key, as in "from,3,28" and "finish,bounce"."""
        name, number_follows = label(" ".join(self.words)), self._ahead(_NUMBER_NEXT)
        if line.items:
            return bool(name.role and number_follows and not self.key)
        return bool(name.setting or number_follows) and not self.key

    def _closes(self, parent: Node, bracket: str) -> bool:
        if parent.shape == LINE and bracket == ")":
            return False  # As in "a) 3 to 22".
        if _CLOSERS.get(parent.shape) != bracket:
            raise error_at(self.line, f"The bracket {quoted(bracket)} matches no open one.")
        self._flush(parent)
        self.gap = ""
        return True

    def _ends_line(self, parent: Node) -> bool:
        ends = parent.shape == LINE and not (parent.gap == "-" and self._ahead(_YAML_ITEM_GOES_ON))
        if ends or self.words:
            self._flush(parent)
        self.line += 1
        self.gap = self.gap[-20:] + "\n"
        if not ends and parent.shape == LINE and (marker := self._ahead(_LIST_MARKER)):
            self.position = marker.end()
        return ends
