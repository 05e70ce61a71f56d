import errno
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import run

BOARD = "3,22\n27,1\n"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(BOARD)
    Path("alias.csv").symlink_to("mine.csv")
    return Path("mine.csv")


@pytest.mark.parametrize(
    "command",
    [
        "export mine.csv --format svg --out mine.csv",
        "export mine.csv --format r --out alias.csv",
        "search mine.csv --steps 1 --trace ./mine.csv",
    ],
)
def test_a_command_never_writes_over_its_input(mine, command):
    result = run(*command.split())
    assert result.status == 2
    assert "is this command's input" in result.err
    assert mine.read_text() == BOARD


def test_a_full_disk_leaves_the_earlier_file_and_no_debris(mine, cut_short):
    with cut_short(OSError(errno.ENOSPC, "No space left on device")):
        result = run("export", "--format", "r", "--out", mine)
    assert "Cannot write “mine.csv”: No space left" in result.err
    assert mine.read_text() == BOARD
    assert sorted(path.name for path in Path().iterdir()) == ["alias.csv", "mine.csv"]


def test_a_file_that_is_replaced_keeps_its_links_and_permissions(mine):
    mine.chmod(0o600)
    assert run("export", "--format", "r", "--out", "alias.csv").status == 0
    assert mine.read_text().startswith("ladder_start")
    assert mine.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
@pytest.mark.parametrize("command", ["export", "analyze"])
def test_standard_output_that_is_full_gets_one_sentence(command):
    with Path("/dev/full").open("w") as full:
        arguments = [sys.executable, "-m", "ladders.cli", command]
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "Error: Cannot write the output: No space left on device.\n"
