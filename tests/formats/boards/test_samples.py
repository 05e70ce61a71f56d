"""Small files of each kind that people have published, with their right readings."""

import json
from pathlib import Path

import pytest

from ladders import GameError, chain, read_board

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
REFUSALS = {
    name: cause
    for name, reading in EXPECTED.items()
    if (cause := reading.get("error_names") or reading.get("may_be_refused_as"))
}


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in REFUSALS])
def test_a_sample_gives_its_board(name):
    expected, reading = EXPECTED[name], read_board((SAMPLES / name).read_bytes())
    board = reading.game.board
    assert {str(start): end for start, end in board.jumps} == expected["jumps"]
    assert board.size == expected.get("size", 100)
    if "warning_names" in expected:
        assert expected["warning_names"] in " ".join(reading.warnings)
    if "mean" in expected:
        assert chain(reading.game).mean == pytest.approx(expected["mean"])


@pytest.mark.parametrize("plain", ["{square},{square}", "{square},", "{square},0", "{square},-1"])
def test_in_a_row_for_every_square_only_the_jumps_count(plain):
    rows = ["40,7" if square == 40 else plain.format(square=square) for square in range(1, 101)]
    reading = read_board("\n".join(["from,to", *rows]))
    assert (reading.game.board.jumps, reading.warnings) == (((40, 7),), ())


@pytest.mark.parametrize("name", REFUSALS)
def test_a_faulty_sample_is_refused_with_its_cause(name):
    with pytest.raises(GameError, match=rf"\b{REFUSALS[name]}\b"):
        read_board((SAMPLES / name).read_bytes())
