"""Accounts, and the ways into them: sessions and one-time links."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import and_, bindparam, delete, func, or_, select, update

from explorer.store.class_records import Account, Link, Session
from explorer.store.class_schema import (
    accounts,
    grade_changes,
    links,
    overrides,
    secrets,
    sessions,
    sign_in_tries,
    votes,
)
from explorer.store.schema import learners, sheets
from explorer.store.tables import Tables

_SESSION = (
    select(sessions.c.learner_id.label("learner"), sessions.c.expires_at, accounts)
    .outerjoin_from(sessions, accounts, accounts.c.learner_id == sessions.c.learner_id)
    .where(sessions.c.digest == bindparam("digest"), sessions.c.expires_at > bindparam("now"))
)


class Accounts(Tables):
    def get(self, account: int) -> Account | None:
        return self._first(Account, select(accounts).where(accounts.c.id == account))

    def of_class(self, class_id: int | None) -> list[Account]:
        """Its students, or with None all the instructors."""
        return self._records(Account, select(accounts).filter_by(class_id=class_id).order_by(accounts.c.id))

    def unclaimed(self, class_id: int, count: int) -> list[Account]:
        return self._records(
            Account, select(accounts).filter_by(class_id=class_id, joined_at=None).limit(count)
        )

    def count(self, class_id: int | None, **keys: object) -> int:
        counting = select(func.count()).select_from(accounts).filter_by(class_id=class_id, **keys)
        return self._connection.execute(counting).scalar_one()

    def known_as(self, name_key: str, identifier: str) -> list[Account]:
        """Those with this name, or with this student ID, login or e-mail address in any letter case.

        A Canvas ID is easy to guess, so it identifies only an account that has none of those three.
        """
        columns = (accounts.c.student_id, accounts.c.login, accounts.c.email)
        same = [func.lower(column) == func.lower(identifier) for column in columns]
        same.append(and_(accounts.c.canvas_id == identifier, *(column == "" for column in columns)))
        query = select(accounts).where(or_(accounts.c.name_key == name_key, *(same if identifier else ())))
        return self._records(Account, query.order_by(accounts.c.id.desc()))

    def add(self, **columns: Any) -> int:
        return self._new_ids(accounts, [columns | {"learner_id": self.add_learner()}])[0]

    def add_learner(self) -> int:
        return self._new_ids(learners, [{}])[0]

    def change(self, account: int, changes: Mapping[str, Any]) -> None:
        self._change(accounts, changes, id=account)

    def remove(self, account: Account) -> None:
        """And all that is theirs."""
        self._delete(learners, id=account.learner_id)

    def absorb(self, account: Account, other: Account) -> None:
        """Moves the other's sheets, overrides, regrades and votes, and removes it."""
        mine, theirs = account.learner_id, other.learner_id
        for loser, keeper in ((mine, theirs), (theirs, mine)):
            held = select(sheets.c.uid).filter_by(learner_id=keeper)
            copies = (
                delete(sheets).filter_by(learner_id=loser, is_imported=True).where(sheets.c.uid.in_(held))
            )
            self._connection.execute(copies)
        self._change(sheets, {"learner_id": mine}, learner_id=theirs)
        for log in (overrides, grade_changes):
            self._change(log, {"account_id": account.id}, account_id=other.id)
        voted = select(votes.c.poll_id).where(votes.c.account_id == account.id).correlate(None)
        moving = update(votes).where(votes.c.account_id == other.id, ~votes.c.poll_id.in_(voted))
        self._connection.execute(moving.values(account_id=account.id))
        self.remove(other)

    def session(self, digest: str, now: datetime) -> Session | None:
        row = self._connection.execute(_SESSION, {"digest": digest, "now": now}).mappings().first()
        if row is None:
            return None
        account = Account.model_validate(row) if row["id"] else None
        return Session(learner_id=row["learner"], account=account, expires_at=row["expires_at"])

    def lasting_sessions(self, digests: Collection[str], now: datetime) -> set[str]:
        query = select(sessions.c.digest).where(sessions.c.digest.in_(digests), sessions.c.expires_at > now)
        return set(self._connection.scalars(query))

    def add_session(self, digest: str, learner: int, expires_at: datetime, *, is_guest: bool) -> None:
        row = {"digest": digest, "learner_id": learner, "expires_at": expires_at, "is_guest": is_guest}
        self._insert(sessions, [row])

    def remove_session(self, digest: str) -> None:
        self._end_sessions(sessions.c.digest == digest)

    def lock_out(self, account: Account) -> None:
        """Ends its sessions, and voids the links that set its password."""
        self._delete(sessions, learner_id=account.learner_id)
        self._delete(links, account_id=account.id)

    def link(self, digest: str, now: datetime) -> Link | None:
        return self._first(Link, select(links).where(links.c.digest == digest, links.c.expires_at > now))

    def add_link(self, digest: str, link: Link) -> None:
        self._insert(links, [vars(link) | {"digest": digest}])

    def remove_links(self, **keys: object) -> int:
        return self._delete(links, **keys)

    def tries(self, target: str, since: datetime) -> list[datetime]:
        query = select(sign_in_tries.c.at).where(sign_in_tries.c.target == target, sign_in_tries.c.at > since)
        return sorted(self._connection.scalars(query))

    def add_try(self, target: str, now: datetime) -> None:
        self._insert(sign_in_tries, [{"target": target, "at": now}])

    def forget_tries(self, target: str) -> None:
        self._delete(sign_in_tries, target=target)

    def remove_expired(self, now: datetime, tries_before: datetime) -> None:
        self._end_sessions(sessions.c.expires_at <= now)
        self._connection.execute(delete(links).where(links.c.expires_at <= now))
        self._connection.execute(delete(sign_in_tries).where(sign_in_tries.c.at <= tries_before))

    def secret(self, name: str, if_missing: str) -> str:
        if (kept := self._connection.scalar(select(secrets.c.value).filter_by(name=name))) is None:
            self._insert(secrets, [{"name": name, "value": if_missing}])
        return kept or if_missing

    def _end_sessions(self, condition: Any) -> None:
        """A guest's work goes with the session."""
        guests = select(sessions.c.learner_id).where(condition, sessions.c.is_guest)
        self._connection.execute(delete(learners).where(learners.c.id.in_(guests)))
        self._connection.execute(delete(sessions).where(condition))
