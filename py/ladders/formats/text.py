"""From the bytes of a file to plain text, and messages that name one of its lines."""

import re

from ladders.errors import GameError

MAX_FILE_BYTES = 2_000_000
MAX_ZIP_BYTES = 1_000_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]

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
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    """Which of ENCODINGS a file is in."""
    from charset_normalizer import from_bytes  # A page fetches it only once a file is opened.

    # Without its mark, UTF-16 shows in the zero byte beside each digit.
    order = "utf_16_be" if data[::2].count(0) > data[1::2].count(0) else "utf_16_le"
    unfit = {"utf_8", "utf_16_le", "utf_16_be"} - {
        order if data.count(0) > len(data) / 8 else "utf_8"
    }
    # With no sample to judge, it takes the first encoding that fits. Judging a short file, it
    # often takes UTF-8 for Windows-1252, which would change a student's code and so their board.
    fits = from_bytes(data, cp_isolation=ENCODINGS, cp_exclusion=[*unfit], steps=1, chunk_size=0)
    return fits[0].encoding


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
