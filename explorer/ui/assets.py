"""The addresses of the static files."""

import hashlib
import posixpath
import re
from functools import cache

from explorer.bundled import ASSETS


def _fingerprint() -> str:
    files = sorted(path for path in ASSETS.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


PREFIX = f"assets/{_fingerprint()}"
"""It changes whenever a file does, so browsers can keep the files for ever."""


def asset_url(path: str) -> str:
    return f"./{PREFIX}/{path}"


def styles_url(*names: str) -> str:
    """Several style sheets, as one request."""
    return asset_url(f"css/{'+'.join(names)}.css")


@cache
def imported_by(*modules: str) -> list[str]:
    """These JavaScript modules and all that they import, so that a page can fetch them side by side."""
    found = list(modules)
    for module in found:
        for target in re.findall(
            r'^import [^"]*"(\.[^"]+)"', (ASSETS / module).read_text("utf-8"), re.MULTILINE
        ):
            if (path := posixpath.normpath(f"{module}/../{target}")) not in found:
                found.append(path)
    return found
