"""Live prose: a passage is a small template, in the names of its chapter and of the page's game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import Environment, Template, meta, nodes
from markupsafe import Markup

from ladders.game.settings import Settings
from ladders.page.templating import environment
from ladders.prose import values


class Passage(NamedTuple):
    template: Template
    needs: frozenset[str]
    """The names that it takes from outside."""
    sets: frozenset[str]
    """Those that it leaves for the rest of its chapter."""
    prints: bool


@cache
def language() -> Environment:
    """Jinja as a chapter has it. Its globals are given like other names, so a model's can win."""
    jinja = environment().overlay()
    jinja.globals = {}
    own = values.matrix, values.in_formula, values.in_latex, values.in_prose
    jinja.filters = jinja.filters | {each.__name__: each for each in own}
    return jinja


@lru_cache(maxsize=512)
def passage(source: str) -> Passage:
    jinja = language()
    # A line break after a tag would be trimmed, and two words would run together.
    tree = jinja.parse(source.replace("\n", " "))
    outputs = list(tree.find_all(nodes.Output))
    prints = any(getattr(part, "data", "a tag").strip() for each in outputs for part in each.nodes)
    for output in outputs:
        output.nodes = [nodes.Filter(part, "in_prose", [], [], None, None) for part in output.nodes]
    tree.set_environment(jinja)
    # Jinja counts a variable as undeclared if it is set only in a branch.
    read = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "load"}
    needs = frozenset(meta.find_undeclared_variables(tree) & read)
    return Passage(jinja.from_string(tree), needs, frozenset(_set_in(tree)), prints)


def _set_in(parent: nodes.Node) -> Iterator[str]:
    for node in parent.iter_child_nodes():
        if isinstance(node, nodes.If):
            yield from _set_in(node)
        elif isinstance(node, nodes.Macro):
            yield node.name
        elif isinstance(node, nodes.Assign | nodes.AssignBlock):
            names = [node.target, *node.target.find_all(nodes.Name)]
            yield from (name.name for name in names if isinstance(name, nodes.Name))


def needs(sources: Sequence[str]) -> set[str]:
    """The names that a run of passages takes from outside, some perhaps only to set them."""
    wanted: set[str] = set()
    for each in map(passage, reversed(sources)):
        wanted = wanted - each.sets | each.needs
    return wanted


def write(sources: Sequence[str], settings: Settings, names: Mapping[str, object]) -> Markup:
    """Render the last passage, with what the others set. Only facts that they name are computed."""
    page = {"settings": settings, "game": settings.game, "players": settings.players}
    context = {**environment().globals, **page, **names}
    if wanted := needs(sources) - context.keys():
        # The student edition has passages but no answers.
        with suppress(ModuleNotFoundError):
            from ladders.prose.facts import Facts

            context |= {name: getattr(Facts(settings), name) for name in wanted & Facts.names()}
    for earlier in map(passage, sources[:-1]):
        made = vars(earlier.template.make_module(context))
        context |= {name: made[name] for name in earlier.sets & made.keys()}
    return Markup(passage(sources[-1]).template.render(context))
