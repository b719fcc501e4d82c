"""What a view is given and what it returns. A view is a function that runs in a thread."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ValidationError

from explorer.classroom import coursework, sessions
from explorer.classroom.access import Caller, SignInNeeded
from explorer.course import reviewing
from explorer.course.catalogue import Course
from explorer.course.sources import unknown
from explorer.errors import InputError, NotFound
from explorer.store.class_records import Account, Assignment, Session
from explorer.store.notebook import Notebook
from explorer.store.transaction import Transaction
from explorer.ui.cookies import Badge
from explorer.ui.json_text import to_json
from explorer.ui.shell import TEMPLATES, read_look
from explorer.ui.site import HostedSite, OwnSite, Site

_NOBODY = 0


@dataclass(frozen=True)
class Reply:
    body: str | bytes
    content_type: str = "text/html; charset=utf-8"
    status: int = 200
    save_as: str | None = None
    location: str | None = None
    """From the site's root."""


def json_reply(data: Any, status: int = 200) -> Reply:
    return Reply(to_json(data), "application/json", status)


def find[Item](kind: str, name: str, among: Mapping[str, Item]) -> Item:
    if name not in among:
        raise NotFound(unknown(kind, name, list(among)))
    return among[name]


@dataclass
class Request:
    site: Site
    method: str
    path: str
    query: dict[str, str]
    body: bytes
    now: datetime
    visitor: str
    origin: str
    """Scheme and host, as the browser has them."""
    badge: Badge | None = None
    familiar: list[int] = field(default_factory=list)
    is_from_a_signed_in_page: bool = False
    new_pass: sessions.Pass | None = None
    """A view sets this to sign the browser in."""
    signs_out: bool = False

    @property
    def course(self) -> Course:
        return self.site.course

    @property
    def root(self) -> str:
        """Relative, so that a proxy can put the site under any path."""
        return "../" * (self.path.count("/") - 1) or "./"

    @property
    def role(self) -> str:
        return self.badge.role if self.badge else "guest"

    @property
    def caller(self) -> Caller:
        assert isinstance(self.site, HostedSite)
        token = self.new_pass.token if self.new_pass else self.badge.token if self.badge else None
        return Caller(self.site.school, token, self.now)

    @contextmanager
    def reading(self) -> Iterator[Notebook]:
        with self.site.store.transaction(writes=False) as db:
            session = self._session(db)
            yield db.notebook(session.learner_id if session else _NOBODY)

    @contextmanager
    def writing(self) -> Iterator[Notebook]:
        """A visitor who has no session becomes a guest."""
        if isinstance(self.site, HostedSite):
            self.site.allowance.spend(self.visitor, len(self.body), self.now.date())
        with self.site.store.transaction(writes=True) as db:
            session = self._expected_session(db)
            new_pass, learner = (
                (self.new_pass, session.learner_id) if session else sessions.admit_guest(db, self.now)
            )
            yield db.notebook(learner)
        self.new_pass = new_pass

    def account(self) -> Account | None:
        with self.site.store.transaction(writes=False) as db:
            return session.account if (session := self._session(db)) else None

    def withheld(self, only: str | None = None) -> dict[str, Assignment]:
        """The exercises that this person cannot practise for now."""
        if isinstance(self.site, OwnSite):
            return {}
        with self.site.store.transaction(writes=False) as db:
            session = self._expected_session(db)
            return coursework.withheld(db, session.account if session else None, self.now, only)

    def _expected_session(self, db: Transaction) -> Session | None:
        """A page that was opened while signed in must not go on as a visitor's."""
        session = self._session(db)
        if self.is_from_a_signed_in_page and not (session and session.account):
            raise SignInNeeded
        return session

    def _session(self, db: Transaction) -> Session | None:
        if isinstance(self.site, OwnSite):
            return Session(learner_id=self.site.study.learner, account=None)
        return self.caller.session(db)

    def payload[Payload: BaseModel](self, kind: type[Payload]) -> Payload:
        try:
            return kind.model_validate_json(self.body)
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f" ({part})" for part in first["loc"][:1])
            raise InputError(f"The request could not be read: {first['msg']}{where}.") from None

    def fragment(self, template: str, **context: Any) -> Reply:
        """A template without a folder is the course's."""
        name = f"{template if '/' in template else f'course/{template}'}.html"
        return Reply(TEMPLATES.get_template(name).render({"site": self.site, "role": self.role} | context))

    def page(self, template: str, **context: Any) -> Reply:
        if "due" not in context or "account" not in context:
            with self.site.store.transaction(writes=False) as db:
                session = self._session(db)
                context["account"] = session and session.account
                if "due" not in context:
                    notebook = db.notebook(session.learner_id if session else _NOBODY)
                    context["due"] = len(reviewing.queue(notebook, self.course, self.now).due)
        look, _ = read_look(self.query)
        section = self.path.split("/")[1]
        return self.fragment(
            template,
            root=self.root,
            here=self.path[1:],
            section=section if section in ("learn", "practise", "cards", "labs", "progress") else "class",
            role=self.role if context["account"] else "guest",
            now=self.now,
            **look,
            **context,
        )

    def go(self, address: str) -> Reply:
        """To an address from the site's root."""
        return (
            json_reply({"go": address}) if self.method == "POST" else Reply("", status=303, location=address)
        )


View = Callable[..., Reply]
