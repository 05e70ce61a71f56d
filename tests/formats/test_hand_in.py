from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladders import GameError, preset
from ladders.formats.hand_in import HandIn, each_hand_in, hand_in_text, read_hand_in
from ladders.formats.text import text_of

VERSION_1 = Path(__file__).with_name("hand-in-1.txt").read_text("utf-8")
AWKWARD = st.text(st.sampled_from("a\"'\\\n\r\t\x7f\x00\u2028\u200b“é🎲 #=["), max_size=12)


def test_a_file_of_version_1_opens_whole_and_is_written_back_the_same():
    work = read_hand_in(VERSION_1)
    assert (work.game, work.answer("claimed_mean")) == (preset("course"), "10.18")
    assert list(work.programs.values()) == ['def mean_by_solve(P):\n    return "\\n"']
    assert hand_in_text(work) == VERSION_1


def test_a_file_that_was_pasted_into_a_message_reads_the_same():
    pasted = f"Here it is:\n```toml\n{VERSION_1}```\n".replace(" ", "\xa0")
    assert list(map(read_hand_in, each_hand_in(pasted))) == [read_hand_in(VERSION_1)]


def test_a_program_that_quotes_a_hand_in_does_not_part_the_file():
    work = HandIn("board=tiny", programs={"Notes": VERSION_1.partition("[programs]")[0]})
    assert list(map(read_hand_in, each_hand_in(hand_in_text(work)))) == [work]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(answer=AWKWARD, programs=st.dictionaries(AWKWARD, AWKWARD, max_size=2))
def test_any_text_comes_back_as_it_was_typed(answer, programs):
    work = HandIn("board=tiny", "", {"guess": answer}, programs)
    assert read_hand_in(text_of(hand_in_text(work).encode())) == work


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (VERSION_1.replace("version = 1", "version = 2\n<new>"), "version “2”"),
        (VERSION_1[:-20], "cut short"),
        (VERSION_1.partition("[answers]")[0], "cut short"),
        ("3 22, 47 26", "not a hand-in"),
    ],
)
def test_a_file_that_is_not_whole_is_refused_with_the_cause(text, said):
    with pytest.raises(GameError, match=said):
        read_hand_in(text)
