import csv
import io
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from ladders.formats.boards import board_r
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.game.students import student_game
from support.commands import run
from support.hand_ins import hand_in, two_lists

ADDRESS = "https://example.edu/ladders/"


def key(codes, *flags):
    result = run("assign", "-", *flags, stdin=codes)
    assert result.status == 0, result.err
    return list(csv.DictReader(io.StringIO(result.out)))


def test_a_students_link_opens_the_board_that_the_key_answers():
    (row,) = key("ab123", "--address", ADDRESS, "--salt", "fall")
    query = dict(parse_qsl(urlsplit(row["link"]).query))
    assert Settings.from_query(query).game == student_game("ab123", "fall")
    analysis = run("analyze", row["link"], "--json").json
    for name in ("mean", "variance", "shortest", "mode", "median"):
        assert float(row[name]) == pytest.approx(analysis[name], abs=1e-6)


def test_a_link_keeps_the_hosts_parameters_and_chapter_but_not_another_game():
    (row,) = key("ab123", "--address", f"{ADDRESS}?view=1&spinner=9#problems", "--no-answers")
    assert row["link"].startswith(f"{ADDRESS}?view=1&board=classic&jumps=")
    assert row["link"].endswith("&finish=overshoot#problems")
    assert list(row) == ["code", "link", "jumps"]


def test_codes_that_look_like_formulas_stay_text_and_the_key_reads_back_as_the_list(tmp_path):
    path = tmp_path / "key.csv"
    run("assign", "-", "--out", path, stdin='code,x\n=1+1,\n@SUM(A1),\n-2,\n+3,\na;=1,\n"zoë, b",')
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    assert [row["code"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-2", "'+3", "a;'=1", "zoë, b"]
    assert key(path.read_bytes()) == rows


def test_two_vectors_take_their_lengths_from_the_students_own_board():
    two_vectors = "\n".join(board_r(student_game("ab123")).split("\n")[:2])
    verdict = run("check", "-", "--code", "AB123", "--json", stdin=two_vectors).json
    assert verdict["valid"]
    assert verdict["mean"] == verdict["assigned_mean"]
    assert verdict["mean"] == pytest.approx(float(key("ab123")[0]["mean"]), abs=1e-6)


MINE = student_game("ab123", "spring")
LADDERS, CHUTES = re.findall(r": (.*)", two_lists(MINE))


@pytest.mark.parametrize(
    "text",
    [
        hand_in(MINE),
        two_lists(MINE),
        f"Chutes: {CHUTES}\nLadders: {LADDERS}",
        f"{LADDERS}\n{CHUTES}",
        f"[{LADDERS}] [{CHUTES}]",
        f"Best after 1000 steps\n{two_lists(MINE)}\nMean: 12.5",
        f"{board_r(MINE)}# Mean: None",
    ],
    ids=range(7),
)
def test_a_hand_in_is_read_and_so_is_whatever_problem_2_asks_for(text):
    verdict = run("check", "-", "--code", "ab123", "--salt", "spring", "--json", stdin=text).json
    assert sorted(map(tuple, verdict["jumps"])) == sorted(MINE.board.jumps)


def test_a_hand_in_alone_is_checked_on_the_board_that_it_names_and_that_is_said():
    result = run("check", "-", "--json", stdin=hand_in(MINE, claimed_mean="9"))
    assert (result.json["problem_1"], result.json["claimed_mean"]) == ("right", 9)
    assert "the one that the file names" in result.err


@pytest.mark.parametrize("text", [hand_in(MINE), board_r(MINE)], ids=["hand-in", "board"])
def test_the_lengths_of_another_board_get_one_line(text):
    result = run("check", "-", "--code", "ab123", "--salt", "fall", stdin=text)
    assert (result.status, result.out.count("\n")) == (1, 1)
    assert "the code and the salt" in result.out


def test_an_edition_with_its_own_board_is_checked_against_that(tmp_path):
    (tmp_path / "course.toml").write_text('[game]\nboard = "tiny"\n')
    text = "Ladders: 3, 2\nChutes: 8, 6"
    verdict = run("check", "-", "--config", tmp_path / "course.toml", "--json", stdin=text).json
    assert sorted(map(tuple, verdict["jumps"])) == sorted(preset("tiny").board.jumps)


def test_a_valid_placement_is_scored_against_course_by_default():
    result = run("check", "-", stdin=run("export", "course").out)
    assert (result.status, result.err) == (0, "")
    assert "36.193070 turns" in result.out


def test_a_placement_can_be_handed_in_as_a_link():
    (row,) = key("ab123", "--address", ADDRESS)
    assert run("check", row["link"], "--code", "ab123", "--json").json["valid"]


def test_the_key_never_replaces_the_class_list(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("ab123\n")
    assert run("assign", path, "--out", path).status == 2
    assert path.read_text() == "ab123\n"


def test_an_invalid_placement_exits_with_1_and_an_unreadable_one_with_2():
    result = run("check", "-", stdin=run("export", "classic", "--finish", "overshoot").out)
    assert result.status == 1
    assert "lacks 1 chute of length 22" in result.out
    assert run("check", "-", stdin="see attached").status == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["assign", "-", "--address", "example.edu"], "The address must be like"),
        (["assign", "-", "--address", "https://["], "The address must be like"),
        (["assign", "absent.csv"], "There is no file “absent.csv”.\n"),
        (["assign", "-", "--column", "9"], "The column “9” holds no codes"),
        (["check", "-", "--salt", "fall"], "needs --code"),
    ],
)
def test_bad_input_gets_a_sentence(arguments, message):
    result = run(*arguments, stdin="ab123")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_the_manuals_commands_run_as_written(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/instructors/homework.md").read_text("utf-8")
    commands = re.findall(
        r"^ladders ((?:assign|check|mark) .*)", manual.replace("\\\n", ""), re.MULTILINE
    )
    monkeypatch.chdir(tmp_path)
    Path("grades.csv").write_text("code,Ladders\nab123,\n")
    Path("course.toml").write_text('student = true\nsalt = "spring"')
    Path("hand-in.txt").write_text(hand_in(MINE), "utf-8")
    shutil.make_archive("submissions", "zip", base_dir="hand-in.txt")
    assert [run(*command.split()).status for command in commands] == [0, 0]
    marked = run("mark", "submissions.zip", "--class", "-", "--seconds", 0, stdin="ab123")
    for table in (run("assign", "-", stdin="ab123").out, marked.out):
        for column in table.split("\n")[0].split(","):
            assert column.replace('"', "`") in manual


@pytest.mark.parametrize("name", ["key.xls", "key.ods"])
def test_a_key_under_another_workbooks_name_is_csv_and_says_so(name, tmp_path):
    written = run("assign", "-", "--out", tmp_path / name, stdin="ab123")
    assert (written.status, "holds CSV" in written.err) == (0, True)
    assert (tmp_path / name).read_text("utf-8-sig") == run("assign", "-", stdin="ab123").out
