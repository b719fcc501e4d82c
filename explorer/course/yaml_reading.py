"""YAML as authors write it. Every scalar stays text, so that `no` is not False and 1.10 is not 1.1."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from explorer.course.sources import CourseError, Place, Written
from explorer.errors import quoted

_DEEPEST_NESTING = 12
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_USE_A_BAR = "Put the text under a | line."
_NO_TAGS = f"YAML anchors, aliases and tags are not read. {_USE_A_BAR}"
_ADVICE = (
    "Check the indentation, which takes plain spaces, and the space after each colon. "
    "Text that holds ': ' or starts with a symbol goes under a | line."
)


class Scalar(Written):
    was_folded = False
    """YAML joined its lines with spaces."""
    was_cut = False
    """A # on its line began a comment."""


class Mapping(dict[Any, Any]):
    place: Place
    places: dict[str, Place]
    """Those of its keys."""


def read_yaml(text: Written) -> Any:
    try:
        reader = _Reader(yaml.parse(str(text), _LOADER), _LINE_BREAK.split(text), text.place)
        documents = [
            (event, reader.node(next(reader.events), 0))
            for event in reader.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        raise CourseError(_fault(error, text.place)) from None
    except UnicodeDecodeError:  # From the %-escapes of a tag.
        raise CourseError((text.place, _NO_TAGS)) from None
    match [document for document in documents if document[1] != ""]:
        case []:
            raise CourseError((text.place, "There is nothing here."))
        case [_, (second, _), *_]:
            raise CourseError((reader.place(second), "A --- line would start a second document. Remove it."))
        case filled:
            return filled[0][1]


def _fault(error: yaml.YAMLError, top: Place) -> tuple[Place, str]:
    if not isinstance(error, yaml.MarkedYAMLError):
        return top, "This holds a control character."
    if "unknown escape" in str(error.problem):
        return top.down(error.problem_mark.line if error.problem_mark else 0), _ESCAPES
    mark = error.context_mark if re.search("simple key|quoted", str(error.context)) else error.problem_mark
    return top.down(mark.line if mark else 0), f"This is not valid YAML: {error.problem}. {_ADVICE}"


_ESCAPES = f"Between double quotes, YAML takes a backslash for itself. {_USE_A_BAR}"


@dataclass(frozen=True)
class _Reader:
    events: Iterator[Any]
    lines: list[str]
    top: Place

    def place(self, event: Any) -> Place:
        return self.top.down(event.start_mark.line)

    def node(self, event: Any, depth: int) -> Any:
        if depth > _DEEPEST_NESTING:
            raise CourseError((self.place(event), f"This is nested more than {_DEEPEST_NESTING} deep."))
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise CourseError((self.place(event), _NO_TAGS))
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event)
        children = []
        while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
            children.append(self.node(child, depth + 1))
        return children if isinstance(event, yaml.SequenceStartEvent) else self._mapping(event, children)

    def _scalar(self, event: Any) -> Scalar:
        start, end = event.start_mark, event.end_mark
        scalar = Scalar(event.value, self.place(event).down(event.style in ("|", ">")))
        *earlier, last = self.lines[start.line : end.line + 1] or [""]
        if event.style == '"' and "\\" in "".join([*earlier, last[: end.column]])[start.column :]:
            raise CourseError((scalar.place, _ESCAPES))
        scalar.was_folded = event.style != "|" and bool(earlier)
        scalar.was_cut = not event.style and last[end.column :].lstrip().startswith("#")
        return scalar

    def _mapping(self, event: Any, children: list[Any]) -> Mapping:
        mapping = Mapping()
        mapping.place, mapping.places = self.place(event), {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise CourseError((mapping.place, f"A key must be plain text. {_USE_A_BAR}"))
            if key in mapping:
                raise CourseError((key.place, f"The key {quoted(str(key))} is given twice."))
            mapping[key], mapping.places[key] = value, key.place
        return mapping
