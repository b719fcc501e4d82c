"""The links and the maths in a course's text. Maths is tried on the same KaTeX that the pages use."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, unquote

import quickjs
from markdown_it.token import Token

from explorer.bundled import ASSETS
from explorer.cliff.state import ExplorerState
from explorer.course import prose
from explorer.course.catalogue import GLOSSARY, IMAGE_TYPES, Course
from explorer.course.sources import Place, Written, unknown
from explorer.errors import InputError, quoted
from explorer.labs.catalogue import find_lab

_PAGES = ["learn", "practise", "cards", "labs", "progress"]
_LONGEST_MATHS, _MATHS_SECONDS, _MATHS_BYTES = 10_000, 2, 2**27
_SLIPS = {
    "text": {
        r"\$": r"This $ has no partner, or a space inside it. A dollar is \$, and a | in a table is \vert.",
        r"^:::": "A ::: line opens a box, proof, steps or reveal. The outer of two needs more colons.",
        r"\]\((\w+:|images/)": "This link or image is broken. Its target can have no space in it.",
    },
    "text_special": {r"\\[(\[]": r"Maths goes between $ signs, and not \( \) or \[ \]."},
    "container_steps_open": {r"steps\s+\S": "A stepper has no title."},
    "container_reveal_open": {r"reveal\s+\S": "A reveal has no title."},
}
"""By the kind of token, what Markdown would pass over in silence."""
_TRY_MATHS = """
(tex, displayMode) => {
  try {
    const trust = ({ command }) => command === "\\\\htmlClass"
    katex.renderToString(tex, { displayMode, strict: false, trust })
    return ""
  } catch (error) {
    return error.rawMessage ?? String(error)
  }
}"""


class Proofreader:
    """Collects text while a course is read and its variants are drawn, and then goes through it."""

    def __init__(self) -> None:
        self._texts: dict[tuple[Place, str], Written] = {}
        engine = quickjs.Context()
        engine.set_max_stack_size(2**21)
        engine.eval(
            "var console = { warn() {} };" + (ASSETS / "vendor/katex/katex.min.js").read_text("utf-8")
        )
        self._try_maths: Any = cache(engine.eval(_TRY_MATHS))
        engine.set_time_limit(_MATHS_SECONDS)
        engine.set_memory_limit(_MATHS_BYTES)

    def collect(self, text: Written) -> None:
        """Texts that differ in their numbers alone are read once."""
        self._texts.setdefault((text.place, re.sub(r"[\d.]+|(?:explorer|lab):[^)\s]*", "0", text)), text)

    def faults(self, course: Course) -> Iterator[tuple[Place, str]]:
        for text in self._texts.values():
            place = text.place
            blocks = prose.parse(text)
            for i, block in enumerate(blocks):
                place = text.place.down(block.map[0]) if block.map else place
                if block.type == "container_steps_open" and blocks[i + 1].tag != "h3":
                    yield place, "A stepper must start with a ### heading."
                for line, token in _with_lines(block):
                    if fault := self._fault(token, course):
                        yield place.down(line), fault

    def _fault(self, token: Token, course: Course) -> str | None:
        if token.type.startswith("math_"):
            why = self._maths_fault(token)
            return f"The maths {quoted(token.content.strip())} cannot be typeset: {why}." if why else None
        if token.type == "link_open":
            return _link_fault(str(token.attrs["href"]), course)
        if token.type == "image":
            return _image_fault(token, course)
        slips = _SLIPS.get(token.type, {})
        source = token.markup if token.type == "text_special" else token.content or token.info
        return next((why for pattern, why in slips.items() if re.search(pattern, source)), None)

    def _maths_fault(self, token: Token) -> str:
        if len(token.content) > _LONGEST_MATHS:
            return f"it has over {_LONGEST_MATHS:,} characters"
        try:
            return str(self._try_maths(prose.coloured(token.content), prose.is_display(token)))
        except quickjs.JSException:
            return "it takes too much time or memory"


def _with_lines(block: Token) -> Iterator[tuple[int, Token]]:
    yield 0, block
    is_titled = block.type.startswith("container_") and block.nesting > 0
    children = (
        [child for part in prose.parse(block.info) for child in part.children or []] if is_titled else []
    )
    line = 0
    for token in block.children or children:
        yield line, token
        line += token.type.endswith("break") + token.content.count("\n")


def _link_fault(href: str, course: Course) -> str | None:
    kind, _, target = href.partition(":")
    targets = {
        "lesson": [*course.lessons, GLOSSARY],
        "exercise": list(course.exercises),
        "term": list(course.terms),
        "page": _PAGES,
    }
    if kind in targets:
        return None if target in targets[kind] else unknown(kind, target, targets[kind])
    if kind == "explorer":
        state = ExplorerState()  # type: ignore[no-untyped-call]
        return " ".join(state.follow_link(dict(parse_qsl(target, keep_blank_values=True)))) or None
    if kind == "lab":
        name, _, query = target.partition("?")
        try:
            find_lab(name).run(dict(parse_qsl(query, keep_blank_values=True)), is_local=False)
        except InputError as error:
            return str(error)
        return None
    if kind in ("https", "http", "mailto"):
        return None
    return f"The link {quoted(href)} must start with https:, explorer:, lab: or {':, '.join(targets)}:."


def _image_fault(image: Token, course: Course) -> str | None:
    source = unquote(str(image.attrs["src"]))
    if source not in (names := [f"images/{name}" for name in course.images]):
        return f"{unknown('image', source, names)} Images are files in the course's images folder."
    if not source.lower().endswith(IMAGE_TYPES):
        return f"An image must end in one of {', '.join(IMAGE_TYPES)}."
    if course.images[prose.image_name(image)].stat().st_size == 0:
        return "The image's file is empty."
    return None if image.content else "Describe the image between its [ ], for those who cannot see it."
