import re

import pytest

from ladders.figures.shared.three_means import three_means
from ladders.page import registry
from ladders.page.standalone import figure_svg
from support.awkward_games import AWKWARD, QUERIES
from support.charts import figure_for, words


def painting(show, **query):
    return figure_for("expected", {"show": show}, **query).draw()["painting"]


def test_the_board_shows_the_turns_left_and_leaves_the_start_of_a_jump_bare():
    left = painting("turns-left")
    assert left.sentences[99] == "From 99: 6.00 turns left, on average."
    assert left.sentences[28] == "Landing on 28 takes you to 84."
    assert (left.amounts[0], left.amounts[28], left.shading.bands[28]) == ("39", "", 0)


def test_the_board_shows_the_visits_instead():
    visits = painting("visits")
    assert visits.sentences[0] == "On average, 1.000 turns of a game begin on 0."
    assert visits.sentences[28] == "No turn begins on 28."
    assert visits.hint == "The visits add up to the mean, 39.23."


@pytest.mark.parametrize(("show", "idea"), [("turns-left", "mean"), ("visits", "exact")])
def test_a_saved_board_and_its_legend_keep_the_colour_of_their_idea(show, idea):
    figure = figure_for("expected", {"show": show})
    saved = figure_svg(figure, registry.draw("expected", figure).pictures[0])
    assert set(re.findall(r'class="(?:shade|mark bars) ([a-z]+)', saved)) == {idea}


def test_a_square_with_no_way_home_is_told_from_one_that_risks_a_trap():
    sentences = painting("turns-left", spinner="2d6").sentences
    assert sentences[99].startswith("From 99 you never finish")
    assert sentences[97].startswith("From 97 you may never finish")


@pytest.mark.parametrize("game", ["classic", "tiny", "house-rules", "chained", "unreachable-trap"])
def test_three_routes_lead_to_one_number(game):
    solved, summed, simulated = three_means(AWKWARD[game].game, 1)
    mean, error = map(float, simulated.answer.split("±"))
    assert solved.answer == summed.answer
    assert abs(mean - float(solved.answer)) < 2 * error + 0.01


def test_the_sum_accounts_for_its_tail():
    working = three_means(AWKWARD["classic"].game, 1).summed.working.split()
    assert float(working[-1]) > 0.1
    assert float(working[0]) + float(working[-1]) == pytest.approx(39.2251, abs=2e-4)


def test_a_game_too_long_to_play_is_still_solved_and_summed_alike():
    solved, summed, simulated = three_means(AWKWARD["ages-long"].game, 1)
    assert solved.answer == summed.answer
    assert "× 10" in solved.answer.replace("\u00a0", " ")
    assert "too long" in simulated.working


def test_a_game_that_may_not_end_is_infinite_by_every_route():
    answers = three_means(AWKWARD["may-not-end"].game, 1)
    assert [route.answer for route in answers] == ["∞"] * 3
    assert answers.summed.working == "36.1% of games never end"


def test_the_fraction_is_worked_out_only_on_request():
    assert figure_for("expected").draw()["exact"] is None
    numerator, denominator = figure_for("expected", {"fraction": True}).draw()["exact"]
    assert numerator.startswith("225,837,582,538,")
    assert denominator.endswith(",013,041,613,400")


def test_a_whole_mean_has_no_denominator_and_an_endless_game_no_fraction():
    def said(game):
        return words("expected", figure_for("expected", {"fraction": True}, **QUERIES[game]))

    assert "exact fraction 7 Table" in said("tiny")
    assert "There is none: the mean is infinite." in said("never-ends")
