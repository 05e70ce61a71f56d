import io
from xml.etree import ElementTree

import numpy as np
import pytest

from support.commands import run


def numbers(text):
    return np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1)


@pytest.mark.parametrize("name", ["board.json", "board.R"])
def test_an_exported_board_is_analysed_as_the_same_game(tmp_path, name):
    flags = ["modern", "--spinner", "2d6", "--finish", "bounce"]
    assert run("export", *flags, "--out", tmp_path / name).out == ""
    assert run("analyze", tmp_path / name, "--json").json == run("analyze", *flags, "--json").json


def test_what_was_read_and_any_warning_stay_off_standard_output():
    result = run("export", "-", "--size", "200", stdin="chutes: 5 150".encode("utf-16"))
    assert result.json["jumps"] == {"5": 150}
    assert "Read 1 ladder (5→150)" in result.err
    assert "Warning: Line 1: 5→150 is called a chute" in result.err


def test_the_json_of_an_analysis_can_be_read_back_as_its_game():
    analysis = run("analyze", "tiny", "--finish", "bounce", "--players", "2", "--json").out
    assert run("export", "-", stdin=analysis).out == run("export", "tiny", "--finish", "bounce").out


@pytest.mark.parametrize(("name", "first"), [("matrix", 0), ("exercise-matrix", 1)])
def test_a_matrix_has_numbered_rows_that_sum_to_one(name, first):
    table = numbers(run("export", "--format", name).out)
    assert table[:, 0].tolist() == list(range(first, first + 101))
    assert table[:, 1:].sum(axis=1) == pytest.approx(1)


def test_the_distribution_gives_the_published_mean_and_accounts_for_endless_games():
    turns, chance, _, _ = numbers(run("export", "--format", "distribution").out).T
    assert turns @ chance == pytest.approx(39.225122308235)
    last = numbers(run("export", "--format", "distribution", "--spinner", "2d6").out)[-1]
    assert last[2:] == pytest.approx([0.639067, 1 - 0.639067], abs=1e-6)


def test_pictures_are_svg_files_that_name_their_rules(tmp_path):
    run("export", "course", "--figure", "matrix", "--out", tmp_path / "pictures")
    run("export", "course", "--out", tmp_path / "pictures" / "board.svg")
    pictures = [ElementTree.parse(path).getroot() for path in (tmp_path / "pictures").iterdir()]
    assert len(pictures) > 1
    for picture in pictures:
        assert picture.tag == "{http://www.w3.org/2000/svg}svg"
        assert "finish" in " ".join(picture.itertext())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--format", "pdf"], "“pdf” does not say what to write"),
        (["--out", "table.csv"], "Give --format"),
        (["--figure", "pie"], "no figure called “pie”"),
        (["--figure", "matrix", "--format", "json"], "saved as svg"),
        (["--format", "svg", "--size", "5000"], "A picture needs a board of at most 400 squares"),
        (["--figure", "matrix", "--out", "matrix.svg"], "Give --out a folder"),
        (["--figure", "matrix", "--out", "-"], "Give --out a folder"),
        (["--out", "."], "Cannot write"),
    ],
)
def test_a_request_that_cannot_be_met_gets_a_sentence(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("export", *arguments)
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err
