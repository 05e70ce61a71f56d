import html
from pathlib import Path

import pytest

from ladders import board_r, chain, preset
from ladders.game.settings import Settings
from ladders.game.students import student_game
from ladders.homework import folder, key
from support.commands import run
from support.hand_ins import hand_in, rows_of, two_lists
from support.platforms import zipped

A, B, C = (student_game(code, "spring") for code in ("ab123", "cd456", "ef789"))
COURSE = preset("course")
CANVAS = "<title>Week 6: Group 12</title><h1>Week 6: Group 12</h1><div>{}</div>"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("Section,Code,Grade\nx,ab123,-\ny,cd456,-\nz,ef789,-\n")


def marked(files, *flags, salt="spring"):
    """The gradebook's rows, and what went to standard error."""
    Path("in.zip").write_bytes(zipped(files))
    result = run("mark", "in.zip", "--class", "class.csv", "--salt", salt, "--seconds", 0, *flags)
    assert result.status == 0, result.err
    return rows_of(result.out), result.err


def statuses(rows):
    return [row["status"] for row in rows]


def test_files_go_to_students_by_board_and_the_instructors_rows_come_back_with_marks():
    files = {"cd456.txt": hand_in(A, claimed_mean="9"), "ab123/x.R": board_r(B)}
    (a, b, c), said = marked(files, "--seconds", 0.05)
    assert list(a) == [
        *("Section", "Code", "Grade", "status", "mean", "claimed_mean", "best_found"),
        *("problem_1", "feedback", "points"),
    ]
    assert (a["Section"], a["Grade"], a["problem_1"], b["problem_1"]) == ("x", "-", "right", "")
    assert statuses([a, b, c]) == ["valid", "valid", "missing"]
    for row, game in [(a, A), (b, B)]:
        assert float(row["mean"]) == pytest.approx(chain(game).mean)
        assert 5 < float(row["best_found"]) < float(row["mean"])
    assert (float(a["claimed_mean"]), c["best_found"]) == (9, "")
    assert "not the 9.00 claimed" in a["feedback"]
    assert "ef789: missing" in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("saved-again.txt", hand_in(A).replace("\n", "\r\n").encode("utf-16")),
        ("own.zip", zipped({"hand-in.txt": hand_in(A)})),
        ("console.txt", f"{board_r(A)}# Mean: 3.5\n"),
        ("starts.txt", f"Student code: AB123\n{two_lists(A)}"),
        ("a_text.html", CANVAS.format(html.escape(hand_in(A)).replace("\n", "<br>"))),
        ("b_text.html", CANVAS.format("<p>Code: ab123<p>" + two_lists(A).replace("\n", "<p>"))),
        (
            "a_link.html",
            CANVAS.format(
                f'<a href="{key.link(Settings(A).to_link(), "https://example.edu/")}">Go</a>'
            ),
        ),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_work_is_marked_however_it_arrives(name, content):
    (a, *_), _ = marked({name: content})
    assert (a["status"], float(a["mean"])) == ("valid", pytest.approx(chain(A).mean))


def test_bad_hand_ins_and_stray_files_are_named_and_stop_nothing():
    rows, said = marked(
        {
            "a-new.txt": hand_in(A, saved="2026-03-02T00:00:00Z", median="1"),
            "a-old.txt": hand_in(A),
            "b.txt": hand_in(B, placement=two_lists(B, [70] * 19)),
            "c.txt": hand_in(C)[:-150] + "'''",
            "essay.pdf": "%PDF-1.7",
            "nobody.txt": hand_in(student_game("zz999", "spring")),
            "starts.txt": two_lists(A),
            "__MACOSX/._b.txt": "\0",
        }
    )
    assert statuses(rows) == ["duplicate", "invalid", "unreadable"]
    assert [row["problem_1"] for row in rows] == ["right", "right", ""]
    assert "a-old.txt was marked, and not a-new.txt (11 points)" in rows[0]["feedback"]
    assert "must end on a square from 1 to 100" in rows[1]["feedback"]
    for words in (
        "essay.pdf",
        "nobody.txt”. Its board is no student's",
        "only starts, and no code",
    ):
        assert words in said
    assert "MACOSX" not in said


def test_a_board_outranks_a_typed_code_and_the_editions_board_is_not_a_students_own():
    (a, b, c), _ = marked({"1": hand_in(A, code="cd456"), "2": hand_in(COURSE, code="ef789")})
    assert statuses([a, b, c]) == ["valid", "missing", "invalid"]
    assert "bears the code “cd456”" in a["feedback"]


def test_a_class_that_shares_its_courses_board_is_matched_by_typed_codes():
    Path("course.toml").write_text('[game]\nboard = "modern"\nspinner = 8\n')
    game = preset("modern").replace(spinner=8)
    files = {"1": hand_in(game, code=" CD456"), "2": hand_in(game), "3": hand_in(game, code="x")}
    rows, said = marked(files, "--config", "course.toml", salt="")
    assert statuses(rows) == ["missing", "valid", "missing"]
    assert (rows[1]["problem_1"], float(rows[1]["mean"])) == (
        "right",
        pytest.approx(chain(game).mean),
    )
    assert "holds no student's code" in said
    assert "“x”, is not on the class list" in said


def test_problem_1_alone_is_valid_and_no_board_is_searched():
    Path("course.toml").write_text('student = true\nchapters = ["length", "workbench"]\n')
    work = hand_in(A, placement="", claimed_mean="")
    (a, *_), _ = marked({"a.txt": work}, "--config", "course.toml", "--seconds", 1)
    assert (a["status"], float(a["points"])) == ("valid", 10)
    assert list(a)[3:] == ["status", "problem_1", "feedback", "points"]


def test_a_students_code_is_never_run_and_their_text_stays_text():
    Path("class.csv").write_text('name,code,score\n=1+1,ab123,-2.5\n"@A1",cd456,-\n')
    program = {"Problem 1": "open('ran', 'w')"}
    files = {"=2+2.txt": hand_in(A)[:-150] + "'''", "b": hand_in(B, programs=program, code=";=3")}
    a, b = marked(files)[0]
    assert (a["name"], a["score"], b["name"], b["score"]) == ("'=1+1", "-2.5", "'@A1", "-")
    assert a["feedback"].startswith("'=2+2.txt")
    assert ";'=3" in b["feedback"]
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("class_list", "begins"),
    [
        ("ab123\ncd456\n", ['"code","status","mean",', '"ab123","valid",']),
        ("code,mean\nab123,1\n", ['"code","mean","status","mean_2",', '"ab123","1","valid",']),
        (
            "Student,ID\nPoints Possible,\nx,ab123\n",
            ['"Student","ID","status",', '"Points Possible","","",', '"x","ab123","valid",'],
        ),
    ],
)
def test_a_folder_is_marked_into_a_class_list_of_any_shape(class_list, begins):
    Path("in/deep").mkdir(parents=True)
    Path("in/deep/a.txt").write_text(hand_in(A), "utf-8")
    flags = "--salt", "spring", "--seconds", 0, "--out", "marks.csv"
    assert run("mark", "in", "--class", "-", *flags, stdin=class_list).status == 0
    lines = Path("marks.csv").read_text("utf-8-sig").splitlines()
    assert [line[: len(start)] for line, start in zip(lines, begins, strict=False)] == begins


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent"], "no folder or file"),
        (["class.csv"], "neither a folder nor a whole zip"),
        (["large.zip"], "holds 2,000 bytes, and the limit is 1,000"),
        (["in.zip", "--out", "in.zip"], "among the hand-ins"),
        (["in.zip", "--out", "class.csv"], "this command's input"),
        (["in.zip", "--report", "class.csv"], "this command's input"),
        (["in.zip", "--report", "x", "--out", "./x"], "name the same file"),
        (["in.zip", "--out-of", "10"], "needs --into"),
        (["in.zip", "--into", "Grade", "--out-of", "nan"], "not nan"),
        (["in.zip", "--into", "Code"], "1, “Section”; 3, “Grade”."),
        (["in.zip", "--into", "Grade", "--out", "x.xlsx"], "goes back as it came"),
        (["in.zip", "--seconds", "nan"], "The seconds must be"),
    ],
)
def test_bad_input_is_refused_at_once_and_nothing_is_lost(arguments, said, monkeypatch):
    monkeypatch.setattr(folder, "MAX_BYTES", (1_000,))
    Path("in.zip").write_bytes(zipped({}))
    Path("large.zip").write_bytes(zipped({"a": "0" * 2_000}))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run("mark", *arguments, "--class", "class.csv")
    assert (result.status, result.out) == (2, "")
    assert said in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
