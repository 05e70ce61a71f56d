import pytest

from ladders import Board, Game, GameError, preset
from ladders.game.presets import describe
from support.games import CLASSIC


@pytest.mark.parametrize(("finish", "end"), [("exact", 97), ("overshoot", 100), ("bounce", 78)])
def test_a_five_from_97_is_lost_or_wins_or_bounces_onto_a_chute(finish, end):
    assert CLASSIC.replace(finish=finish).move(97, 5).end == end


def test_a_bounce_goes_no_lower_than_0():
    assert Game(Board(size=3), 20, "bounce").move(1, 20).end == 0


def test_a_player_who_stays_put_takes_no_jump():
    game = Game(Board({5: 1}, size=6, start=5), spinner="0,1,2")
    assert [game.move(5, spin).end for spin in (0, 1, 2)] == [5, 6, 5]


def test_the_highest_face_spins_again_even_if_it_was_lost():
    turn = CLASSIC.replace(again=True).turn(97, iter([6, 6, 2, 1]))
    assert [move.end for move in turn] == [97, 97, 99]


def test_a_winning_spin_earns_no_other():
    assert len(CLASSIC.replace(again=True).turn(94, iter([6, 1]))) == 1


def test_replacing_one_rule_keeps_the_others():
    game = preset("course").replace(again=True).replace(size=120, start=0, again=None)
    assert game == Game(Board(preset("course").board.jumps, 120), 6, "overshoot", again=True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"finish": "win"}, "exact, overshoot or bounce"),
        ({"third": "undo"}, "“third” needs “again”"),
        ({"third": "never", "again": True}, "void, undo or home"),
        ({"opening": 7}, "7 is needed to start, and the spinner .6. has no such face"),
        ({"opening": 1, "spinner": "2d6"}, "no such face"),
        ({"spinner": 1, "again": True}, "one face cannot spin again"),
        ({"spinner": "2,2", "again": True}, "one face cannot spin again"),
        ({"size": 50}, "off the board"),
        ({"board": {4: 14}}, "needs a Board"),
    ],
)
def test_bad_rules_are_refused_with_their_cause(change, cause):
    with pytest.raises(GameError, match=cause):
        CLASSIC.replace(**change)


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(GameError, match="classic, course, modern, empty, tiny"):
        preset("clasic")


def test_a_description_names_every_rule_that_is_in_play():
    game = Game(Board({4: 14}, 30, start=1), "1,1,2", "bounce", again=True)
    assert describe(game) == (
        "custom board (30 squares, 1 ladder, 0 chutes), start on 1, faces 1,1,2, bounce finish, "
        "highest face spins again"
    )


@pytest.mark.parametrize(("third", "end"), [("void", 22), ("undo", 10), ("home", 0)])
def test_a_third_six_ends_the_turn_with_its_penalty(third, end):
    game = preset("empty").replace(again=True, third=third)
    turn = game.turn(10, [6, 6, 6, 1])
    assert [(move.end, move.is_foul) for move in turn] == [(16, False), (22, False), (end, True)]
    assert game.replace(third=None).turn(10, [6, 6, 6, 1])[-1].end == 29


def test_only_the_opening_face_leaves_the_starting_square():
    game = preset("empty").replace(opening=6, start=1)
    assert [game.move(1, 5).end, game.move(1, 6).end, game.move(2, 5).end] == [1, 7, 7]
