import math

import pytest

from ladders.drawing import numbers
from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart
from ladders.drawing.layout import CELL, Layout
from ladders.drawing.shading import BANDS, shade
from ladders.page.templating import table_rows


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (numbers.number(1204.5), "1,204.50"),
        (numbers.number(-0.001), "0.00"),
        (numbers.number(math.inf), "∞"),
        (numbers.number(3.1e15), "3.10\u00a0×\u00a010¹⁵"),
        (numbers.signed(-0.4), "−0.40"),
        (numbers.percent(1e-9), "<0.1%"),
        (numbers.percent(0.99999), ">99.9%"),
        (numbers.compact(30_000), "30k"),
    ],
)
def test_numbers_are_written_for_people(written, text):
    assert written == text


@pytest.mark.parametrize("size", [1, 2, 9, 77, 100, 400])
def test_each_square_is_next_to_the_one_before_and_inside_the_picture(size):
    layout = Layout(size)
    corners = [layout.corner(square) for square in range(size + 1)]
    assert len(set(corners)) == size + 1
    assert {math.dist(corners[i], corners[i + 1]) for i in range(size)} == {CELL}
    assert all(0 <= x < layout.width and 0 <= y < layout.height for x, y in corners)


def test_ticks_fall_on_round_numbers():
    assert [tick.label for tick in Axis("", 0, 150).ticks] == ["0", "50", "100", "150"]
    assert [tick.label for tick in Axis("", 1, 1e3, log=True).ticks] == ["1", "10", "100", "1,000"]
    assert round_up(0.025) == pytest.approx(0.025)
    assert round_up(41) == 50


def test_a_line_leaves_out_points_that_are_not_finite():
    chart = Chart("", Axis("", 0, 2), Axis("", 0, 1))
    chart.line([0, 1, 2], [0, math.inf, 1], "exact")
    assert chart.marks[0].path.count(",") == 2


def test_landmarks_that_would_overlap_are_stacked():
    chart = Chart("", Axis("", 0, 100), Axis("", 0, 1))
    for x in (10, 12, 60, 200):
        chart.landmark(x, "median")
    assert [mark.row for mark in chart.landmarks] == [0, 1, 0]


def test_nothing_and_infinity_get_no_paint():
    assert shade([0, 0.01, 1, math.inf], Axis("", 0, 1)).bands.tolist() == [0, 1, BANDS, 0]


def test_text_in_a_table_stays_text():
    assert table_rows({"a": ["<i>"], "b": [2]}) == "<tr><th>&lt;i&gt;<td>2"
