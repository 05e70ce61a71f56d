"""Finds the mistakes in a passage that rendering it would miss.

A branch that the first game does not take is run only when some reader's game takes it, and by
then the author is not there to be told.
"""

from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from inspect import signature
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from ladders.errors import GameError, quoted
from ladders.game.parameters import PARAMETERS
from ladders.game.settings import Settings
from ladders.page.fields import as_text
from ladders.page.templating import environment
from ladders.prose import passages
from ladders.prose.facts import Facts, of
from ladders.prose.sources import Mistake, unknown

Link = tuple[int, dict[str, str]]
"""How many lines into its paragraph it stands, and its query."""

_CALLS = {
    "control": ("name", False, 'control("p")'),
    "figure": ("kind", True, 'figure("spinner")'),
    "guess": ("name", False, 'guess("length")'),
    "load": ("text", True, 'load("try two dice", spinner="2d6")'),
    "of": ("board", True, 'of("course", spinner=8).mean'),
    "question": ("name", False, 'question("median")'),
}
"""Each tag's one argument, whether settings may follow it, and an example."""


def proofread(
    source: str,
    settings: Settings,
    ours: Collection[str],
    model: Mapping[str, object],
    set_above: Collection[str],
) -> list[Link]:
    """Raise a Mistake for bad syntax, or for a name, filter or attribute that does not exist.

    It returns the links that the passage makes, in whichever branch.
    """
    try:
        tree = passages.language().parse(source)
    except TemplateSyntaxError as error:
        advice = " Close it in the same paragraph." if "end of template" in str(error) else ""
        message = f"Jinja cannot read this: {str(error.message).rstrip('.')}.{advice}"
        raise Mistake(message, error.lineno - 1) from None
    for other in tree.find_all((nodes.Extends, nodes.FromImport, nodes.Import, nodes.Include)):
        raise Mistake("A chapter cannot use another template.", other.lineno - 1)
    for node in tree.find_all((nodes.Filter, nodes.Test)):
        _check_filter(node)
    own = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    outside = passages.passage(source).needs - own - {*set_above}
    _check_calls(tree, outside - model.keys())
    strangers = outside - {*ours, *model, *environment().globals}
    for name in tree.find_all(nodes.Name):
        if name.name in strangers:
            known = sorted({*ours, *model, *set_above})
            raise Mistake(unknown("value", name.name, known), name.lineno - 1)
    reader = _Reader(
        settings, outside - model.keys(), {n: model[n] for n in outside & model.keys()}
    )
    reader.read(tree)
    return reader.links


def _check_filter(node: nodes.Node) -> None:
    jinja, name = passages.language(), getattr(node, "name", "")
    kind, known = ("test", jinja.tests) if type(node) is nodes.Test else ("filter", jinja.filters)
    if name not in known:
        raise Mistake(unknown(kind, name, sorted(filter(str.isidentifier, known))), node.lineno - 1)
    function: Any = known[name]
    if isinstance(node, nodes.Filter) and function.__module__.startswith("ladders"):
        try:
            signature(function).bind(node, *node.args, **{str(each.key): 0 for each in node.kwargs})
        except TypeError:
            advice = 'as in number(3), percent(0), whole or counted("turn")'
            message = f"The filter {quoted(name)} is given the wrong values. Write it {advice}."
            raise Mistake(message, node.lineno - 1) from None


def _check_calls(tree: nodes.Template, outside: Collection[str]) -> None:
    """`outside` has the names that the passage does not set for itself."""
    printed = (part for output in tree.find_all(nodes.Output) for part in output.nodes)
    bare = [nodes.Call(part, [], [], None, None) for part in printed if _name(part) in _CALLS]
    for call in [*bare, *tree.find_all(nodes.Call)]:
        name, lines_in = _name(call.node), call.node.lineno - 1
        if name in outside and name in Facts.names():
            raise Mistake(f"{quoted(name)} is a value. Write it with no brackets.", lines_in)
        if name in outside and name in _CALLS and not _fits(call, name, outside):
            _, takes_settings, example = _CALLS[name]
            takes = "one text in quotes" + ", and then any settings by name" * takes_settings
            raise Mistake(f"{name}(…) takes {takes}, as in {{{{ {example} }}}}.", lines_in)


def _fits(call: nodes.Call, tag: str, outside: Collection[str]) -> bool:
    first, takes_settings, _ = _CALLS[tag]
    given = [*call.args, *(keyword.value for keyword in call.kwargs if keyword.key == first)]
    if len(given) != 1:
        return bool(call.dyn_args or call.dyn_kwargs) and not given
    lacks_quotes = _name(given[0]) in outside and tag not in ("load", "of")
    return not lacks_quotes and (takes_settings or len(call.args) + len(call.kwargs) == 1)


def _name(node: nodes.Node) -> str:
    return node.name if isinstance(node, nodes.Name) else ""


class _Reader:
    """Works out as much of each expression as it can without taking a branch. The rest is None."""

    def __init__(self, settings: Settings, ours: Set[str], model: Mapping[str, object]) -> None:
        self.settings, self.ours = settings, ours
        self.variables = {"settings": settings, **model} if "settings" in ours else {**model}
        self.links: list[Link] = []

    def read(self, tree: nodes.Template) -> None:
        for node in tree.find_all((nodes.Assign, nodes.For, nodes.Getattr, nodes.Call)):
            try:
                self._visit(node)
            except GameError as error:
                raise Mistake(str(error), node.lineno - 1) from None

    def _visit(self, node: nodes.Node) -> None:
        match node:
            case nodes.Assign(target=nodes.Name(name=name), node=value):
                self.variables[name] = self._value(value)
            case nodes.For(target=nodes.Name(name=name), iter=items):
                self.variables[name] = _first(self._value(items))
            case _:
                self._value(node)

    def _value(self, node: nodes.Node) -> object:
        match node:
            case nodes.Name(name=name) if name in self.variables:
                return self.variables[name]
            case nodes.Name(name=name) if name in self.ours & Facts.names():
                return _attribute(Facts(self.settings), name)
            case nodes.Getattr(node=owner, attr=name):
                return _attribute(self._value(owner), name)
            case nodes.Getitem(node=items, arg=nodes.Const()):
                return _first(self._value(items))
            case nodes.Call(node=nodes.Name(name="of" | "load" as name)) if name in self.ours:
                with suppress(nodes.Impossible):  # Some argument is not a constant.
                    return self._game_named(name, node)
        return None

    def _game_named(self, function: str, call: nodes.Call) -> object:
        context = nodes.EvalContext(environment())
        given = dict(keyword.as_const(context) for keyword in call.kwargs)
        given |= call.dyn_kwargs.as_const(context) if call.dyn_kwargs else {}
        query = {str(key): as_text(value) for key, value in given.items()}
        if function == "load":
            query.pop("text", None)
            self.links.append((call.lineno - 1, query))
            return None
        board = str(call.args[0].as_const(context)) if call.args else query.pop("board", "")
        if stranger := next((key for key in query if key not in PARAMETERS), None):
            raise GameError(unknown("setting", stranger, PARAMETERS))
        return of(board, **query)


def _attribute(owner: object, name: str) -> object:
    if owner is None or isinstance(owner, dict):
        return None
    names = [each for each in dir(owner) if not each.startswith("_")]
    if name not in names:
        raise GameError(unknown("value", name, names))
    with suppress(Exception):  # A branch may be there just to keep it from being asked.
        return getattr(owner, name)
    return None


def _first(items: object) -> object:
    return items[0] if isinstance(items, list | tuple) and items else None
