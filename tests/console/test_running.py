import subprocess
import sys
from types import SimpleNamespace

import pytest

from ladders.console.output import (
    ENDING,
    FREE_SENDS,
    MOST_LETTERS,
    MOST_LINES,
    MOST_PICTURES,
    Output,
)
from support.programs import run_here


def test_a_program_has_the_pages_game_and_shows_its_last_value():
    run = run_here("print(players, seed)\ngame.spinner.highest", {"spinner": "15", "seed": "7"})
    assert (run.text(), run.emitted[-1]) == ("2 7\n", ("value", "15"))


def test_each_run_starts_afresh():
    run_here("kept = 1\ngame = None")
    assert run_here("game.board.size").text("value") == "100"
    assert "NameError" in run_here("kept").text("error")


def test_a_program_may_await_at_the_top_level_and_in_its_last_line():
    code = "import asyncio\nfirst = await asyncio.sleep(0, 6)\nawait asyncio.sleep(0, first * 7)"
    assert run_here(code).text("value") == "42"


def test_a_forgotten_await_is_pointed_out():
    assert "put await before it" in run_here("async def f(): pass\nf()").text("value")


def test_a_traceback_quotes_the_readers_lines_and_none_of_the_consoles():
    run = run_here("print('before', end='')\ndef f():\n    return 1 / 0\nf()")
    assert run.failed
    assert run.emitted[0] == ("text", "before")
    assert 'File "<your code>", line 3, in f\n    return 1 / 0' in run.text("error")
    assert "running.py" not in run.text("error")


def test_a_refusal_points_at_the_readers_line_alone():
    error = run_here("game.replace(spinner=0)").text("error")
    assert error.count("File ") == 1
    assert "GameError: The spinner" in error


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print('never')\nif True print()", "SyntaxError"),
        ("input()", "cannot ask for input"),
        ("raise SystemExit('Enough')", "Enough"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("class A:\n    def __repr__(self): raise ValueError('No')\nA()", "ValueError: No"),
        ("import no_such.part", 'micropip.install("no_such")'),
    ],
)
def test_whatever_goes_wrong_is_shown(code, said):
    run = run_here(code)
    assert run.failed
    assert said in run.text("error")
    assert run.text() == ""


def test_a_plain_exit_is_no_failure():
    assert not run_here("import sys\nsys.exit()").failed


def test_settings_that_python_has_yet_to_refuse_are_explained():
    assert "spinner" in run_here("1", {"spinner": "many"}).text("error")


@pytest.mark.parametrize(
    "flood", ["for n in range(20_000): print(n)", "print('x' * 10**7)", "print('\\n' * 10**6)"]
)
def test_a_flood_of_output_is_cut_but_its_end_and_the_error_still_show(flood):
    run = run_here(f"{flood}\nprint('the end')\n1 / 0")
    assert len(run.text()) <= MOST_LETTERS
    assert run.text().count("\n") <= MOST_LINES
    assert max(map(len, run.all("ending"))) <= ENDING
    assert len(run.all("note")) == 1
    assert run.all("ending")[-1].endswith("the end\n")
    assert "ZeroDivisionError" in run.text("error")


def test_what_is_printed_is_sent_at_once_so_that_stop_cannot_lose_it():
    sent = []
    output = Output(lambda kind, text: sent.append(text))
    output.write("text", "no line break yet")
    assert sent == ["no line break yet"]
    output.write("text", "\n" * 2 * MOST_LINES)
    output.write("text", "past the limit")
    assert sent[-1].endswith("past the limit")


def test_a_flood_of_writes_is_sent_in_batches():
    run = run_here(f"for _ in range({5 * FREE_SENDS}): print('.', end='', flush=True)")
    assert run.text() == "." * 5 * FREE_SENDS
    assert len(run.emitted) < 2 * FREE_SENDS


EARLIER = [
    ("One", "factor = 2\ndef times(x): return factor * x\nprint('unseen')\nshow(game)"),
    ("Endless", "while True: unused = 1"),
    ("Unfinished", "def ("),
    ("Two", "def twice_more(x): return times(times(x))"),
]


def test_a_program_uses_the_names_of_earlier_ones_and_runs_only_those_that_it_needs():
    run = run_here("factor = 100\ndef f(): return twice_more(factor)\nf()", earlier=EARLIER)
    assert run.emitted == [
        ("note", "Running “Two” first, for twice_more."),
        ("note", "Running “One” first, for times."),
        ("value", "400"),
    ]


def test_an_error_in_an_earlier_program_names_that_program():
    error = run_here("times(None)", earlier=EARLIER).text("error")
    assert 'File "<your code: One>", line 2, in times' in error


def test_a_huge_value_is_shortened():
    assert len(run_here("'x' * 10**7").text("value")) < MOST_LETTERS


def test_pictures_stop_at_their_limit():
    run = run_here("for _ in range(1000): show(ladders.preset('tiny'))")
    assert len(run.all("picture")) == MOST_PICTURES
    assert len(run.all("note")) == 1


def test_installing_is_refused_where_the_owner_turned_it_off(monkeypatch):
    monkeypatch.setitem(sys.modules, "micropip", SimpleNamespace())
    run = run_here("import micropip\nawait micropip.install('anything')", index="")
    assert "turned off" in run.text("error")


def test_the_console_imports_no_answers():
    code = "import sys, ladders.console.running, ladders.figures.console; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"ladders.console.pictures" in modules
    assert b"ladders.analysis" not in modules
    assert b"ladders.search" not in modules


def test_a_program_is_the_real_main_module_for_as_long_as_it_runs():
    before = sys.modules["__main__"], sys.argv
    doctest = 'def f():\n    """\n    >>> f()\n    1\n    """\nimport doctest\ndoctest.testmod()'
    assert "failed=1, attempted=1" in run_here(doctest).text("value")
    unittest = "import unittest as u\nclass T(u.TestCase):\n    def test(self): assert {}\nu.main()"
    passing, failing = (run_here(unittest.format(claim)) for claim in (True, False))
    assert "Ran 1 test" in passing.text("warning")
    assert (passing.failed, failing.failed) == (False, True)
    pickle = "import pickle\nclass Mine: pass\ntype(pickle.loads(pickle.dumps(Mine()))) is Mine"
    assert run_here(pickle).text("value") == "True"
    assert (sys.modules["__main__"], sys.argv) == before


def test_an_earlier_program_that_runs_its_tests_still_lends_its_names():
    earlier = [("Tested", "import unittest\nanswer = 42\nunittest.main()")]
    assert run_here("answer", earlier=earlier).text("value") == "42"


def test_endless_printing_is_sent_in_batches_after_the_first_lines():
    run = run_here("for i in range(100_000): print(i)")
    assert run.all("ending")[-1].endswith("99999\n")
    assert len(run.emitted) < 2 * FREE_SENDS


@pytest.mark.parametrize(
    "code",
    [
        "import logging; logging.info('no'); logging.warning('x')",
        "import logging; logging.info(0); logging.root.setLevel(10); logging.info(1)",
        "import logging as L; a = L.getLogger('a'); a.addHandler(L.StreamHandler()); a.error(1)",
        "print(np.array([1 / 3])); np.set_printoptions(2)",
        "np.seterr('ignore')",
    ],
)
def test_a_second_run_says_what_the_first_did(code):
    first, second = run_here(code), run_here(code)
    assert first.emitted == second.emitted != []
