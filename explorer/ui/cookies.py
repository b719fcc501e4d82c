"""The two cookies of a class server: who is signed in, and who has been on this browser."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from tornado.web import RequestHandler

from explorer.classroom.credentials import digest
from explorer.classroom.sessions import LASTING, Pass
from explorer.ui.site import HostedSite, Site

_FAMILIAR_DAYS, _MOST_FAMILIAR = 365, 8


@dataclass(frozen=True)
class Badge:
    """It is signed, so it can choose a queue or a header. Only the database says what it may do."""

    role: str
    account: str
    token: str


def read_badge(handler: RequestHandler, site: Site) -> Badge | None:
    text = _read(handler, site, "session", LASTING.days + 1)
    return Badge(*text.split()) if text else None


def visitor_of(handler: RequestHandler, badge: Badge | None) -> str:
    """Whose turn a request takes. Guests go by address, since anyone can become any number of them."""
    return (
        f"account {badge.account}"
        if badge and badge.role != "guest"
        else f"address {handler.request.remote_ip}"
    )


def read_familiar(handler: RequestHandler, site: Site) -> list[int]:
    return [int(number) for number in _read(handler, site, "familiar", _FAMILIAR_DAYS).split()]


def give(handler: RequestHandler, site: HostedSite, given: Pass) -> None:
    account, options = given.account, _options(handler, site)
    who = f"{role_of(given)} {account.id if account else 0}"
    days = LASTING.days if given.is_lasting else None
    handler.set_signed_cookie(_name(site, "session"), f"{who} {given.token}", days, **options)
    if account:
        familiar = list(dict.fromkeys([account.id, *read_familiar(handler, site)]))[:_MOST_FAMILIAR]
        handler.set_signed_cookie(
            _name(site, "familiar"), " ".join(map(str, familiar)), _FAMILIAR_DAYS, **options
        )


def take_back(handler: RequestHandler, site: HostedSite) -> None:
    handler.clear_cookie(_name(site, "session"), **_options(handler, site))


def role_of(given: Pass) -> str:
    return "guest" if given.account is None else "instructor" if given.account.is_instructor else "student"


def _read(handler: RequestHandler, site: Site, kind: str, days: int) -> str:
    if not isinstance(site, HostedSite):
        return ""
    return (handler.get_signed_cookie(_name(site, kind), max_age_days=days, min_version=2) or b"").decode()


def _name(site: Site, kind: str) -> str:
    """Browsers share cookies between ports, so two servers on one computer need two names."""
    return f"safe-rl-{kind}-{digest(site.secret)[:6]}"


def _options(handler: RequestHandler, site: HostedSite) -> dict[str, Any]:
    request, public = handler.request, urlsplit(site.where.public_url or "")
    is_public = request.host.lower() == public.netloc
    is_https = "https" in (
        request.protocol,
        is_public and public.scheme,
        request.headers.get("Origin", "")[:5],
    )
    return {
        "httponly": True,
        "samesite": "Lax",
        "path": public.path if is_public else "/",
        "secure": is_https,
    }
