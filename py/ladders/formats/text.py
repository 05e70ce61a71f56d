"""From the bytes of a file to plain text, and messages that name one of its lines."""

import re

from ladders.errors import GameError

MAX_FILE_BYTES = 2_000_000
MAX_ZIP_BYTES = 1_000_000_000
UNICODE = ["utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
CODE_PAGES = [
    *(f"cp{n}" for n in (932, 949, *range(1250, 1257))),
    "big5hkscs",
    "gb18030",
    "mac_roman",
]
_PRIOR = {"cp1252": 1.6}
"""A few accents fit several code pages about as well, and Windows-1252 is by far the commonest."""

_OTHER_FILES = {
    (b"\xd0\xcf\x11\xe0",): "an old kind of workbook or document",
    (b"%PDF", b"{\\rtf"): "a formatted document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\x1a"))
# What word processors and web pages put in place of the plain characters.
_PLAIN = str.maketrans("“”„‘’−\xa0\u2009\u202f\u3000", '"""\'\'-    ')


def decoded(data: bytes) -> str:
    """The text in a file's bytes."""
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")


def encoded(text: str, encoding: str) -> bytes:
    """For a file that came in this encoding. A code page may lack the arrow in 4→14."""
    arrow = "→" if "→".encode(encoding, "ignore") else "->"
    return text.replace("→", arrow).encode(encoding, "replace")


def encoding_of(data: bytes) -> str:
    """The likeliest encoding of a file, as Python names it. What is added to ASCII is UTF-8."""
    from chardet import detect_all  # A page fetches it only once a file is opened.

    known = ["ascii", *UNICODE, *CODE_PAGES]
    guesses = detect_all(
        data,
        ignore_threshold=True,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=known,
        compat_names=False,
    )
    best = max(guesses, key=lambda each: each["confidence"] * _PRIOR.get(str(each["encoding"]), 1))
    return (best["encoding"] or "ascii").replace("ascii", "utf_8").replace("-", "_")


def text_of(data: str | bytes) -> str:
    """The text of a file that is text and not too long, with one kind of line end."""
    if not isinstance(data, str | bytes):
        raise GameError(f"Give the file's text or bytes, not a {type(data).__name__}.")
    check_length(data)
    for signatures, what in _OTHER_FILES.items():
        if isinstance(data, bytes) and data.startswith(signatures):
            raise not_text(what)
    text = data if isinstance(data, str) else decoded(data)
    text = re.sub(r"\r*+\n|[\x0b\x0c\x85\u2028\u2029]|(\r+)", _line_ends, text)
    if re.search(r"[\x00-\x08\ud800-\udfff]", text):
        raise not_text("not text")
    return text.translate(_INVISIBLE)


def plain(text: str) -> str:
    """The text with one kind of space, minus sign and quotation mark."""
    return text.translate(_PLAIN)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def check_length(data: str | bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise GameError(f"The file is too long: at most {MAX_FILE_BYTES:,} bytes can be read.")


def not_text(what: str) -> GameError:
    return GameError(f"The file is {what}. Save it as CSV or UTF-8 text, or paste its contents.")


def at(line: int, sentence: str) -> str:
    return f"Line {line}: {sentence}" if line else sentence


def error_at(line: int, sentence: str) -> GameError:
    return GameError(at(line, sentence))


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * len(found[1] or "\n")
