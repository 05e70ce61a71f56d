"""Every version of every problem: its key, and both quizzes, against a solver that is not ours."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from moodle_xml_parser.parser import parse_bytes

from ladders.prose.values import Grid
from ladders.publish.authoring.course import read_course
from ladders.publish.authoring.sheets import Printer
from ladders.publish.quiz import moodle, qti
from ladders.questions.problems import bank
from ladders.teach.setting import course_of
from support.bank import plain, solved
from support.quizzes import accepts, cloze_gaps, groups_in, text_of


@pytest.fixture(scope="module", params=list(bank()))
def problem(request, tmp_path_factory):
    """Its name, its versions, and their pictures."""
    course = tmp_path_factory.mktemp("course") / "course.toml"
    course.write_text(course_of("Week 1", [request.param]), "utf-8")
    printer = Printer(edition := read_course(course), is_for_export=True)
    [chapter] = printer.chapters()
    return request.param, list(printer.versions(chapter, range(edition.versions))), printer.files


def wording(sheet):
    return "".join(each.before + each.ask for each in sheet.asked)


def test_it_has_30_versions_whose_keys_are_right_and_worked_through(problem):
    name, sheets, _ = problem
    assert len(set(map(wording, sheets))) >= 30
    for sheet in sheets:
        for asked, right in zip(sheet.asked, solved(name, wording(sheet)), strict=True):
            key = asked.answer
            key = [cell for row in key.cells for cell in row] if isinstance(key, Grid) else key
            assert key == (right if isinstance(right, str | set) else pytest.approx(right))
            assert asked.question.hint
            assert re.search(r"\d|[A-E]", plain(asked.why))


def test_moodle_would_mark_each_version_rightly(problem):
    name, sheets, files = problem
    questions = parse_bytes(moodle.export("Week 1", [sheets], files)[0])["cloze"]
    assert len(questions) == len(sheets)
    for question in questions:
        answers = solved(name, question.text_pre_parse)
        cells = [x for each in answers for x in (each if isinstance(each, list) else [each])]
        for gap, right in zip(cloze_gaps(question), cells, strict=True):
            chosen = {option.answer for option in gap.options if option.score == 100}
            if isinstance(right, str | set):
                assert chosen == ({right} if isinstance(right, str) else right)
            else:
                value, margin = map(float, chosen.pop().split(":"))
                assert value == pytest.approx(right, abs=1e-7)
                assert abs(round(float(right), 4) - value) <= margin <= min(0.01, value / 19)


def test_canvas_would_mark_each_item_rightly_from_its_own_text(problem):
    name, sheets, files = problem
    archive = zipfile.ZipFile(io.BytesIO(qti.export("Week 1", [sheets], files)[0]))
    groups = groups_in(archive)
    assert [len(items) for items in groups] == [len(sheets)] * len(sheets[0].asked)
    for index, items in enumerate(groups):
        for item, sheet in zip(items, sheets, strict=True):
            right = solved(name, text := text_of(item))[index]
            if isinstance(right, list):
                right = right[cell_named_in(text, sheet.asked[index].answer)]
            if isinstance(right, str | set):
                labels = item.iterfind(".//{*}response_label")
                ids = {text_of(label): label.get("ident") for label in labels}
                ticked = {ids[each] for each in ([right] if isinstance(right, str) else right)}
                assert accepts(item, ticked)
                assert not accepts(item, {*ids.values()} - ticked)
            else:
                typed = [{f"{float(right) + off:.4f}"} for off in (0, 0.011, -0.011)]
                assert [accepts(item, each) for each in typed] == [True, False, False]
    for name in archive.namelist():
        ElementTree.fromstring(archive.read(name))


def cell_named_in(text, grid):
    """Its place, by the grid's states alone."""
    names = [f"{row} → {column}" for row in grid.rows for column in grid.columns]
    named = re.search("entry for <strong>(.*?)</strong>", text)[1]
    return (names or list(map(str, grid.columns))).index(named)
