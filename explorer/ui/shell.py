"""The HTML around every page: header, theme and projector mode."""

from collections.abc import Mapping

import jinja2

from explorer.bundled import ASSETS
from explorer.errors import InputError, one_of
from explorer.ui.assets import asset_url, imported_by, styles_url
from explorer.ui.palette import THEMES, palette

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    asset_url=asset_url,
    imported_by=imported_by,
    styles=styles_url,
    palettes={theme: palette(theme) for theme in THEMES},
    modules=sorted(path.relative_to(ASSETS).as_posix() for path in (ASSETS / "js").rglob("*.js")),
)
_CHOICES = {"theme": list(THEMES), "projector": ["0", "1"]}


def read_look(query: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The theme and projector mode that a link asks for, and a notice for each bad value."""
    look, notices = {}, []
    for key, choices in _CHOICES.items():
        if key in query:
            try:
                look[key] = one_of(f"{key} setting", query[key], choices)
            except InputError as error:
                notices.append(f"The link’s {key} was ignored. {error}")
    return look, notices
