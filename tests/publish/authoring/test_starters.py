"""The student edition's starter programs, which try a student's functions on the tiny game."""

import ast

import pytest

from ladders.formats.hand_in import read_placement
from ladders.game.presets import preset
from ladders.publish.authoring.edition import our_programs
from support.programs import run_here

_, LENGTH, DESIGN = (path.read_text("utf-8") for path in our_programs("student"))
TINY = "ladders.preset('tiny')"
RIGHT = {
    "mean_by_solve": f"ladders.chain({TINY}).mean",
    "chances": f"ladders.distribution({TINY}).pmf[: last + 1]",
    "play_one_game": "0 if start == 9 else 1 + play_one_game(P, rng.choice(10, p=P[start]))",
    "is_valid": """not broken_rules(
        [ladders.Jump(s, s + j.length) for s, j in zip(starts, jumps_of(game))], game.board
    )""",
    "score": "ladders.chain(moved(game, starts)).mean",
}
WRONG = {
    "mean_by_solve": "8.0",
    "chances": RIGHT["chances"] + "[1:]",
    "play_one_game": "6",
    "is_valid": "not " + RIGHT["is_valid"],
    "score": "6",
}


def printed(starter, returns):
    """What a starter prints once its empty functions return these expressions."""
    tree = ast.parse("from ladders.game.placement import broken_rules\n" + starter)
    for node in tree.body:
        if getattr(node, "name", "") in returns:
            node.body = ast.parse(f"return {returns[node.name]}").body
    run = run_here(ast.unparse(tree), {"board": "course"})
    assert not run.failed, run.text("error")
    return run.text()


@pytest.mark.parametrize(("starter", "checks"), [(LENGTH, 3), (DESIGN, 7)], ids=["1", "2"])
def test_a_starter_says_what_it_got_and_what_it_expected(starter, checks):
    for returns, verdict in [({}, "returns nothing yet"), (RIGHT, "✓"), (WRONG, "✗")]:
        text = printed(starter, returns)
        assert text.count(verdict) == text.count("Expected") == checks
        assert "None" not in text


def test_simulated_lengths_are_floats_which_cannot_overflow_in_a_browser():
    assert printed(f"{LENGTH}\nprint(played.dtype)", WRONG).endswith("float64\n")


def test_the_checks_may_be_pasted_into_the_hand_in_with_the_placement():
    board = preset("course").board
    assert sorted(read_placement(printed(DESIGN, RIGHT), board).jumps) == sorted(board.jumps)
