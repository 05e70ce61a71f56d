import pytest

from support.commands import run

WEATHER = ",sun,rain\nsun,0.9,0.1\nrain,0.5,0.5\n"
RUIN = "1 0 0 0\n.4 0 .6 0\n0 .4 0 .6\n0 0 0 1\n"


def test_the_weather_prints_its_long_run_in_fractions():
    status, out, err = run("chain", "-", stdin=WEATHER)
    assert (status, err) == (0, "")
    assert "Irreducible and aperiodic" in out
    assert out.splitlines()[-2].split() == ["sun", "5/6", "6/5"]


def test_json_has_the_long_run_and_no_mean_for_a_chain_with_no_end():
    assert run("chain", "-", "--json", stdin=WEATHER).json == {
        "states": ["sun", "rain"],
        "start": "sun",
        "classes": [{"states": ["sun", "rain"], "closed": True, "period": 1, "probability": 1}],
        "stationary_distributions": [pytest.approx([5 / 6, 1 / 6])],
        "endings": {},
        "mean": None,
    }


def test_a_start_picks_the_endings_and_the_mean():
    data = run("chain", "-", "--start", 1, "--json", stdin=RUIN).json
    assert data["endings"] == pytest.approx({"0": 10 / 19, "3": 9 / 19})
    assert data["mean"] == pytest.approx(40 / 19)
    row = run("chain", "-", stdin=RUIN).out.splitlines()[-3]
    assert row.split() == ["1", "2", "open", "40/19", "10/19", "9/19"]


def test_each_closed_class_has_its_chance_and_no_start_is_made_up():
    forked = "0 .25 .75 0\n0 1 0 0\n0 0 0 1\n0 0 1 0"
    classes = run("chain", "-", "--json", stdin=forked).json["classes"]
    assert [each.get("probability") for each in classes] == [None, 0.25, 0.75]
    assert run("chain", "-", stdin=forked).out.splitlines()[-4].split()[-2:] == ["1/4", "3/4"]
    data = run("chain", "-", "--json", stdin=RUIN).json
    assert (data["start"], data["mean"], data["endings"]) == (None, None, None)


def test_warnings_and_errors_go_to_standard_error():
    status, out, err = run("chain", "-", "--json", stdin=".333 .666\n.5 .5")
    assert (status, out[0], "0.999" in err) == (0, "{", True)
    status, out, err = run("chain", "-", "--start", "fog", stdin=WEATHER)
    assert (status, out, "'fog', is not one of" in err) == (2, "", True)


def test_a_name_cannot_steer_the_terminal():
    assert "\x1b" not in run("chain", "-", stdin="\x1b[2Ja,.5,.5\nb,0,1").out
