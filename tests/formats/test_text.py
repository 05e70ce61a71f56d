import pytest

from ladders import GameError, preset, read_chain
from ladders.formats.text import decoded, encoding_of, text_of
from ladders.prose.sources import read_text
from support.commands import run
from support.hand_ins import hand_in

WESTERN = ["", "7", "José", "zoë\n", "# “It’s” — a café"]
OTHERS = ["3→22", "ab\u200ccd", "Name,ID\r\nИван,7", "王伟", "علی\u200cرضا", "τ ≤ ½ 🎲"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_even_the_shortest_file_comes_back_as_it_was_typed(encoding):
    texts = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    assert [decoded(text.encode(encoding)) for text in texts] == texts


NAMES = {
    "cp1251": "Иван Петров",
    "cp1250": "Jiří Dvořák",
    "shift_jis": "山田 太郎",
    "gbk": "张秀英",
    "euc_kr": "김민준",
    "big5": "陳志明",
    "cp1253": "Γιώργος",
    "cp1252": "Inês Núñez",
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_name_keeps_its_letters_and_a_marked_list_its_encoding(encoding, tmp_path):
    name, out = NAMES[encoding], tmp_path / "out.csv"
    assert read_chain(f"{name},0,1\nb,1,0".encode(encoding)).chain.states[0] == name
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a").write_text(hand_in(preset("course"), code="ab123"))
    mark, listed = ("mark", tmp_path / "in", "--class", "-"), f"Name,ID,x\n{name},ab123,\n"
    assert name in run(*mark, stdin=listed.encode(encoding)).out
    for flags in ([], ["--into", "x"]):
        run(*mark, "--out", out, *flags, stdin=listed.encode(encoding))
        assert name.encode(encoding) in out.read_bytes()


@pytest.mark.parametrize("start", ["BM123", "ID3", "MZ", "a+AGE-", "~{ab~}", "# coding: cp1251"])
def test_text_that_starts_like_another_kind_of_file_is_still_text(start):
    text = f"{start}\nJosé\n"
    assert decoded(text.encode()) == text


def test_what_is_added_to_a_plain_file_is_utf_8():
    assert encoding_of(b"Identifier,Grade") == "utf_8"


def test_a_note_in_another_code_page_leaves_the_numbers_readable():
    assert text_of("3 22 # 梯子、上へ".encode("shift_jis")).startswith("3 22 # ")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_without_its_mark(encoding):
    texts = [WESTERN[-1], "3→22, 47→26", "Name,ID\r\nИван,7"]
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
