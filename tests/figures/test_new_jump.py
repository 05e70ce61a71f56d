from ladders.analysis.chain import chain
from ladders.game.presets import preset
from ladders.game.settings import Settings
from support.awkward_games import QUERIES
from support.charts import figure_for, words


def verdict(start, end, /, **query):
    figure = figure_for("new-jump", **query)
    figure.pick([start, end])
    return figure.draw()["verdict"]


def test_the_map_reads_out_what_a_fresh_solve_gives():
    game, texts = preset("classic"), figure_for("new-jump").draw()["prices"].heatmap.texts
    for jump in (29, 23), (79, 81), (2, 100), (50, 47):
        change = chain(game.replace(board=game.board.adding(*jump))).mean - chain(game).mean
        assert float(texts[jump].replace("−", "-")) == float(f"{change:.2g}")
    assert texts[28, 50] == texts[5, 5] == texts[100, 1] == ""


def test_untouched_it_suggests_the_best_new_chute():
    drawn = figure_for("new-jump").draw()
    assert drawn["jump"] in [(81, 74), (81, 75)]
    assert drawn["verdict"].endswith("the mean goes from 39.23 to 35.54.")


def test_each_pick_gets_its_reason():
    assert verdict(29, 23).endswith("so it helps: the mean goes from 39.23 to 37.18.")
    assert verdict(79, 81).endswith("so it hurts: the mean goes from 39.23 to 41.95.")
    assert "and so on to 84" in verdict(30, 28)
    assert "no spin ever lands on 10" in verdict(10, 60, board="empty", start=50)
    assert "make the mean infinite" in verdict(8, 1, board="empty", size=9, spinner=1)
    assert "sure to end" in verdict(99, 100, spinner="2d6")
    assert "Two jumps start on 28" in verdict(28, 3)


def test_the_map_colours_a_jump_by_its_kind_and_strongly_only_if_it_surprises():
    map = figure_for("new-jump").draw()["prices"].heatmap
    assert (map.negative.idea, map.positive.idea) == ("chute", "ladder")
    helpful_chute, harmful_ladder = map.values[81, 74], map.values[79, 81]
    assert helpful_chute < -map.scale.high < map.scale.high < harmful_ladder
    assert -map.values[99, 2] == map.values[2, 99] == map.scale.low


def test_in_an_endless_game_it_suggests_a_jump_that_ends_it():
    for spinner in ("2d6", 1):
        assert "sure to end" in figure_for("new-jump", spinner=spinner).draw()["verdict"]


def test_the_suggested_jump_is_added_and_stays_picked_to_be_removed():
    figure = figure_for("new-jump")
    figure.add()
    assert figure.game.board == preset("classic").board.adding(81, 74)
    assert figure.announcement.endswith("The mean is 35.54 turns.")
    assert "Remove it" in words("new-jump", figure)
    figure.remove()
    assert figure.settings == Settings()


def test_a_jump_picked_on_a_larger_board_is_not_offered_on_30_squares():
    figure = figure_for("new-jump", {"from_square": 81, "to_square": 74}, size=30, jumps="3-22")
    figure.follow(Settings())
    assert max(figure.picked) <= 30


def test_a_square_typed_past_the_board_is_explained():
    figure = figure_for("new-jump", {"to_square": 300}, **QUERIES["tiny"])
    assert "ends off the board, which has 9 squares" in words("new-jump", figure)
