"""Markdown for chapters: formulas become MathML, and Jinja tags pass through untouched."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from ladders.publish.authoring.formulas import as_latex, formula, mathml

JINJA_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_ONE_LINE_TAG = re.compile(JINJA_TAG.pattern)
_BAR = "\0"
"""Stands for a filter's bar. Markdown has by then replaced any that an author wrote."""


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"typographer": True})
    parser.enable(["table", "smartquotes"])
    parser.use(attrs_plugin, spans=True, after=())
    parser.use(dollarmath_plugin, allow_digits=False, allow_space=False, double_inline=True)
    parser.use(footnote_plugin).use(front_matter_plugin)
    parser.use(container_plugin, "fold", render=_fold)
    parser.core.ruler.before("block", "hide_filters", _hide_filters)
    parser.core.ruler.after("block", "show_filters", _show_filters)
    parser.inline.ruler.before("text", "jinja", _jinja_tag)
    rules: dict[str, Any] = {
        "jinja": lambda token: token.content,
        "footnote_caption": lambda token: token.meta["id"] + 1,
        "fence": lambda token: code(token.content, token.info.strip()),
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, lambda _, tokens, i, *__, rule=rule: str(rule(tokens[i])))
    for name in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(name, _math)
    return parser


def code(text: str, language: str = "python") -> Markup:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = TextLexer()
    spans = highlight(text, lexer, HtmlFormatter(nowrap=True))
    # Pygments wraps every name and bracket, though only a few kinds of token get a colour.
    plain = re.sub(r'<span class="[npow]">([^<]*)</span>', r"\1", spans)
    return Markup(f'<pre class="code" tabindex="0"><code>{plain}</code></pre>')


def _math(_: object, tokens: Sequence[Token], index: int, __: object, env: dict[str, Any]) -> str:
    latex, is_displayed = tokens[index].content, tokens[index].type != "math_inline"
    if env.get("keeps_latex"):
        return str(as_latex(latex, is_displayed=is_displayed))
    return str(formula(latex) if is_displayed else mathml(latex))


def _hide_filters(state: StateCore) -> None:
    """A table would take the bar before a filter for the end of its cell."""
    state.src = _ONE_LINE_TAG.sub(lambda tag: re.sub(r"(?<!\\)\|", _BAR, tag[0]), state.src)


def _show_filters(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_BAR, "|")


def _jinja_tag(state: StateInline, silent: bool) -> bool:
    tag = JINJA_TAG.match(state.src, state.pos, state.posMax)
    if tag:
        if not silent:
            state.push("jinja", "", 0).content = tag[0]
        state.pos = tag.end()
    return bool(tag)


def _fold(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    """`::: fold Title` opens a part that unfolds on request, and `:::` closes it."""
    if tokens[index].nesting < 0:
        return "</details>\n"
    title = markdown().renderInline(tokens[index].info.strip().removeprefix("fold").strip())
    return f'<details class="fold"><summary>{title}</summary>\n'
