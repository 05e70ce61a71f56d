"""From the bytes of a file to plain text, however the file was saved."""

import re

from ladders.errors import GameError

MAX_FILE_BYTES = 2_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]

_OTHER_FILES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or a document",
    (b"%PDF", b"{\\rtf"): "a formatted document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
}
# What word processors and web pages put in place of the plain characters.
_PLAIN = str.maketrans("“”„‘’−\xa0\u2009\u202f\u3000", '"""\'\'-    ', "\ufeff\u200b\u200e\x1a")


def decoded(data: bytes) -> str:
    """The text in a file's bytes."""
    from charset_normalizer import from_bytes  # A page fetches it only once a file is opened.

    # With no sample to judge, it takes the first encoding that fits. Judging a short file, it
    # often takes UTF-8 for Windows-1252, which would change a student's code and so their board.
    return str(from_bytes(data, cp_isolation=ENCODINGS, steps=1, chunk_size=0).best())


def plain_text(data: str | bytes) -> str:
    """The text in `data`, with one kind of line end, space and quotation mark."""
    if not isinstance(data, str | bytes):
        raise GameError(f"Give the file's text or bytes, not a {type(data).__name__}.")
    if len(data) > MAX_FILE_BYTES:
        raise GameError(f"The file is too long: at most {MAX_FILE_BYTES:,} bytes can be read.")
    for signatures, what in _OTHER_FILES.items():
        if isinstance(data, bytes) and data.startswith(signatures):
            raise _not_text(what)
    text = data if isinstance(data, str) else decoded(data)
    text = re.sub(r"\r*+\n|[\x0b\x0c\x85\u2028\u2029]|(\r+)", _line_ends, text).translate(_PLAIN)
    if re.search(r"[\x00-\x08\ud800-\udfff]", text):
        raise _not_text("not text, or is UTF-16 without a byte-order mark")
    return text


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * len(found[1] or "\n")


def _not_text(what: str) -> GameError:
    return GameError(f"The file is {what}. Save it as CSV or UTF-8 text, or paste its contents.")
