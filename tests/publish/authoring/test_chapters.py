import re
from dataclasses import replace

import pytest

from ladders import GameError
from ladders.publish.authoring.chapters import read_chapters
from ladders.publish.authoring.edition import Edition, our_chapters
from ladders.publish.authoring.student import student_edition
from support.books import words


@pytest.fixture
def write(tmp_path):
    """The HTML and files of a chapter whose text, given here, starts on line 3."""

    def chapter(text, **edition):
        (tmp_path / "mine.md").write_text(f"# Mine\n\n{text}", encoding="utf-8")
        (tmp_path / "02-Next week.md").write_text("# Next")
        paths = [tmp_path / "mine.md", tmp_path / "02-Next week.md"]
        chapters, files, *_ = read_chapters(Edition(chapters=paths, **edition))
        return chapters[0].html, files

    return chapter


def for_students(*chapters):
    return replace(student_edition(), chapters=chapters)


def in_a_branch_not_taken(tag):
    return "Text,\n{% if not ends %}and\n" + tag + "{% endif %}"


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("{{ maen }}", "no value called “maen”. Did you mean “mean”?"),
        ("{{ game.board.sise }}", "Did you mean “size”?"),
        ("{{ game.board.ladders[0].strat }}", "Did you mean “start”?"),
        ("{% for jump in game.board.jumps %}{{ jump.ned }}{% endfor %}", "“ned”"),
        ("{% set board = game.board %}{{ board.sise }}", "“sise”"),
        ("{{ load('go', **{'flwo.turn': 3}) }}", "no figure called “flwo”"),
        ("{{ load('go', **{'flow.turn': 'abc'}) }}", "not “abc”"),
        ("{{ load('go', **{'flow.trun': 3}) }}", "has no “trun”"),
        ("{{ mean | numbre }}", "no filter called “numbre”"),
        ("{{ mean is hueg }}", "no test called “hueg”"),
        ("{{ of('clasic').mean }}", "No board is called “clasic”"),
        ("{{ of('classic').meen }}", "“meen”"),
        ("{{ load('go', spiner=3) }}", "no setting called “spiner”"),
        ("{{ load('go', finish='soon') }}", "exact, overshoot or bounce"),
        ("{% include 'page.html' %}", "cannot use another template"),
        ("{{ mean + }}", "Jinja cannot read this"),
    ],
)
def test_a_mistake_is_found_in_a_branch_that_the_first_game_does_not_take(write, tag, words):
    with pytest.raises(GameError, match=rf"mine.md, line 5: .*{re.escape(words)}"):
        write(in_a_branch_not_taken(tag))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('{{ figure("ply") }}', 3, "no figure called “ply”. Did you mean “play”?"),
        ('{{ figure("play") }}\n\n{{ figure("play") }}', 5, "another name"),
        ('Look: {{ figure("play") }}', 3, "a paragraph to itself"),
        ('{% if not ends %}{{ figure("ply") }}{% endif %}', 3, "a paragraph to itself"),
        ('{{ guess("nothing") }}', 3, "no guess called"),
        ('{{ source("game.rules:nothing") }}', 3, "no function called"),
        ("{% if ends %}One.\n\nTwo.{% endif %}", 3, "Close it in the same paragraph"),
        ("One\ntwo {{ mean } three", 4, "not closed"),
        ("It takes { mean } turns.", 3, "two braces on each side"),
        ('{figure("play")}', 3, "two braces on each side"),
        ('One\n\n    {{ figure("play") }}', 5, "indented four spaces"),
        ("<div>{{ mean }}</div>", 3, "inside HTML"),
        ("{{ mean / 0 }}", 3, "division by zero"),
        ('{{ figure("play", name="My play") }}', 3, "only a to z"),
        ('{{ figure("play", name="flow") }}', 3, "uses the name “flow”"),
        ('{{ figure("console", name="second") }}', 3, "has one “console”"),
        ('{{ figure("distribution", of=3) }}', 3, "must be a chain"),
        ('{{ control("p") }}', 3, "no parameter called “p”"),
        ("| a |\n|---|\n| 1 |\n| {{ maen }} |", 6, "“maen”"),
        ("- one\n- {{ maen }}", 4, "“maen”"),
        ("One\n$\\frac{1}{2$", 4, "do not pair up"),
        ("One\n\n$$x^$$", 5, "incomplete"),
        ("$\\alhpa$", 3, "cannot use “\\alhpa”"),
        ("$p = {{ p }}$", 3, "no value called “p”"),
        ("${% if ends %}1{% endif %}$", 3, "Put that around it"),
        ("One\n![A die](absent.png)", 4, "absent.png"),
        ("[Notes](absent.pdf)", 3, "absent.pdf"),
        ("One\n[two](#matrix)", 4, "no place in this edition called “matrix”"),
        ("[two](other.md)", 3, "not a chapter of this edition"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(write, text, line, words):
    with pytest.raises(GameError, match=rf"mine.md, line {line}: .*{re.escape(words)}"):
        write(text)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("mine.md", b"No title", "line 1: A chapter starts with its title"),
        ("mine.md", b"", "line 1: A chapter starts with its title"),
        ("mine.md", b"# {{ mean }} turns", "line 1: A chapter's title cannot hold"),
        ("offer.md", b"# Mine", "line 1: The page uses the name “offer”"),
    ],
)
def test_a_file_that_cannot_be_a_chapter_is_refused(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GameError, match=words):
        read_chapters(Edition(chapters=[tmp_path / name]))


@pytest.mark.parametrize(
    "tag",
    [
        "{{ mean }}",
        "{{ of('course').mean }}",
        '{{ figure("expected") }}',
        '{{ guess("length") }}',
        '{{ source("analysis.plain:mean_by_solve") }}',
    ],
)
def test_a_chapter_cannot_bring_an_answer_into_the_student_edition(write, tag):
    assert write(tag)[0]
    with pytest.raises(GameError, match=r"mine.md, line 3: The student edition leaves out"):
        write(tag, student=True)


def test_a_tag_shown_as_code_stays_as_it_is_beside_a_live_one(write):
    html, _ = write(
        "`{{ maen }}` is not {{ mean }}.\n\n```\n{{ maen }}\n```\n\n<!-- {{ maen }} -->"
    )
    assert html.striptags() == "{{ maen }} is not 39.23. {{ maen }}"


def test_images_and_linked_files_are_copied_under_names_that_any_host_serves(write, tmp_path):
    (tmp_path / "_my die.PNG").write_bytes(b"die")
    (tmp_path / "notes.pdf").write_bytes(b"notes")
    html, files = write(
        "![A](<_my die.PNG>) <img width=9 src='_my die.PNG'> [Notes](notes.pdf#page=2)\n"
        "[Out](https://example.edu/a.pdf) [Up](../syllabus.html) [Go](?spinner=3)"
    )
    die, notes = files
    assert re.fullmatch(r"assets/my-die-\w{12}\.png", die)
    assert list(files.values()) == [b"die", b"notes"]
    assert re.findall('(?:src|href)="(.+?)"', html) == [
        *(die, die, f"{notes}#page=2"),
        *("https://example.edu/a.pdf", "../syllabus.html", "?spinner=3"),
    ]


def test_a_link_may_name_a_later_chapter_its_file_a_figure_or_a_marked_place(write):
    html, _ = write(
        "[a](#next-week) [b](<02-Next week.md>) [c](#figure-play) [d](#here) [e]{#here}\n\n"
        '{{ figure("play") }}'
    )
    links = re.findall('<a href="#(.+?)"', html)
    assert links == ["next-week", "next-week", "figure-play", "here"]


def test_our_link_to_a_chapter_that_is_left_out_becomes_plain_text():
    from ladders.publish.authoring.edition import our_chapters

    ours = our_chapters("student")
    [_, linked], *_ = read_chapters(for_students(ours["length"], ours["design"]))
    [alone], *_ = read_chapters(for_students(ours["design"]))
    link = '<a href="#length">the first problem</a>'
    assert link in linked.html
    assert link not in alone.html
    assert words(alone.html) == words(linked.html)


@pytest.mark.parametrize("folder", ["essay", "student"])
def test_with_no_chapter_left_out_none_of_our_links_is_dropped(folder):
    ours = our_chapters(folder)
    text = "".join(path.read_text("utf-8") for path in ours.values())
    figures = (f"figure-{name}" for name in re.findall(r'figure\("(.+?)"', text))
    endings = (f"{name}-ending" for name in our_chapters("essay/endings"))
    assert set(re.findall(r"\]\(#(.+?)\)", text)) <= {*ours, *figures, *endings, "for-r"}


def test_a_students_chapter_may_link_to_a_place_in_their_card():
    [length], *_ = read_chapters(for_students(our_chapters("student")["length"]))
    assert 'href="#for-r"' in length.html


def test_a_tag_in_a_folds_title_is_refused(write):
    with pytest.raises(GameError, match="line 3: A fold's title cannot hold a tag"):
        write("::: fold The mean is {{ mean }}\nText.\n:::")


def test_a_figures_own_fault_is_not_blamed_on_the_chapter(write, monkeypatch):
    monkeypatch.setattr("ladders.figures.play.Play.draw", lambda _: [][0])
    with pytest.raises(RuntimeError, match="“play” has a fault") as raised:
        write('{{ figure("play") }}')
    assert isinstance(raised.value.__cause__, IndexError)


def test_the_parts_stay_while_our_chapters_are_all_there_and_in_order(tmp_path):
    ours, mine = list(our_chapters().values()), tmp_path / "mine.md"
    parts = Edition().parts
    assert [path.name[:2] for path in parts.values()] == ["01", "08", "13"]
    assert list(parts)[:2] == [our_chapters()["play"], our_chapters()["spinner"]]
    assert Edition(chapters=[mine, *ours[:3], tmp_path / "more.md", *ours[3:]]).parts == parts
    assert Edition(chapters=ours[1:]).parts == Edition(chapters=ours[::-1]).parts == {}


def test_our_link_does_not_lead_to_an_instructors_chapter_of_the_same_name(tmp_path):
    (tmp_path / "length.md").write_text("# My own")
    edition = for_students(tmp_path / "length.md", our_chapters("student")["design"])
    [_, ours], *_ = read_chapters(edition)
    assert "the first problem" in ours.html
    assert "#length" not in ours.html


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("| a | b |\n|---|---|\n| {{ mean | number(3) }} | 2 |", ">39.225<"),
        ("| a |\n|---|\n| {{ mean \\| whole }} |", ">39<"),
        ("`{{ mean | whole }}`", "{{ mean | whole }}"),
        ("{{ game }}", ">classic board, spinner 1–6, exact finish<"),
        ("{{ game.board }}", ">classic board<"),
        ("{{ median + 1 }}, {{ 2 * mean }}, {{ mean | round(3) }}", ">33, 78.45, 39.225<"),
        (
            "{{ game.board.ladders[:2] }} <b>and</b> {{ ['<b>'] }}",
            "1→38, 4→14 <b>and</b> &lt;b&gt;",
        ),
        ("The sets {1, 2} and {mean, median}", "{1, 2} and {mean, median}"),
    ],
)
def test_a_tag_prints_as_a_sentence_would_write_it(write, text, shown):
    assert shown in write(text)[0]
