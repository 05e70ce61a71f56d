from statistics import mean

import pytest

from ladders.analysis.answers import race
from ladders.analysis.chain import chain
from ladders.figures.play import MOST_ROUNDS, Play, dead_ends
from ladders.game.settings import Settings
from support.awkward_games import AWKWARD


def playing(**query):
    return Play(Settings.from_query(query))


def run_to_the_end(figure):
    figure.start()
    while figure.running:
        figure.tick()
    return figure.turns


def test_games_of_the_tiny_board_average_seven_turns():
    figure = playing(board="tiny", players="1")
    assert mean(run_to_the_end(figure) for _ in range(2_000)) == pytest.approx(7, abs=0.4)


def test_a_seed_replays_its_games_and_another_does_not():
    def lengths(seed):
        figure = playing(seed=seed)
        return [run_to_the_end(figure) for _ in range(4)]

    assert lengths("5") == lengths("5") != lengths("6")


def test_a_turn_is_told_with_its_ladder():
    figure = playing(spinner="1")
    figure.spin()
    assert figure.announcement.startswith("Player 1 spun 1: from 0 to 1, and up the ladder to 38.")


def test_a_bounce_walks_to_the_end_and_back():
    figure = playing(board="empty", start="98", spinner="5,", finish="bounce")
    figure.spin()
    assert figure.draw()["route"] == [99, 100, 99, 98, 97]
    assert "from 98 to 100, back to 97" in figure.announcement


def test_races_last_as_long_and_favour_the_first_seat_as_the_mathematics_says():
    figure = playing(board="tiny", players="3")
    games = [(run_to_the_end(figure), figure.last_seat) for _ in range(2_000)]
    exact = race(figure.game, 3)
    assert mean(turns for turns, _ in games) == pytest.approx(exact.mean_turns, abs=0.4)
    assert mean(seat == 0 for _, seat in games) == pytest.approx(
        exact.win_probability[0], abs=0.035
    )


def test_tokens_take_turns_and_the_first_home_ends_the_game():
    figure = playing(board="empty", size="4", spinner="2,", players="3")
    for expected in ([2, 0, 0], [2, 2, 0], [2, 2, 2], [4, 2, 2]):
        figure.spin()
        assert figure.positions == expected
    assert figure.announcement.endswith("Player 1 wins, in round 2!")
    assert figure.lengths == [2]
    figure.spin()
    assert figure.positions == [2, 0, 0]


def test_tokens_on_one_square_are_drawn_apart():
    for start in ("0", "5"):
        assert len(set(playing(players="6", start=start).draw()["tokens"])) == 6


@pytest.mark.parametrize("name", AWKWARD)
def test_its_dead_ends_are_those_of_the_chain(name):
    game = AWKWARD[name].game
    alone = chain(game)
    for square in alone.squares:
        assert (square in dead_ends(game)) != alone.can_finish[square]


def test_a_stuck_token_is_told_so_and_the_game_stops_when_all_are():
    figure = playing(spinner="2d6")
    figure.squares = [99, 2]
    figure.spin()
    assert "too far, so no move from 99. Player 1 is stuck for good" in figure.announcement
    assert not figure.is_over
    figure.squares = [99, 99]
    assert "Everyone is stuck for good" in figure.draw()["story"]
    assert figure.is_over


@pytest.mark.parametrize(
    ("rules", "square", "spins", "words"),
    [
        ({"opening": "6"}, 0, [3], "spun 3, which is not the spin that is needed to start."),
        ({"third": "void"}, 10, [6, 6, 6], "a third 6 in a row, a foul: no move from 22."),
        ({"third": "undo"}, 10, [6, 6, 6], "a third 6 in a row, a foul: from 22 to 10."),
        ({"third": "home"}, 10, [6, 6, 6], "a third 6 in a row, a foul: from 22 to 0."),
        ({}, 10, [6, 1], "You spun 6: from 10 to 16. Then spun 1: from 16 to 17."),
        ({}, 10, [6, 6, 6, 6, 1], "You spun 2 times, then spun 6: from 22 to 28. Then"),
    ],
)
def test_a_turn_under_house_rules_is_told_as_it_went(rules, square, spins, words):
    figure = playing(board="empty", players="1", again="1", **rules)
    figure.last_square, figure.last_spins = square, spins
    assert words in figure.draw()["story"]


def test_a_game_that_never_ends_says_so_at_once_and_is_given_up_uncounted():
    figure = playing(spinner="1", players="1")
    assert "This game never ends" in figure.draw()["story"]
    assert run_to_the_end(figure) == MOST_ROUNDS
    assert figure.lengths == []


def test_a_new_board_clears_the_race_but_a_pin_does_not():
    figure = playing()
    figure.spin()
    figure.follow(Settings().pinning())
    assert figure.turns == 1
    figure.follow(Settings.from_query({"board": "tiny"}))
    assert (figure.turns, figure.positions) == (0, [0, 0])
