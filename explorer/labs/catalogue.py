"""Finding the labs. One is imported only when it is asked for."""

import importlib
import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.errors import NotFound, quoted

if TYPE_CHECKING:
    from explorer.labs.lab import Lab

NAMES = [
    found.name.replace("_", "-")
    for found in pkgutil.iter_modules([str(Path(__file__).parent)])
    if found.ispkg
]


def find_lab(name: str) -> Lab[Any]:
    if (wanted := str(name).strip().lower()) not in NAMES:
        raise NotFound(f"There is no lab {quoted(name)}. The labs are {', '.join(all_labs())}.")
    found: Lab[Any] = importlib.import_module(f"explorer.labs.{wanted.replace('-', '_')}").LAB
    return found


def all_labs() -> dict[str, Lab[Any]]:
    """In teaching order."""
    return {name: find_lab(name) for name in sorted(NAMES, key=lambda name: find_lab(name).order)}


def lab(name: str, /, **settings: object) -> Any:
    """A lab's result, with an attribute for each key of `lab NAME --json`.

    >>> round(lab("shelf", tau=1, fall_time=2).p_star, 2)
    13.73
    """
    return find_lab(name).run(settings)
