import math
import re

import numpy as np
import pytest

from ladders.drawing.axis import Axis
from ladders.drawing.heatmap import Heatmap, Side, written


def heatmap(values, **options):
    scale, squares = Axis("", 0, 8), range(len(values))
    return Heatmap("", values, written(values), squares, scale, "", negative=Side("ink"), **options)


def painted(heatmap):
    """The classes of each cell, read back from the paths as a browser would draw them."""
    cells = np.full(heatmap.values.shape, "", dtype=object)
    for classes, path in heatmap.paths:
        x = y = 0
        for across, down, width in re.findall(r"m(-?\d+) (-?\d+)h(\d+)v1h-\3z", path):
            x, y = x + int(across), y + int(down)
            cells[y, x : x + int(width)] += classes
    return cells


@pytest.mark.parametrize("size", [1, 2, 40])
def test_the_paths_paint_every_cell_once_in_its_own_shade(size):
    bands = np.random.default_rng(size).integers(-3, 4, (size, size))
    cells = painted(heatmap(bands - np.sign(bands) / 2))
    for place, band in np.ndenumerate(bands):
        assert cells[place] == f"{'exact' if band > 0 else 'ink'} shade-{abs(band)}" * bool(band)


def test_an_infinite_entry_is_strongest_and_a_missing_one_is_bare():
    values = np.array([[math.inf, -math.inf], [0, 0]])
    assert painted(heatmap(values)).tolist() == [["exact shade-8", "ink shade-8"], ["", ""]]


def test_entries_are_written_to_two_digits_and_a_tiny_one_keeps_its_sign():
    values = np.array([[0, 1 / 3, -0.00123], [math.inf, 1234.5, -3e-9]])
    assert written(values).tolist() == [["", "0.33", "−0.0012"], ["∞", "1,200", "−3×10⁻⁹"]]
    assert written(values, values < 1, signed=True)[0].tolist() == ["0", "+0.33", "−0.0012"]


def test_an_entry_that_is_not_a_number_leaves_the_others_as_they_are():
    values = np.array([[3, math.nan], [1, 2]])
    assert written(values).tolist() == [["3", "—"], ["1", "2"]]
