import re
from itertools import combinations
from random import Random

import numpy as np
import pytest

from ladders.drawing import shapes
from ladders.drawing.diagram import Diagram, Edge
from ladders.drawing.diagram.labels import half_size
from ladders.drawing.layout import Point


def diagram(count, leads_to, text="0.25"):
    edges = (Edge(i, j, 0.25, text) for i in range(count) for j in sorted(set(leads_to(i))))
    return Diagram(tuple(map(str, range(count))), tuple(edges))


def random_diagram(seed):
    random = Random(seed)
    count, most = 1 + seed % 12, random.choice([2, 3, 3, 12])
    ends = [random.choices(range(count), k=random.randint(1, most)) for _ in range(count)]
    return diagram(count, ends.__getitem__, random.choice(["1/2", "0.25", "25/36"]))


def points_along(curve):
    corners = [
        complex(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", curve.path)
    ]
    t = np.linspace(0, 1, 50)
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    return sum(weight * corner for weight, corner in zip(weights, corners, strict=True))


def test_a_walk_on_a_line_is_a_line_in_whatever_order_its_states_come():
    order = Random(1).sample(range(12), 12)
    line = diagram(12, lambda i: order[max(order.index(i) - 1, 0) : order.index(i) + 2])
    assert {place.y for place in line.places} == {0}
    assert sorted(range(12), key=line.places.__getitem__) in (order, order[::-1])
    assert {place.x for place in line.upright.places} == {0}
    assert not line.is_crowded


@pytest.mark.parametrize("count", range(3, 13))
def test_a_ring_is_a_ring_in_whatever_order_its_states_come(count):
    order = Random(count).sample(range(count), count)
    ring = diagram(count, lambda i: [order[order.index(i) - 1]])
    places = np.array([complex(*ring.places[state]) for state in order])
    assert np.ptp(abs(places - places.mean())) < 3
    assert np.ptp(abs(places - np.roll(places, 1))) < 3


def test_nothing_covers_a_label_or_a_disc_in_random_diagrams():
    plain = list(map(random_diagram, range(120)))
    assert 5 < sum(each.is_crowded for each in plain) < 30
    for drawn in plain + [each.upright for each in plain if each.upright]:
        discs = np.array([complex(*place) for place in drawn.places])
        arrows = [arrow for row in drawn.arrows for arrow in row]
        labels = [(complex(*a.label), half_size(a.edge.text)) for a in arrows if a.label]
        assert all(abs(a - b) > 2 * drawn.radius + 20 for a, b in combinations(discs, 2))
        for (one, half), (other, _) in combinations(labels, 2):
            assert (
                abs((one - other).real) > 2 * half.real or abs((one - other).imag) > 2 * half.imag
            )
        left, top, width, height = drawn.box
        for middle, half in labels:
            assert abs(discs - middle).min() > drawn.radius + half.imag / 2
            assert left < middle.real - half.real < middle.real + half.real < left + width
            assert top < middle.imag - half.imag < middle.imag + half.imag < top + height
        for arrow in arrows:
            assert abs(points_along(arrow.curve)[:, None] - discs).min() > drawn.radius - 1


def test_a_crowded_diagram_labels_the_arrows_of_one_state():
    full = diagram(12, lambda _: range(12))
    assert [sum(bool(arrow.label) for arrow in row) for row in full.arrows] == [12] + [0] * 11


def test_a_long_name_takes_two_lines_and_is_then_cut():
    names = "rain", "Bull market", "a name that goes on and on"
    assert Diagram(names, ()).lines == [["rain"], ["Bull", "market"], ["a name", "that goes…"]]


@pytest.mark.parametrize(("share", "level"), [(0, 100), (0.1955, 50), (0.5, 0), (1, -100)])
def test_water_covers_its_share_of_a_discs_area(share, level):
    path = shapes.water(Point(0, 0), 100, share)
    assert float(re.match("M.*?,(.*?)A", path)[1]) == pytest.approx(level, abs=0.2)
