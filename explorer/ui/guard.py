"""Who may talk to the server, and whom its pages may talk to."""

from typing import Any

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.routing import Matcher, Rule
from tornado.web import OutputTransform, RequestHandler

from explorer.ui.addresses import LOCAL_NAMES
from explorer.ui.site import HostedSite, Site


def is_our_origin(origin: str, request: HTTPServerRequest, site: Site) -> bool:
    """Whatever name the browser came by, or the public one if a proxy has hidden that."""
    public = site.where.public_host if isinstance(site, HostedSite) else None
    return origin.lower().partition("://")[2] in (request.host.lower(), public)


class NoOtherHosts(OutputTransform):
    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers["Content-Security-Policy"] = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'"
        return status_code, headers, chunk


class _OtherName(Matcher):
    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return None if request.host_name in LOCAL_NAMES or request.path == "/healthz" else {}


class _NotHere(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain")
        self.finish(
            "This explorer serves its own computer only. Open it as http://localhost, with its port. "
            "To serve a class, start it with the host command."
        )


LOCAL_NAMES_ONLY = Rule(_OtherName(), _NotHere)
"""Without a sign-in, a site that pointed its own name at this computer could read the progress."""
