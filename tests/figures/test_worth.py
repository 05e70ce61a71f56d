import pytest

from ladders.figures.worth.ranking import MOST_BARS, Ranking
from ladders.game.presets import preset
from support.awkward_games import AWKWARD
from support.charts import figure_for, words


def test_one_classic_chute_helps_and_is_pointed_out():
    ranking = Ranking(preset("classic"))
    assert [str(rank.jump) for rank in ranking.ranks if rank.is_surprise] == ["56→53"]
    assert (str(ranking.star.jump), ranking.star.label) == ("56→53", "−0.014")
    assert [str(ranking.bars[end].jump) for end in (0, -1)] == ["80→100", "87→24"]


@pytest.mark.parametrize("game", ["classic", "course", "tiny", "house-rules", "chained"])
def test_a_jump_helps_exactly_when_it_leads_to_fewer_turns_left(game):
    taken = [rank for rank in Ranking(AWKWARD[game].game).ranks if rank.uses]
    assert taken
    for rank in taken:
        assert (rank.effect < 0) == (rank.left_at_end < rank.left_at_start)


def test_in_an_endless_game_no_jump_is_said_to_change_the_mean_by_zero():
    ranking = Ranking(AWKWARD["may-not-end"].game)
    assert {rank.label for rank in ranking.ranks} == {"still ∞"}
    assert ranking.star is None


def test_in_a_game_that_never_ends_it_points_at_the_one_jump_to_blame():
    text = words("worth", figure_for("worth", spinner=1))
    assert "Without the chute 87→24, the game is sure to end, and its mean is 28.00." in text
    assert "may never" not in text


def test_a_jump_that_alone_makes_the_game_endless_is_named():
    (rank,) = Ranking(preset("empty").replace(size=9, spinner=1, jumps={5: 2})).ranks
    assert rank.label == "+∞"
    assert rank.sentence.endswith("sure to end, and its mean is 9.00.")


def test_a_crowded_board_ranks_some_as_bars_and_all_in_its_table():
    jumps = [(start, start + (3 if start % 8 else -3)) for start in range(4, 200, 4)]
    ranking = Ranking(preset("empty").replace(size=200, jumps=jumps))
    assert (len(ranking.bars), len(ranking.table["Jump"])) == (MOST_BARS, len(jumps))
