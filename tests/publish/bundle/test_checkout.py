import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from ladders.errors import GameError
from ladders.publish.archives import read_tree
from ladders.publish.bundle import checkout
from ladders.publish.bundle.checkout import cached, run


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(checkout, "CACHE", tmp_path)


def test_a_result_is_made_again_only_when_an_input_changes():
    made = []
    for inputs in ([{"a": b"1"}], [{"a": b"1"}], [{"a": b"2"}], [{"b": b"2"}], ["ab"], ["a", "b"]):
        cached("kind", inputs, lambda inputs=inputs: made.append(inputs) or {})
    assert len(made) == 5


def test_builds_that_race_share_one_whole_result(tmp_path):
    together = Barrier(4)

    def make():
        together.wait()
        return {"a/b": b"whole"}

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: read_tree(cached("kind", ["x"], make)), range(4)))
    assert results == [{"a/b": b"whole"}] * 4
    assert len(list((tmp_path / "kind").iterdir())) == 1


def test_a_result_unused_for_a_week_is_cleared_out(tmp_path):
    for name in ("stale", "recent"):
        (tmp_path / "kind" / name).mkdir(parents=True)
    os.utime(tmp_path / "kind/stale", (0, 0))
    cached("kind", ["x"], dict)
    assert [(tmp_path / "kind" / name).exists() for name in ("stale", "recent")] == [False, True]


def test_a_tool_that_fails_is_quoted():
    with pytest.raises(GameError, match="Could not count:\nout of fingers"):
        run("count", sys.executable, "-c", "raise SystemExit('out of fingers')")
