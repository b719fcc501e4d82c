"""The course's Markdown: maths, links by id, boxes, proofs and steppers. HTML in it stays text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

ADDRESSES = {"lesson": "learn/", "exercise": "practise/", "explorer": "./?", "lab": "labs/", "page": ""}
"""Where each kind of link leads, from the site's root. A `term:` link opens in place."""

_CONTAINERS = {
    "box": ('<div class="box"><p class="box-title">{}</p>', "</div>"),
    "proof": ('<details class="proof"><summary>{}</summary>', "</details>"),
    "steps": ("<lesson-steps>", "</lesson-steps>"),
    "reveal": ("", ""),
}
_THRESHOLDS = {"p-min": r"p_\{\\min\}", "p-z": r"p_Z", "p-star": r"p\^\\star"}
_MOST_LINES_OF_MATHS = 100
_DISPLAY_MATHS = math_block_dollar(allow_labels=False, allow_blank_lines=True)
# Short rows are filled out with empty cells. The library's own limit lets 1 kB of table make 65,536.
vars(import_module("markdown_it.rules_block.table"))["MAX_AUTOCOMPLETED_CELLS"] = 100


def coloured(tex: str) -> str:
    """Each threshold gets the colour that it has everywhere else."""
    for name, pattern in _THRESHOLDS.items():
        tex = re.sub(rf"(?<![A-Za-z\\]){pattern}", rf"{{\\htmlClass{{{name}}}{{\g<0>}}}}", tex)
    return tex


def address(link: str) -> str:
    kind, _, target = link.partition(":")
    return ADDRESSES[kind] + target if kind in ADDRESSES else link


def image_name(image: Token) -> str:
    return unquote(str(image.attrs["src"])).removeprefix("images/")


def is_display(token: Token) -> bool:
    return token.type != "math_inline"


def _math(_: Any, tokens: Sequence[Token], i: int, __: Any, env: dict[str, Any]) -> str:
    tex, display = tokens[i].content.strip(), is_display(tokens[i])
    if env.get("for_anki"):
        return Markup(r"\[{}\]" if display else r"\({}\)").format(tex)
    return Markup('<span class="{}">{}</span>').format("math display" if display else "math", coloured(tex))


def _link(_: Any, tokens: Sequence[Token], i: int, __: Any, env: dict[str, Any]) -> str:
    opening = next(tokens[j] for j in range(i, -1, -1) if tokens[j].type == "link_open")
    href = str(opening.attrs["href"])
    kind, _, target = href.partition(":")
    if env.get("for_anki") and (kind == "term" or kind in ADDRESSES):
        tags = "", ""
    elif kind == "term":
        tags = '<button type="button" class="term" popovertarget="term-{1}">', "</button>"
    else:
        tags = '<a href="{0}">' if kind in ADDRESSES else '<a href="{0}" rel="noreferrer">', "</a>"
    return Markup(tags[tokens[i] is not opening]).format(address(href), target)


def _container(_: Any, tokens: Sequence[Token], i: int, __: Any, env: dict[str, Any]) -> str:
    name = tokens[i].type.split("_")[1]
    title = tokens[i].info.strip().removeprefix(name).strip() or name.capitalize()
    return Markup(_CONTAINERS[name][tokens[i].nesting < 0]).format(Markup(_MARKDOWN.renderInline(title, env)))


def _display_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each $$ without a partner would otherwise search all the rest of the text."""
    return _DISPLAY_MATHS(state, start, min(end, start + _MOST_LINES_OF_MATHS), silent)


def _parser() -> MarkdownIt:
    parser = (
        MarkdownIt("commonmark", {"html": False, "typographer": True})
        .enable(["table", "smartquotes"])
        .disable("text_join")
    )
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True)
    parser.block.ruler.at("math_block", _display_maths)
    for name in _CONTAINERS:
        parser.use(container_plugin, name, render=_container)
    rules: dict[str, Any] = dict.fromkeys(("math_inline", "math_inline_double", "math_block"), _math) | {
        "link_open": _link,
        "link_close": _link,
        "text_special": lambda renderer, *rest: renderer.text(*rest),
        "table_open": lambda *_: '<div class="table" tabindex="0"><table>',
        "table_close": lambda *_: "</table></div>",
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, _as_plain_text(rule))
    return parser


def _as_plain_text(rule: Any) -> Any:
    """Adding a Markup to the renderer's string would escape that string."""
    return lambda *arguments: str(rule(*arguments))


_MARKDOWN = _parser()


def parse(text: str) -> list[Token]:
    return _MARKDOWN.parse(str(text))


def render(tokens: Sequence[Token], *, for_anki: bool = False) -> Markup:
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {"for_anki": for_anki}))


@lru_cache(maxsize=4096)
def html(text: str) -> Markup:
    return render(parse(text))


@lru_cache(maxsize=4096)
def inline_html(text: str) -> Markup:
    """Without paragraphs, for a title or an option."""
    return Markup(_MARKDOWN.renderInline(str(text)))
