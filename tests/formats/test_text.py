import pytest

from ladders.errors import GameError
from ladders.formats.text import decoded, text_of
from ladders.publish.authoring.sources import read_text

WESTERN = ["", "7", "José", "zoë\n", "# “It’s” — a café"]
OTHERS = ["3→22", "ab\u200ccd", "Name,ID\r\nИван,7", "王伟", "علی\u200cرضا", "τ ≤ ½ 🎲"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_even_the_shortest_file_comes_back_as_it_was_typed(encoding):
    texts = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    assert [decoded(text.encode(encoding)) for text in texts] == texts


def test_a_note_in_another_code_page_leaves_the_numbers_readable():
    assert text_of("3 22 # 梯子、上へ".encode("shift_jis")).startswith("3 22 # ")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_without_its_mark(encoding):
    texts = [*WESTERN, "3→22", "Name,ID\r\nИван,7"]
    assert [decoded(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("data", [b"3\0 \x002\x002", bytes(64), bytes(range(256))])
def test_other_files_with_zero_bytes_are_not_text(data):
    with pytest.raises(GameError, match="not text"):
        text_of(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_authors_file_keeps_its_typography_however_it_was_saved(encoding, tmp_path):
    path = tmp_path / "mine.md"
    path.write_bytes("# Café\r\n\r\n“It’s”".encode(encoding))
    assert read_text(path) == "# Café\n\n“It’s”"
