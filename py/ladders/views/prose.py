"""Live prose: a passage is a small template whose variables are facts about the page's game."""

from functools import lru_cache

from jinja2 import Template, meta, nodes
from markupsafe import Markup

from ladders.game.settings import Settings
from ladders.views.templating import environment

_CONTROLS = '{% from "parts/controls.html" import load, inline_stepper %}'


def write(source: str, settings: Settings, /, **constants: object) -> Markup:
    """Render a passage. Only the facts that it names are computed."""
    template, names = _compiled(source)
    context = constants | {"settings": settings, "game": settings.game, "players": settings.players}
    if wanted := names - context.keys():
        # Imported here because the student edition has passages but no answers.
        from ladders.views.facts import Facts

        context |= {name: getattr(Facts(settings), name) for name in wanted}
    return Markup(template.render(context))


def variables(source: str) -> frozenset[str]:
    """The names that a passage needs from outside."""
    return _compiled(source)[1]


@lru_cache(maxsize=256)
def _compiled(source: str) -> tuple[Template, frozenset[str]]:
    jinja = environment()
    # A line break after a tag would be trimmed, and two words would run together.
    tree = jinja.parse(_CONTROLS + source.replace("\n", " "))
    # Jinja counts a variable as undeclared if it is set only in a branch.
    own = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    return jinja.from_string(tree), frozenset(meta.find_undeclared_variables(tree) - own)
