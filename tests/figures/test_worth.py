import pytest

from ladders.analysis.chain import GameChain
from ladders.errors import GameError
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.views.ranking import MOST_BARS, Ranking
from support.awkward_games import AWKWARD, QUERIES
from support.charts import figure_for, words


def verdict(start, end, /, **query):
    figure = figure_for("worth", **query)
    figure.pick([start, end])
    return figure.draw()["verdict"]


def test_one_classic_chute_helps_and_is_pointed_out():
    ranking = Ranking(preset("classic"))
    assert [str(rank.jump) for rank in ranking.ranks if rank.is_surprise] == ["56→53"]
    assert (str(ranking.star.jump), ranking.star.label) == ("56→53", "+0.014")
    assert [str(ranking.bars[end].jump) for end in (0, -1)] == ["80→100", "87→24"]


@pytest.mark.parametrize("game", ["classic", "course", "tiny", "house-rules", "chained"])
def test_a_jump_helps_exactly_when_it_leads_to_fewer_turns_left(game):
    taken = [rank for rank in Ranking(AWKWARD[game].game).ranks if rank.uses]
    assert taken
    for rank in taken:
        assert (rank.rise > 0) == (rank.left_at_end < rank.left_at_start)


def test_in_an_endless_game_no_jump_is_said_to_change_the_mean_by_zero():
    ranking = Ranking(AWKWARD["may-not-end"].game)
    assert {rank.label for rank in ranking.ranks} == {"still ∞"}
    assert ranking.star.sentence.startswith("With or without")


def test_a_jump_that_alone_makes_the_game_endless_is_named():
    (rank,) = Ranking(preset("empty").replace(size=9, spinner=1, jumps={5: 2})).ranks
    assert rank.label == "−∞"
    assert rank.sentence.endswith("sure to end, and its mean is 9.00.")


def test_a_crowded_board_ranks_some_as_bars_and_all_in_its_table():
    jumps = [(start, start + (3 if start % 8 else -3)) for start in range(4, 200, 4)]
    ranking = Ranking(preset("empty").replace(size=200, jumps=jumps))
    assert (len(ranking.bars), len(ranking.table["Jump"])) == (MOST_BARS, len(jumps))


def test_the_map_reads_out_what_a_fresh_solve_gives():
    game, texts = preset("classic"), figure_for("worth").draw()["possible"].heatmap.texts
    for jump in (29, 23), (79, 81), (2, 100), (50, 47):
        change = GameChain(game.replace(board=game.board.adding(*jump))).mean - GameChain(game).mean
        assert float(texts[jump].replace("−", "-")) == float(f"{change:.2g}")
    assert texts[28, 50] == texts[5, 5] == texts[100, 1] == ""


def test_untouched_it_suggests_the_best_new_chute():
    drawn = figure_for("worth").draw()
    assert drawn["jump"] in [(81, 74), (81, 75)]
    assert drawn["verdict"].endswith("the mean goes from 39.23 to 35.54.")


def test_each_pick_gets_its_reason():
    assert verdict(29, 23).endswith("so it helps: the mean goes from 39.23 to 37.18.")
    assert verdict(79, 81).endswith("so it hurts: the mean goes from 39.23 to 41.95.")
    assert "and so on to 84" in verdict(30, 28)
    assert "no spin ever lands on 10" in verdict(10, 60, board="empty", start=50)
    assert "may never end" in verdict(8, 1, board="empty", size=9, spinner=1)
    assert "sure to end" in verdict(99, 100, spinner="2d6")
    assert "Two jumps start on 28" in verdict(28, 3)


def test_added_jumps_are_taken_back_newest_first():
    figure = figure_for("worth")
    for jump in [29, 23], [79, 81]:
        figure.pick(jump)
        figure.add()
    figure.take_back()
    assert figure.game.board == preset("classic").board.adding(29, 23)
    assert figure.announcement.endswith("The mean is now 37.18 turns.")
    figure.take_back()
    assert figure.settings == Settings()
    with pytest.raises(GameError, match="none to take back"):
        figure.take_back()


def test_a_jump_that_left_the_board_some_other_way_is_forgotten():
    figure = figure_for("worth", {"added": [[29, 23]]})
    figure.follow(Settings())
    assert figure.added == []


def test_a_square_typed_past_the_board_is_explained():
    figure = figure_for("worth", {"to_square": 300}, **QUERIES["tiny"])
    assert "ends off the board, which has 9 squares" in words("worth", figure)
