"""Finds the mistakes in a passage that rendering it would miss.

A branch that the first game does not take is run only when some reader's game takes it, and by
then the author is not there to be told.
"""

from collections.abc import Collection
from contextlib import suppress

from jinja2 import TemplateSyntaxError, nodes

from ladders.errors import GameError, quoted
from ladders.game.parameters import PARAMETERS
from ladders.game.settings import Settings
from ladders.publish.authoring.sources import Mistake, unknown
from ladders.views import prose
from ladders.views.facts import Facts, of
from ladders.views.templating import environment


def proofread(source: str, settings: Settings, known: Collection[str]) -> None:
    """Raise a Mistake for bad syntax, or for a name, filter or attribute that does not exist."""
    try:
        tree = environment().parse(source)
    except TemplateSyntaxError as error:
        advice = " Close it in the same paragraph." if "end of template" in str(error) else ""
        message = f"Jinja cannot read this: {str(error.message).rstrip('.')}.{advice}"
        raise Mistake(message, error.lineno - 1) from None
    for other in tree.find_all((nodes.Extends, nodes.FromImport, nodes.Import, nodes.Include)):
        raise Mistake("A chapter cannot use another template.", other.lineno - 1)
    for node in tree.find_all((nodes.Filter, nodes.Test)):
        _check_filter(node)
    strangers = prose.variables(source) - set(known)
    for name in tree.find_all(nodes.Name):
        if name.ctx == "store" and name.name in known:
            raise Mistake(f"{quoted(name.name)} is taken. Choose another name.", name.lineno - 1)
        if name.name in strangers:
            raise Mistake(unknown("value", name.name, sorted(known)), name.lineno - 1)
    _Reader(source, settings).read(tree)


def _check_filter(node: nodes.Node) -> None:
    jinja, name = environment(), getattr(node, "name", "")
    kind, known = ("test", jinja.tests) if type(node) is nodes.Test else ("filter", jinja.filters)
    if name not in known:
        raise Mistake(unknown(kind, name, sorted(filter(str.isidentifier, known))), node.lineno - 1)


class _Reader:
    """Works out as much of each expression as it can without taking a branch. The rest is None."""

    def __init__(self, source: str, settings: Settings) -> None:
        self.settings = settings
        self.facts = prose.variables(source) & Facts.names()
        self.variables: dict[str, object] = {"settings": settings}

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
            case nodes.Name(name=name) if name in self.facts:
                return _attribute(Facts(self.settings), name)
            case nodes.Getattr(node=owner, attr=name):
                return _attribute(self._value(owner), name)
            case nodes.Getitem(node=items, arg=nodes.Const()):
                return _first(self._value(items))
            case nodes.Call(node=nodes.Name(name="of" | "load" as name)):
                with suppress(nodes.Impossible):  # Some argument is not a constant.
                    return self._game_named(name, node)
        return None

    def _game_named(self, function: str, call: nodes.Call) -> object:
        context = nodes.EvalContext(environment())
        arguments = [str(argument.as_const(context)) for argument in call.args]
        query = {keyword.key: str(keyword.value.as_const(context)) for keyword in call.kwargs}
        if function == "of" and not arguments:
            arguments = [query.pop("board", "")]
        if stranger := next((key for key in query if key not in PARAMETERS), None):
            raise GameError(unknown("setting", stranger, PARAMETERS))
        return of(arguments[0], **query) if function == "of" else self.settings.changed(query)


def _attribute(owner: object, name: str) -> object:
    if owner is None or isinstance(owner, dict):
        return None
    names = [each for each in dir(owner) if not each.startswith("_")]
    if name not in names:
        raise GameError(unknown("value", name, names))
    with suppress(GameError):  # A branch may be there just to keep this game from asking.
        return getattr(owner, name)
    return None


def _first(items: object) -> object:
    return items[0] if isinstance(items, list | tuple) and items else None
