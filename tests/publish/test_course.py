import re
from pathlib import Path

import pytest

from ladders import Board, Game, GameError, preset
from ladders.prose.facts import Facts
from ladders.publish.authoring.chapters import read_chapters
from ladders.publish.authoring.course import GAME_KEYS, KEYS, read_course
from ladders.publish.authoring.edition import Edition, our_chapters
from support.commands import run

ROOT = Path(__file__).parents[2]


@pytest.fixture
def course(tmp_path):
    def read(text):
        (tmp_path / "course.toml").write_text(text, encoding="utf-8")
        return read_course(tmp_path / "course.toml")

    return read


def test_an_empty_file_describes_the_whole_essay(course):
    assert course("") == Edition()


def test_a_file_saved_on_windows_reads_the_same(course):
    assert course('\ufefftitle = "Écart"\r\n[game]\r\nplayers = 3\r\n').title == "Écart"


def test_a_preset_brings_its_rules_and_a_key_wins_over_them(course):
    edition = course('[game]\nspinner = 8\nboard = "course"')
    assert edition.settings.game == preset("course").replace(spinner=8)


def test_a_board_file_is_found_beside_the_course_and_its_warnings_are_kept(course, tmp_path):
    (tmp_path / "ours.txt").write_text("ladders: 3 to 22, 27 to 1")
    edition = course('[game]\nboard = "ours.txt"\nsize = 30')
    assert edition.settings.game == Game(Board({3: 22, 27: 1}, size=30))
    assert ["ours.txt" in warning and "27" in warning for warning in edition.warnings] == [True]


def test_the_size_applies_as_the_board_file_is_read(course, tmp_path):
    (tmp_path / "ours.txt").write_text("3 118")
    board = course('[game]\nboard = "ours.txt"\nsize = 120').settings.game.board
    assert (board.size, board.jumps) == (120, ((3, 118),))
    with pytest.raises(GameError, match=r"line 3: In the page, the number of squares"):
        course('[game]\nboard = "ours.txt"\nsize = 0')


def test_a_bad_board_file_is_blamed_with_both_lines(course, tmp_path):
    (tmp_path / "ours.txt").write_text("3 to 22\n5 to 500")
    with pytest.raises(GameError, match=r"course.toml, line 2: In .*ours.txt: Line 2"):
        course('[game]\nboard = "ours.txt"')


def test_installing_packages_can_be_turned_off(course):
    assert course("package_index = false").package_index == ""


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('# titel\n\ntitel = "A"', 3, "no key called “titel”. Did you mean “title”?"),
        ('description = """\ncolour = 1\n"""\ncolour = 1', 4, "no key called “colour”"),
        ('title = "A"\n\n[gaem]\nsize = 3', 3, "Did you mean “game”?"),
        ("[game]\nsize = 100\nspiner = 3", 3, "Did you mean “spinner”?"),
        ('title = "A"\ngame.spiner = 3', 2, "Did you mean “spinner”?"),
        ('[game]\nsize = 100\ntitle = "A"', 3, "“title” belongs above [game]"),
        ("spinner = 8", 1, "“spinner” belongs under [game]"),
        ("\ntitle = 3", 2, "must be text in quotes"),
        ('title = " "', 1, "title is empty"),
        ('student = "yes"', 1, "must be true or false"),
        ("[game]\nplayers = true", 2, "must be a whole number"),
        ("novelty = 1\nversion = 2", 2, "reads version 1, not version “2”"),
        ('title = "A"\ntitle = "B"\n\n', 2, "not valid TOML"),
        ('\nchapters = ["play"', 2, "not valid TOML"),
        ('url = "example.edu"', 1, "whole address"),
        ('package_index = "javascript:alert(1)"', 1, "whole address"),
        ("chapters = []", 1, "at least one chapter"),
        ('chapters = [\n  "play",\n  # "matirx"\n  "matirx",\n]', 4, "Did you mean “matrix”?"),
        ('chapters = [\n  "play",\n  "play"\n]', 3, "Two chapters are called “play”"),
        ('chapters = ["mine.md"]', 1, "no file"),
        ('student = true\nchapters = ["expected"]', 2, "student edition leaves out"),
        ('[game]\nboard = "clasic"', 2, "Did you mean “classic”?"),
        ('[game]\nfinish = "soon"\nspinner = 8\nseed = 2', 2, "exact, overshoot or bounce"),
        ('[game]\nsize = 30\njumps = "3-22"\nplayers = 0\nseed = 2', 4, "number of players"),
        ("[game]\nspinner = 8\nsize = 401", 3, "from 1 to 400"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(course, text, line, words):
    with pytest.raises(GameError, match=rf"course.toml, line {line}: .*{re.escape(words)}"):
        course(text)


def test_a_missing_file_is_a_sentence_and_not_a_traceback(tmp_path):
    result = run("build", "--out", tmp_path / "site", "--config", tmp_path / "absent.toml")
    assert (result.status, "Cannot read" in result.err) == (2, True)


def test_a_course_builds_and_a_later_mistake_leaves_that_site_intact(tmp_path):
    config, chapter, site = tmp_path / "course.toml", tmp_path / "mine.md", tmp_path / "site"
    config.write_text(
        'title = "<b>Tom & Jo</b>"\nurl = "https://example.edu/a"\npackage_index = false\n'
        'chapters = ["mine.md"]\n[game]\nspinner = 15'
    )
    chapter.write_text('# Mine\n\nIt takes {{ mean }}. ![A die](die.png)\n\n{{ figure("play") }}')
    (tmp_path / "die.png").write_bytes(b"a picture")
    assert run("build", "--out", site, "--config", config).status == 0

    page = (site / "index.html").read_text("utf-8")
    assert "<h1>&lt;b&gt;Tom &amp; Jo&lt;/b&gt;</h1>" in page
    assert 'It takes <span data-value="mean">25.81</span>' in page
    assert '"og:image" content="https://example.edu/a/preview.png"' in page
    assert '"package-index" content=""' in page
    assert (site / re.search('<img src="(.+?)"', page)[1]).read_bytes() == b"a picture"
    assert sorted(path.name for path in (site / "embed").iterdir()) == ["play.html", "resize.js"]

    chapter.write_text("# Mine\n\nIt takes {{ maen }}.")
    result = run("build", "--out", site, "--config", config)
    assert result.status == 2
    assert "mine.md, line 3:" in " ".join(result.err.split())
    assert (site / "index.html").read_text("utf-8") == page


def test_the_example_course_has_the_chapters_and_figures_that_it_lists():
    chapters, *_ = read_chapters(read_course(ROOT / "examples/course.toml"))
    figures = [name for chapter in chapters for name in chapter.figures]
    assert figures == [
        "play",
        "small-chain",
        "matrix",
        "equations",
        "fundamental",
        "expected",
        "distribution",
    ]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("instructors/courses", [*KEYS, *GAME_KEYS, *sorted(Facts.names())]),
        ("readers/links", [*our_chapters()]),
    ],
)
def test_the_manual_names_every_key_chapter_and_value(page, names):
    manual = (ROOT / f"docs/{page}.md").read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in manual] == []
