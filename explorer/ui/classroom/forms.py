"""What the class pages' views share."""

from dataclasses import dataclass

import segno
from markupsafe import Markup
from pydantic import BaseModel

from explorer.errors import InputError, quoted
from explorer.ui.requests import Request
from explorer.ui.site import HostedSite

ROWS_ON_A_PAGE = 100


class VersionedForm(BaseModel):
    seen: str
    """The version of what the form showed."""


class Confirmation(BaseModel):
    name: str


@dataclass(frozen=True)
class Leaf[Row]:
    """One page of a long table."""

    rows: list[Row]
    number: int
    last: int
    count: int


def leaf[Row](request: Request, rows: list[Row]) -> Leaf[Row]:
    last = max(1, -(-len(rows) // ROWS_ON_A_PAGE))
    number = min(last, number_in(request, "page") or 1)
    return Leaf(rows[(number - 1) * ROWS_ON_A_PAGE : number * ROWS_ON_A_PAGE], number, last, len(rows))


def number_in(request: Request, key: str) -> int | None:
    if not (text := request.query.get(key, "")):
        return None
    if not (text.isdecimal() and len(text) < 10):
        raise InputError(f"There is no {key} {quoted(text)}.")
    return int(text)


def students_url(request: Request) -> str:
    assert isinstance(request.site, HostedSite)
    return request.site.where.for_students(request.origin)


def welcome_url(request: Request, token: str) -> str:
    return f"{students_url(request)}welcome/{token}"


def qr_code(url: str) -> Markup:
    picture = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff", border=3, svgclass=None)
    return Markup('<div class="qr" role="img" aria-label="QR code of {}">{}</div>').format(
        url, Markup(picture)
    )


def points(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").removesuffix(".")
