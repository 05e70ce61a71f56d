"""The Pages workflow's build step, in an imitation of a fork."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support.platforms import zipped

ROOT = Path(__file__).parents[3]
*_, BUILD, UPLOAD = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_text())["jobs"][
    "build"
]["steps"]


@pytest.fixture
def fork(tmp_path):
    for folder in ("examples", "editions"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def publish(fork, is_private=""):
    [variable] = BUILD["env"]
    command = [sys.executable, ROOT / BUILD["run"].removeprefix("python ")]
    env = os.environ | {variable: is_private, "PYTHONUTF8": "1"}
    return subprocess.run(command, cwd=fork, env=env, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_it_publishes_both_editions_and_each_dropped_zip(fork):
    shutil.copy(fork / "examples/questions.toml", fork / "examples/student.toml")
    (fork / "editions/week-3.zip").write_bytes(zipped({"index.html": "3", "assets/a.js": ""}))
    (fork / "editions/Week 4.ZIP").write_bytes(zipped({"site/index.html": "4", "__MACOSX/a": ""}))
    assert publish(fork, is_private="true").stderr == ""
    site = fork / UPLOAD["with"]["path"]
    for name in ("embed/matrix.html", "essay.zip", "student/index.html", "student.zip"):
        assert (site / name).is_file()
    assert not (site / "student/embed/matrix.html").exists()
    assert [(site / name / "index.html").read_text() for name in ("week-3", "Week 4")] == ["3", "4"]
    assert (site / "week-3/assets/a.js").is_file()


@pytest.mark.parametrize("is_private", ["false", ""])
@pytest.mark.parametrize(
    "course",
    [
        'chapters = ["game", "workbench"]\n[questions.a]\nask = "?"\nanswer = 2',
        'chapters = ["notes/ruin.md"]',
    ],
    ids=["an answer", "a model"],
)
def test_a_public_repository_builds_nothing_from_answers(fork, course, is_private):
    (fork / "examples/student.toml").write_text(f"student = true\n{course}")
    refused = publish(fork, is_private)
    assert refused.returncode == 1
    assert "answers or a model" in refused.stderr
    assert "editions/" in refused.stderr
    assert not (fork / UPLOAD["with"]["path"]).exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>", "not a zip"),
        (zipped({"imsmanifest.xml": ""}), "no index.html"),
        (zipped({"index.html": "", "course.toml": ""}), "course.toml"),
        (zipped({"index.html": "", "../index.html": ""}), "outside"),
    ],
    ids=["no zip", "a quiz", "answers", "a stray path"],
)
def test_a_zip_that_is_no_site_is_named(fork, content, cause):
    (fork / "editions/week.zip").write_bytes(content)
    said = publish(fork).stderr
    assert "week.zip" in said
    assert cause in said
