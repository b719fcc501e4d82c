"""From an HTTP request to a view, and from its reply or its error back to HTTP."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import urlencode

from tornado.web import RequestHandler, stream_request_body

from explorer.classroom.access import Forbidden, SignInNeeded, log
from explorer.classroom.sessions import Throttled
from explorer.course.practice import InvalidAnswers
from explorer.errors import ConvergenceError, InputError, NotFound, Outdated, StorageError
from explorer.ui import cookies
from explorer.ui.guard import is_our_origin
from explorer.ui.lanes import PAGES, Busy, Lane
from explorer.ui.requests import Reply, Request, View, json_reply
from explorer.ui.site import HostedSite, Site

MOST_BODY_BYTES = 1024 * 1024
_MOST_HOSTED_BODY_BYTES = 256 * 1024
_STATUS: dict[type, int] = {Forbidden: 403, NotFound: 404, Outdated: 409, Busy: 429, Throttled: 429}
_SIGNED_OUT = (
    "Not saved: you are no longer signed in as the person who opened this page. "
    "Sign in from another tab, then try again here. What you typed is still here."
)


@dataclass(frozen=True)
class Route:
    address: str
    """Each `<name>` in it is an argument of the views, which is a number if it ends in `_id`."""
    get: View | None = None
    post: View | None = None
    lane: Lane | None = PAGES
    """For the post, if there is one. None for a view that is quicker than a hand-over to a thread."""
    most_bytes: int | None = None
    """For an upload, which only someone who is signed in can make."""

    def rule(self, site: Site) -> tuple[str, type[RequestHandler], dict[str, object]]:
        pattern = re.sub(r"<(\w+_id)>", r"(?P<\1>[0-9]{1,9})", self.address.replace("<path>", "(?P<path>.+)"))
        return re.sub(r"(?<!P)<(\w+)>", r"(?P<\1>[^/]+)", pattern), ViewHandler, {"site": site, "route": self}

    @property
    def views(self) -> Mapping[str, View]:
        return {
            method: view
            for method, view in {"GET": self.get, "HEAD": self.get, "POST": self.post}.items()
            if view
        }


@stream_request_body
class ViewHandler(RequestHandler):
    unanswered = 0
    """How many requests are in a view, for a shutdown to wait on."""

    def initialize(self, site: Site, route: Route) -> None:
        self._site, self._route = site, route
        self._chunks: list[bytes] = []
        self._badge = cookies.read_badge(self, site)
        self._visitor = cookies.visitor_of(self, self._badge)

    def prepare(self) -> None:
        headers, most_bytes = self.request.headers, self._most_bytes()
        if self.request.method not in self._route.views:
            self._send(json_reply({"error": f"This address does not take {self.request.method}."}, 405))
        elif self.request.method == "POST" and not self._is_from_our_page():
            self._send(json_reply({"error": "Only this site's own pages can send that."}, 403))
        elif (page := headers.get("X-Account")) and page != (self._badge and self._badge.account):
            self._send(json_reply({"error": _SIGNED_OUT}, 401))
        elif (length := headers.get("Content-Length", "0")).isdecimal() and int(length[:12]) > most_bytes:
            self._send(json_reply({"error": f"That is over the limit of {most_bytes >> 10:,} kB."}, 413))
        else:
            self.request.connection.set_max_body_size(most_bytes)  # type: ignore[union-attr]

    def _most_bytes(self) -> int:
        if not isinstance(self._site, HostedSite):
            return self._route.most_bytes or MOST_BODY_BYTES
        return (self._visitor.startswith("account") and self._route.most_bytes) or _MOST_HOSTED_BODY_BYTES

    def _is_from_our_page(self) -> bool:
        """A browser lets another site send JSON only after a preflight, which nothing here answers."""
        headers = self.request.headers
        is_json = headers.get("Content-Type", "").partition(";")[0] == "application/json"
        return is_json and (
            "Origin" not in headers or is_our_origin(headers["Origin"], self.request, self._site)
        )

    def data_received(self, chunk: bytes) -> None:
        self._chunks.append(chunk)

    async def get(self, **parts: str) -> None:
        names = {key: int(text) if key.endswith("_id") else text for key, text in parts.items()}
        request, route = self._request(), self._route
        lane = PAGES if route.lane and route.post and request.method != "POST" else route.lane
        answer = partial(_answer, self._route.views[request.method], request, names)
        ViewHandler.unanswered += 1
        try:
            reply = await lane.run(self._visitor, answer) if lane else answer()
        except Busy as error:
            reply = json_reply({"error": str(error)}, _STATUS[Busy])
        finally:
            ViewHandler.unanswered -= 1
        if isinstance(self._site, HostedSite):
            if request.new_pass:
                cookies.give(self, self._site, request.new_pass)
            elif request.signs_out:
                cookies.take_back(self, self._site)
        if reply.location is not None:
            self.set_header("Location", request.root + reply.location)
        self._send(reply)

    head = post = get

    def _request(self) -> Request:
        sent, body = self.request, b"".join(self._chunks)
        self._chunks.clear()
        return Request(
            self._site,
            str(sent.method),
            sent.path,
            {key: values[-1].decode(errors="replace") for key, values in sent.query_arguments.items()},
            body,
            datetime.now(UTC),
            self._visitor,
            f"{sent.protocol}://{sent.host}",
            self._badge,
            cookies.read_familiar(self, self._site) if sent.path == "/sign-in" else [],
            "X-Account" in sent.headers,
        )

    def _send(self, reply: Reply) -> None:
        self.set_status(reply.status)
        self.set_header("Content-Type", reply.content_type)
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        if self.request.path != "/":  # The explorer alone can stand in a slide.
            self.set_header("X-Frame-Options", "SAMEORIGIN")
        if reply.save_as:
            self.set_header("Content-Disposition", f'attachment; filename="{reply.save_as}"')
        self.finish(reply.body)

    def compute_etag(self) -> None:
        return None

    def _request_summary(self) -> str:
        """For the log, which must not hold the token of a link."""
        return f"{self.request.method} {self._route.address} ({self._visitor})"

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        log.error("%s failed", self._request_summary(), exc_info=(kind, error, traceback))


def _answer(view: View, request: Request, names: Mapping[str, object]) -> Reply:
    wants_page, is_hosted = request.method != "POST", isinstance(request.site, HostedSite)
    try:
        return view(request, **names)
    except StorageError as error:
        log.error("the database failed %s: %s", request.visitor, error)
        outcome = "Your progress cannot be reached" if wants_page else "Not saved, so try again"
        cause = (
            "The server cannot use its database just now" if is_hosted else f"The database reports: {error}"
        )
        status, problem = 503, f"{outcome}. {cause}.{'' if wants_page else ' What you typed is still here.'}"
    except InvalidAnswers as error:
        parts = {str(part): why for part, why in error.by_part.items()}
        return json_reply({"error": "Nothing was marked, and it cost no attempt.", "parts": parts}, 422)
    except SignInNeeded:
        if wants_page:
            return request.go(f"sign-in?{urlencode({'next': request.path[1:]})}")
        status, problem = 401, _SIGNED_OUT
    except (InputError, ConvergenceError) as error:
        status, problem = _STATUS.get(type(error), 400), str(error)
    if not wants_page:
        return json_reply({"error": problem}, status)
    page = request.page("problem", due=0, account=None, error=problem, is_passing=status == 503)
    return Reply(page.body, status=status)
