"""Homework in which each student has a version of each problem."""

import json
from collections import Counter
from zlib import crc32

import pytest

from ladders.prose.models import Model
from ladders.questions.problems import bank, problem_in
from ladders.questions.versions import record, version_for
from ladders.teach.marking import homework_in
from support.commands import run
from support.courses import WEEK, write_week
from support.hand_ins import problem_work, rows_of
from support.platforms import zipped


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_week(tmp_path)


def mark(course, **works):
    (course.parent / "in.zip").write_bytes(zipped({f"{c}.txt": w for c, w in works.items()}))
    flags = ["--class", "-", "--config", course, "--report", "report.html"]
    ran = run("mark", "in.zip", *flags, stdin="\n".join(["code", *works]))
    assert ran.status == 0, ran.err
    return {row["code"]: row for row in rows_of(ran.out)}


def test_a_code_gives_the_same_numbers_in_every_release():
    codes = ("ab123", "AB 123", "Иван", "cd456")
    assert [version_for(code, "spring", "gambler", 50) for code in codes] == [0, 0, 40, 31]
    model = Model("coin.py", WEEK["coin.py"])
    assert (
        record(model, 7, {"n", "secret_chain"}, {"n"})
        == "7 0a8b9774; n = 15; secret_chain # 133f7606"
    )
    versions = [problem_in(path).model.version(k) for path in bank().values() for k in range(50)]
    assert crc32(json.dumps(versions).encode()) == 80898767, "A problem of the bank was edited."


def test_a_class_is_spread_over_the_versions():
    counts = Counter(version_for(f"s{n:04}", "spring", "gambler", 50) for n in range(5_000))
    assert len(counts) == 50
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_the_key_has_each_students_numbers_and_a_column_for_each_question(course):
    rows = rows_of(run("assign", "-", "--config", course, stdin="ab123\ncd456").out)
    assert [f"n = {float(row['wait']):g}" for row in rows] == [row["coin numbers"] for row in rows]
    assert rows[0]["wait"] != rows[1]["wait"]
    assert {"machines_matrix", "ruin_endings", "recurrent_states"} < rows[0].keys()
    assert "mean" not in rows[0]


def test_the_report_shows_the_numbers_and_a_classmates_work_earns_nothing(course):
    homework = homework_in(course, "")
    own, second = problem_work(homework, "ab123"), problem_work(homework, "cd456", wait="1")
    marks = mark(course, ab123=own, cd456=second, ef789=own.replace("ab123", "ef789"))
    assert [row["points"] for row in marks.values()] == ["9", "7", ""]
    assert "other numbers" in marks["ef789"]["feedback"]
    n = homework.questions_in(homework.versions_for("ab123"))[-1].values["n"]
    assert f"n = {n}" in (course.parent / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("then", "now", "points"), [("2, 40", "3, 41", ""), ("\nn =", "\n# A.\nn =", "9")]
)
def test_marking_notices_a_model_that_gives_other_numbers_now(course, then, now, points):
    work = problem_work(homework_in(course, ""), "ab123")
    course.with_name("coin.py").write_text(WEEK["coin.py"].replace(then, now), "utf-8")
    [row] = mark(course, ab123=work).values()
    assert (row["points"], "“coin”" in row["feedback"]) == (points, not points)
