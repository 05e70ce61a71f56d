"""What the chapters on the chain say, against the package."""

import re

import numpy as np
import pytest

from ladders.analysis.chain import chain
from ladders.game.presets import preset
from ladders.page.templating import TEMPLATES
from ladders.prose.passages import write
from support.awkward_games import AWKWARD

CHAPTERS = ["03-matrix", "04-flow", "06-expected", "07-closed-form"]


def paragraphs(chapter):
    text = (TEMPLATES / f"essay/{chapter}.md").read_text("utf-8")
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_paragraph_that_sets_up_a_fixed_game_names_its_spinner_and_finish(chapter):
    fixed = [
        each for each in paragraphs(chapter) if re.search(r"classic board|\w+ squares, a", each)
    ]
    assert fixed
    for paragraph in fixed:
        assert re.search(r"(spinner of|two dice).* exact finish", paragraph), paragraph


@pytest.mark.parametrize("chapter", CHAPTERS[1:])
@pytest.mark.parametrize(
    ("game", "said", "unsaid"),
    [("never-ends", "never ends", "may never"), ("may-not-end", "may never end", "never ends")],
)
def test_never_and_may_never_are_kept_apart(chapter, game, said, unsaid):
    [verdict] = [each for each in paragraphs(chapter) if each.startswith("{% if")]
    text = write([verdict], AWKWARD[game], {})
    assert said in text
    assert unsaid not in text


def test_the_classic_crowd_keeps_its_shape_from_about_turn_30():
    def shape(turn):
        playing = chain(preset()).after(turn)[:-1]
        return playing / playing.sum()

    def distance(turn):
        return np.abs(shape(turn) - shape(200)).sum() / 2

    assert distance(30) < 0.02 < distance(15)
