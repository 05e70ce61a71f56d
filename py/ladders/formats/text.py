"""From the bytes of a file to plain text, however the file was saved."""

import codecs
import re

from ladders.errors import GameError

MAX_FILE_BYTES = 2_000_000

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or a document",
    (b"%PDF", b"{\\rtf"): "a formatted document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
}
# What word processors and web pages put in place of the plain characters.
_PLAIN = str.maketrans("“”„‘’−\xa0\u2009\u202f\u3000", '"""\'\'-    ', "\ufeff\u200b\u200e\x1a")


def plain_text(data: str | bytes) -> str:
    """The text in `data`, with one kind of line end, space and quotation mark."""
    if not isinstance(data, str | bytes):
        raise GameError(f"Give the file's text or bytes, not a {type(data).__name__}.")
    if len(data) > MAX_FILE_BYTES:
        raise GameError(f"The file is too long: at most {MAX_FILE_BYTES:,} bytes can be read.")
    text = data if isinstance(data, str) else _decoded(data)
    text = re.sub(r"\r*+\n|[\x0b\x0c\x85\u2028\u2029]|(\r+)", _line_ends, text).translate(_PLAIN)
    if re.search(r"[\x00-\x08\ud800-\udfff]", text):
        raise _not_text("not text")
    return text


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * len(found[1] or "\n")


def _decoded(data: bytes) -> str:
    for signatures, what in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise _not_text(what)
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError:
        if b"\0" in data:
            raise _not_text("damaged, or not text") from None
        return data.decode("cp1252", errors="replace")


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside each digit.
    if data.count(0) > len(data) / 8:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return "utf-8"


def _not_text(what: str) -> GameError:
    return GameError(f"The file is {what}. Save it as CSV or plain text, or paste its contents.")
