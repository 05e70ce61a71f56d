import pytest

from ladders.analysis.chain import chain
from ladders.figures.powers import THREE_SQUARES
from ladders.figures.shared.state_diagram import NINE_SQUARES
from support.charts import figure_for, words


@pytest.mark.parametrize("diagram", [NINE_SQUARES, THREE_SQUARES])
def test_a_diagram_has_every_state_and_an_arrow_for_every_entry(diagram):
    small = chain(diagram.game)
    assert list(diagram.places) == small.reachable.nonzero()[0].tolist()
    for state in diagram.places:
        arrows = diagram.diagram.arrows[list(diagram.places).index(state)]
        assert all(arrow.label for arrow in arrows)
        ends = [int(diagram.diagram.names[arrow.edge.end]) for arrow in arrows]
        assert ends == small.P[state].nonzero()[0].tolist()


def test_an_arrow_has_its_chance_and_the_colour_of_its_way():
    names, edges = NINE_SQUARES.diagram.names, NINE_SQUARES.diagram.edges
    ways = {(names[edge.start], names[edge.end]): (edge.text, edge.idea) for edge in edges}
    assert ways["0", "1"] == ways["7", "9"] == ("1/2", "exact")
    assert (ways["0", "7"], ways["7", "4"]) == (("1/2", "ladder"), ("1/2", "chute"))


def test_every_square_is_explained_even_if_it_is_no_state():
    sentences = figure_for("small-chain").draw()["sentences"]
    assert sentences[4] == (
        "From 4, a spin of 1 walks to 5, and a spin of 2 takes the chute from 6 to 1."
    )
    assert sentences[2].startswith("No turn ends on 2, which leads straight to 7")


@pytest.mark.parametrize("name", ["small-chain", "equations", "fundamental", "powers"])
def test_a_small_game_names_its_own_rules_whatever_the_page_plays(name):
    text = words(name, figure_for(name, spinner=15, finish="bounce"))
    assert text == words(name, figure_for(name))
    assert "spinner 1–2, exact finish" in text
