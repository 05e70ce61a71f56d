"""`ladders quiz` on a course's own questions, and on the board."""

import io
import re
import zipfile
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest
from moodle_xml_parser.parser import parse_bytes
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from support.bank import plain, total_until
from support.commands import run
from support.quizzes import accepts, assessment_in, cloze_gaps, groups_in, text_of

EXAMPLE = Path(__file__).parents[3] / "examples/questions.toml"
EVERY_KIND = """GROUP
pick: 1

1.  A number?
... Why.
=   0.4 +- 0.01

2.  One?
*a) Yes
b)  No

3.  Several?
[*] Yes
[ ] No

4.  Words?
____

END_GROUP
"""


@pytest.fixture
def quiz(tmp_path):
    def write(form, course, text='{{ question("q") }}', versions=3):
        if isinstance(course, str):
            (tmp_path / "mine.md").write_text(f"# Mine\n\n{text}", "utf-8")
            (tmp_path / "course.toml").write_text(course, "utf-8")
            course = tmp_path / "course.toml"
        out = tmp_path / "quiz"
        ran = run(
            "quiz", "--config", course, "--format", form, "--versions", versions, "--out", out
        )
        content = out.read_bytes() if out.exists() else b""
        return ran, zipfile.ZipFile(io.BytesIO(content)) if content and form == "qti" else content

    return write


def own(question):
    return f'chapters = ["mine.md"]\n[questions.q]\n{question}'


def mean_of(text):
    """Of the course's game, with the jumps that a question lists."""
    jumps = dict(
        map(int, pair) for pair in re.findall(r"(\d+)→(\d+)", plain(text).split("jumps are")[1])
    )
    assert "past it takes you home" in text
    squares = [square for square in range(101) if square not in jumps]
    P = {square: dict.fromkeys(squares, 0) for square in squares}
    for square in squares:
        for landing in range(square + 1, square + 7):
            P[square][min(jumps.get(landing, landing), 100)] += 1 / 6
    return total_until(P, [100])[0]


def test_each_version_of_a_question_on_the_board_has_a_board_of_its_own(quiz):
    ran, content = quiz("moodle", "student = true")
    assert re.findall("“(\\w+)” is left out", ran.err) == ["mean_by_simulation", "placement"]
    assert "Moodle XML format" in ran.err
    questions = parse_bytes(content)["cloze"]
    means = [float(cloze_gaps(each)[0].options[0].answer.split(":")[0]) for each in questions]
    assert means == pytest.approx([mean_of(each.text_pre_parse) for each in questions])
    assert len(set(means)) == 3
    for text in ElementTree.fromstring(content).iterfind("question/questiontext"):
        files = {file.get("name"): b64decode(file.text) for file in text.iterfind("file")}
        assert re.findall('@@PLUGINFILE@@/([^"]*)', text.findtext("text")) == list(files)
        assert [picture[:4] for picture in files.values()] == [b"<svg"]


def test_moodle_weighs_parts_by_their_points_and_asks_for_words_apart(quiz):
    _, content = quiz("moodle", EXAMPLE)
    kinds = [each.get("type") for each in ElementTree.fromstring(content)]
    assert kinds == ["category", *["cloze"] * 3, "category", *["essay"] * 3]
    gaps = cloze_gaps(parse_bytes(content)["cloze"][0])
    assert [gap.raw_content[1:].split(":")[0] for gap in gaps] == ["4", "2", "2", "2"]


def test_canvas_gets_only_elements_that_text2qti_writes_and_every_picture(quiz):
    def paths(element, above=""):
        path = f"{above}/{element.tag.partition('}')[2]}"
        return {path}.union(*(paths(child, path) for child in element))

    theirs = zipfile.ZipFile(io.BytesIO(QTI(Quiz(EVERY_KIND, config=Config())).zip_bytes()))
    _, ours = quiz("qti", EXAMPLE)
    assert paths(assessment_in(ours)) <= paths(assessment_in(theirs))
    texts = " ".join(text_of(item) for items in groups_in(ours) for item in items)
    pictures = set(re.findall(r'IMS-CC-FILEBASE%24/([^"]*)', texts))
    assert pictures == {name for name in ours.namelist() if name.endswith(".svg")} != set()
    assert "<svg" not in texts


def test_a_choice_stays_text_whatever_a_platform_reads_into_its_signs(quiz):
    choices = ["a = b ~ c", "{1:X} #2", "50% < 1 & 2"]
    course = own(f'ask = "Which?"\nchoices = {choices}\nanswer = "{choices[1]}"')
    raw = ElementTree.fromstring(quiz("moodle", course)[1]).findtext(".//questiontext/text")
    options = re.search(r"\{1:MCV:([^}]*)\}", raw)[1].split("~")
    assert [option.startswith("=") for option in options] == [False, True, False]
    assert not re.search("(?<!&)#", "".join(options))
    [[item]] = groups_in(quiz("qti", course)[1])
    assert [accepts(item, {ident}) for ident in "123"] == [False, True, False]


@pytest.mark.parametrize(
    ("form", "question", "cause"),
    [
        ("qti", 'answer = "1 / 3"\nwithin = 0.00001', "finer than"),
        ("qti", 'answer = "1 / 3000"', "finer than"),
        ("moodle", 'answer = "1 / 3"\nwithin = 0', "finer than"),
        ("moodle", 'answer = "(mean * 1e308) * 10"', "infinite"),
    ],
)
def test_what_a_platform_would_mark_wrongly_is_refused(quiz, form, question, cause):
    ran, content = quiz(form, own(f'ask = "How much?"\n{question}'))
    assert (ran.status, content) == (2, b"")
    assert cause in ran.err
