"""Live prose: a passage is a small template whose variables are facts about the page's game."""

from collections.abc import Iterable
from functools import lru_cache

from jinja2 import Template, meta, nodes
from markupsafe import Markup, escape

from ladders.drawing.numbers import number, whole
from ladders.game.board import Board
from ladders.game.presets import describe, describe_board
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.templating import environment

_CONTROLS = '{% from "parts/controls.html" import load, inline_stepper %}'


def write(source: str, settings: Settings, /, **constants: object) -> Markup:
    """Render a passage. Only the facts that it names are computed."""
    template, names = _compiled(source)
    context = constants | {"settings": settings, "game": settings.game, "players": settings.players}
    if wanted := names - context.keys():
        # Imported here because the student edition has passages but no answers.
        from ladders.prose.facts import Facts

        context |= {name: getattr(Facts(settings), name) for name in wanted}
    return Markup(template.render(context))


def variables(source: str) -> frozenset[str]:
    """The names that a passage needs from outside."""
    return _compiled(source)[1]


@lru_cache(maxsize=256)
def _compiled(source: str) -> tuple[Template, frozenset[str]]:
    jinja = environment()
    jinja.filters["in_prose"] = _in_prose
    # A line break after a tag would be trimmed, and two words would run together.
    tree = jinja.parse(_CONTROLS + source.replace("\n", " "))
    for output in tree.find_all(nodes.Output):
        output.nodes = [nodes.Filter(part, "in_prose", [], [], None, None) for part in output.nodes]
    # Jinja counts a variable as undeclared if it is set only in a branch.
    own = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    tree.set_environment(jinja)
    return jinja.from_string(tree), frozenset(meta.find_undeclared_variables(tree) - own)


def _in_prose(value: object) -> object:
    """What a tag gives, as a sentence would write it and not as Python does."""
    if isinstance(value, Game):
        return describe(value)
    if isinstance(value, Board):
        return describe_board(value)
    if type(value) in (list, tuple) and isinstance(value, Iterable):
        return Markup(", ").join(escape(_in_prose(each)) for each in value)
    if isinstance(value, float) and not hasattr(value, "__html__"):
        if value.is_integer():
            return whole(value)
        return value if round(value, 6) == value and abs(value) < 1e12 else number(value)
    return value
