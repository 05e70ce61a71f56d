"""A model's parameters, and the versions that homework relies on."""

from fractions import Fraction

import pytest

from ladders import GameError, parameter
from ladders.prose.models import Model

DEPENDENT = Model(
    "walk.py",
    """from fractions import Fraction
from ladders import parameter
size = parameter("size", range(3, 9), default=5)
start = parameter("start", range(1, size))
p = parameter("p", [0.1 * 3, Fraction(1, 2), "fair"])
""",
)


def test_by_itself_a_model_has_its_defaults():
    assert parameter("p", [k / 20 for k in range(1, 20)], default=0.4) == 0.4
    assert parameter("p", [Fraction(1, 3), Fraction(1, 2)], default=0.5) == Fraction(1, 2)
    assert parameter("sky", ["sun", "rain"]) == "sun"


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("a.b", [1]), {}, "name"),
        (("p", []), {}, "list"),
        (("p", "abc"), {}, "list"),
        (("p", {"a", "b"}), {}, "list"),
        (("p", range(10**9)), {}, "1,000"),
        (("p", [[1, 2]]), {}, "numbers, fractions or words"),
        (("p", [float("nan")]), {}, "numbers, fractions or words"),
        (("p", [1, 2]), {"default": 3}, "not among"),
    ],
)
def test_a_parameter_that_no_link_could_hold_is_refused(arguments, options, cause):
    with pytest.raises(GameError, match=cause):
        parameter(*arguments, **options)


@pytest.mark.parametrize(("text", "value"), [("0.3", 0.1 * 3), ("0.50", 0.5), ("fair", "fair")])
def test_a_link_picks_a_value_however_it_is_spelled(text, value):
    assert DEPENDENT.run({"p": text}).names["p"] == value


def test_a_value_that_leaves_its_list_gives_the_default():
    assert DEPENDENT.run({"size": "8", "start": "7"}).changes == {"size": "8", "start": "7"}
    assert DEPENDENT.run({"size": "3", "start": "7"}).changes == {"size": "3"}


def test_every_version_is_one_that_the_model_runs_as_it_stands():
    versions = DEPENDENT.versions()
    assert len(versions) > 25
    assert all(DEPENDENT.run(each).chosen == each for each in versions)


def test_versions_are_the_same_in_every_release():
    assert [" ".join(DEPENDENT.version(n).values()) for n in range(4)] == [
        "7 2 1/2",
        "7 3 fair",
        "3 1 fair",
        "8 1 0.3",
    ]
