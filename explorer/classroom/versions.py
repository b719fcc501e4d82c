"""Optimistic locking: a form carries the version of what it showed, and cannot overwrite a later one."""

import orjson
from pydantic_core import to_jsonable_python

from explorer.course.hashing import digest
from explorer.errors import Outdated


def compute_version(state: object) -> str:
    return digest(orjson.dumps(to_jsonable_python(state)))


def check_version(seen: str | None, state: object, conflict: str) -> None:
    """Raise Outdated with the sentence `conflict` unless `seen` is the version of `state`.

    A caller that changes `state` without having shown it passes None.
    """
    if seen not in (None, compute_version(state)):
        raise Outdated(f"Not saved. {conflict} Reload the page to see that, and then make your change again.")
