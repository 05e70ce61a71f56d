"""The second promise: what was stored with a release opens whole in every later one."""

import pytest

import ladders
from promises.release import EACH_RELEASE, FIRST, SECOND, THIRD, assert_as_released, lines
from support.commands import run
from support.hand_ins import rows_of


@EACH_RELEASE
def test_a_board_file_of_every_shape_opens_as_the_same_game(release):
    answers = {}
    for path in sorted((release / "boards").iterdir()):
        game = run("export", path).json
        # A small board with no size has gained a warning that says so, which giving it stills.
        file = ladders.read_board(path.read_bytes(), size=game["size"])
        answers[path.name] = game | {"warns": bool(file.warnings)}
    assert_as_released(release, "boards", answers)


@pytest.mark.parametrize(
    "path",
    [
        FIRST / "boards/classic-1.json",
        FIRST / "boards/every-rule-1.json",
        SECOND / "boards/every-rule-2.json",
    ],
    ids=lambda path: path.name,
)
def test_a_board_of_each_version_is_written_back_byte_for_byte(path):
    stored = path.read_bytes()
    assert ladders.board_json(ladders.read_board(stored).game).encode() == stored


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda folder: folder.name)
def test_every_link_opens_as_the_same_game(release):
    answers = {link: run("export", link).json for link in lines(release / "links.txt")}
    assert_as_released(release, "links", answers)


def test_hand_ins_get_the_same_marks_in_the_same_columns(monkeypatch):
    monkeypatch.chdir(SECOND)
    answers = {}
    for flags in (
        "hand-ins/own --salt spring",
        "hand-ins/own --salt spring --column 2 --shared-ends",
        "hand-ins/shared",
        "hand-ins/shared --config editions/student-1.toml",
    ):
        marked = run("mark", *flags.split(), "--class", "class.csv", "--seconds", 0)
        assert marked.status == 0, marked.err
        answers[flags] = rows_of(marked.out)
    assert_as_released(SECOND, "gradebooks", answers)


def test_answers_to_a_courses_own_questions_earn_the_same_points(monkeypatch):
    def only(row, names):
        return {name: row[name] for name in names.split()}

    monkeypatch.chdir(THIRD)
    config = "--config", "editions/student-1.toml"
    mark = "mark", "hand-ins", *config, "--seconds", 0, "--class"
    gradebook = rows_of(run(*mark, "class.csv").out)
    moodle = rows_of(
        run(*mark, "moodle.csv", "--into", "Grade", "--out-of", 10).out.lstrip("\ufeff")
    )
    answers = {
        "gradebook": [only(row, "Code status mean claimed_mean points") for row in gradebook],
        "moodle": [row | {"Feedback comments": bool(row["Feedback comments"])} for row in moodle],
    }
    for code in ("ab123", "cd456"):
        checked = run("check", f"hand-ins/{code}.txt", "--code", code, *config, "--json").json
        answers[code] = only(checked, "valid another_board mean assigned_mean jumps points")
    assert_as_released(THIRD, "gradebooks", answers)
