import json

import pytest

from ladders import browser, chain, preset, race
from ladders.figures.search import Search
from ladders.game.settings import Settings
from ladders.search.methods import METHODS
from ladders.search.stored import found_game
from support.awkward_games import AWKWARD
from support.charts import column, figure_for, words

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

COURSE = preset("course")
CHAINED = {"board": "empty", "jumps": "4-50,50-100,60-20"}


def run_a_little(figure):
    """Do what the page's workers do."""
    figure.start()
    trial = figure.trials[-1]
    for number, run in enumerate(trial["runs"]):
        request = json.dumps({"task": "search", "problem": trial["problem"], "run": run})
        trial["runs"][number] = json.loads(browser.handle(request))["run"]
    figure.tick()
    return figure


def change(figure, **values):
    before, figure.settings = figure.settings, figure.settings.changed(values)
    figure.follow(before)


def test_untouched_it_compares_five_stored_methods_from_the_real_starting_mean():
    figure = figure_for("search")
    chart, names = figure.draw()["traces"]
    assert {label.method for label in names} == set(METHODS)
    assert {column(chart, name.title())["1"] for name in METHODS} == {"36.19"}
    assert chart.y.low < 10.17 < 36.2 < chart.y.high
    assert "Best found 10.1772 by a stored run" in words("search", figure)


def test_it_says_whether_the_chains_agree():
    assert "10.177, 10.177 and 10.219: 2 agree on the best" in words("search", figure_for("search"))
    assert "they disagree" in words("search", figure_for("search", {"method": "greedy"}))


def test_it_resumes_where_it_paused_and_clears_to_the_stored_run():
    figure = run_a_little(figure_for("search"))
    figure.pause()
    paused = figure.shown
    figure.start()
    assert figure.shown == paused
    assert [run.chain for run in paused.result.runs if run.steps] == [0, 1, 2]
    figure.clear()
    assert (figure.running, figure.shown.is_stored) == (False, True)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("method", "hot"),
        ("goal", "target"),
        ("goal", "rounds"),
        ("shared_ends", True),
        ("board", "page"),
    ],
)
def test_another_choice_starts_another_search_and_keeps_the_first(field, value):
    figure = run_a_little(figure_for("search"))
    first, before = figure.shown, getattr(figure, field)
    setattr(figure, field, value)
    figure.tick()
    assert (figure.running, figure.shown.result.runs[0].steps) == (True, 0)
    setattr(figure, field, before)
    assert figure.shown == first


def test_a_new_seed_keeps_the_earlier_search_on_the_chart():
    figure = run_a_little(figure_for("search", seed=2))
    figure.pause()
    first, lines = figure.shown, len(figure.draw()["traces"][0].marks)
    change(figure, seed="3")
    assert figure.shown == first
    assert figure.rules.endswith("seed 2")
    run_a_little(figure)
    assert (figure.shown.seed, len(figure.draw()["traces"][0].marks)) == (3, lines + 1)
    change(figure, seed="2")
    assert figure.shown == first


def test_playing_its_board_keeps_the_readers_rules_and_says_that_they_differ():
    figure = figure_for("search", spinner=15, finish="bounce", players=3)
    figure.play_it()
    played = found_game().replace(spinner=15, finish="bounce")
    assert figure.settings == Settings(played, players=3)
    assert f"so it takes {chain(played).mean:.2f}" in words("search", figure)


def test_it_plays_the_best_board_of_all_and_not_the_one_last_drawn():
    figure = figure_for("search", board="course")
    figure.start()
    drawn = figure.draw()["best"]
    run_a_little(figure).play_it()
    assert chain(figure.game).mean == figure.shown.result.mean < chain(drawn).mean


def test_playing_a_board_found_for_the_pages_game_does_not_end_that_search():
    figure = run_a_little(figure_for("search", {"board": "page"}, spinner=8))
    found = figure.shown
    figure.play_it()
    assert (figure.game, figure.shown) == (found.result.game, found)
    change(figure, board="tiny")
    assert figure.problem.game == preset("tiny")
    figure.settings = Settings(found.result.game)  # As Back does.
    assert figure.shown == found


def test_back_finds_the_runs_at_every_board_that_was_played():
    figure = figure_for("search", {"board": "page"}, spinner=8)
    history = [figure.settings]
    while len(set(history)) < 3:
        run_a_little(figure).play_it()
        history.append(figure.settings)
    found = figure.shown
    assert Settings.from_query(figure.embed_link) == history[0]
    for settings in history:
        figure.settings = settings
        assert figure.shown == found


def test_the_pages_game_has_the_course_games_board_once_that_is_played():
    figure = figure_for("search")
    figure.play_it()
    figure.board = "page"
    assert figure.problem.game.board == found_game().board


def test_the_goal_of_fewest_rounds_hears_the_pages_players():
    figure = figure_for("search", {"goal": "rounds"}, players=4)
    assert "Best found 4.7642 by a stored run" in words("search", figure)
    assert "One player alone would need 11.51 turns." in words("search", figure)
    change(figure, players="3")
    result = run_a_little(figure).shown.result
    assert f"Best found {race(result.game, 3).mean_rounds:.4f} by your" in words("search", figure)
    assert figure.draw()["traces"][0].y.label == "Mean rounds"
    assert "fewest rounds with 3 players" in figure.rules
    assert "players" in figure.follows


@pytest.mark.parametrize("game", [{"board": "course"}, CHAINED])
def test_it_judges_no_result_before_it_has_taken_a_step(game):
    figure = figure_for("search", {"board": "page", "goal": "target"}, **game)
    for _ in "before Run", "just after it":
        assert not {"misses", "beats", "disagree."} & set(words("search", figure).split())
        assert not figure.draw()["has_found"]
        figure.start()


@pytest.mark.parametrize(
    ("means", "verdict"),
    [
        ((20.001, 19.999, 20.002), "all are on target"),
        ((20.001, 19.997, 20.1), "2 are on target"),
        ((20.3, 19.9, 20.1), "none is on target"),
    ],
)
def test_chains_that_aim_at_a_target_are_judged_by_it(means, verdict):
    figure = run_a_little(figure_for("search", {"goal": "target"}))
    runs = figure.trial["runs"]
    runs[:] = [json.dumps(json.loads(runs[0]) | {"best_mean": mean}) for mean in means]
    assert verdict in words("search", figure)


def test_it_keeps_to_the_course_game_until_it_is_asked_for_the_pages():
    figure = figure_for("search")
    change(figure, spinner="15")
    assert figure.rules.startswith("course board, spinner 1–6")
    figure.board = "page"
    assert figure.rules.startswith("classic board, spinner 1–15")


def test_it_says_that_it_rearranged_a_board_and_that_the_original_was_shorter():
    text = words("search", run_a_little(figure_for("search", {"board": "page"}, **CHAINED)))
    assert "The ladder from 4 ends on 50, where another jump starts." in text
    assert "At 21.93 turns, the original beats every valid one found." in text


def test_it_says_when_a_target_is_missed():
    figure = figure_for("search")
    figure.aim("3")
    assert "misses the target of 3 by" in words("search", run_a_little(figure))


def test_a_game_that_cannot_be_searched_leaves_the_way_back():
    text = words("search", figure_for("search", {"board": "page"}, board="empty"))
    assert "no jumps to move" in text
    assert "Course game" in text


@pytest.mark.parametrize(
    ("method", "goal"), [("tuned", "shortest"), ("greedy", "target"), ("tuned", "rounds")]
)
@pytest.mark.parametrize("game", AWKWARD)
def test_it_searches_an_awkward_game_or_says_why_not(game, method, goal):
    figure = Search(AWKWARD[game], board="page", method=method, goal=goal)
    if obstacle := figure.draw()["obstacle"]:
        assert any(words in obstacle for words in ("no jumps", "No valid", "up to"))
        return
    text = words("search", run_a_little(figure))
    assert "by your run" in text or "no chain has found a game that is sure to end" in text
    assert not {"nan", "inf", "None"} & set(text.replace(",", " ").split())


def test_the_trace_has_rows_for_each_chain_on_show():
    figure = figure_for("search", {"method": "hot"})
    figure.save_trace()
    header, *rows = (line.split(",") for line in figure.download.text.splitlines())
    assert {row[0] for row in rows} == {"1", "2", "3"}
    assert {float(row[header.index("temperature")]) for row in rows} == {2}


def test_it_names_the_rule_that_spoils_the_record_and_offers_to_change_it():
    figure = figure_for("search")
    figure.play_it()
    assert "(exact finish), so it takes 11.81 turns" in words("search", figure)
    assert "Switch to overshoot finish" in words("search", figure)
    figure.play_its_rules()
    assert figure.game == figure.shown.result.game
    assert "Switch to" not in words("search", figure)


def test_it_offers_to_search_for_the_pages_players():
    assert "For 4 players" in words("search", figure_for("search", players=4))
    assert "For 1 player" not in words("search", figure_for("search", players=1))
