"""Signing in and out, and the guests who work without doing so."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from explorer.classroom import credentials
from explorer.classroom.access import Caller, log
from explorer.classroom.identities import known_as
from explorer.classroom.school import School
from explorer.classroom.texts import line
from explorer.errors import InputError
from explorer.figures import counted
from explorer.store.class_records import Account
from explorer.store.transaction import Transaction

BRIEF, LASTING = timedelta(days=1), timedelta(days=30)
MOST_TRIES, TRIES_COUNT_FOR = 10, timedelta(minutes=15)


class Throttled(InputError):  # noqa: N818
    pass


class SeveralAccounts(InputError):  # noqa: N818
    def __init__(self, places: dict[int, str]) -> None:
        super().__init__("That name and password open more than one account. Choose which.")
        self.places = places


@dataclass(frozen=True)
class Pass:
    """What a browser is given to keep."""

    token: str
    account: Account | None
    is_lasting: bool = False


def sign_in(
    caller: Caller,
    name: str,
    password: str,
    *,
    stay: bool,
    familiar: Collection[int] = (),
    chosen: int | None = None,
) -> Pass:
    """`name` can also be a student ID, a login or an e-mail address.

    `familiar` holds the accounts that this browser has been signed in to.
    """
    name, store = line("The name", name), caller.school.store
    with store.transaction(writes=False) as db:
        namesakes = [one for one in known_as(db, name) if chosen in (None, one.id)]
    opened = _opened_by(caller, password, namesakes, familiar)
    if not opened:
        raise InputError(
            "That name and password do not match. New here? Join first. Forgotten it? Ask your instructor."
        )
    with store.transaction(writes=len(opened) == 1) as db:
        if len(opened) > 1:
            raise SeveralAccounts({one.id: _place_of(db, one) for one in opened})
        return admit(caller, db, _unchanged(db, opened[0]), stay=stay)


def admit(caller: Caller, db: Transaction, account: int, *, stay: bool) -> Pass:
    """A new session, in place of the caller's old one."""
    admitted, token = db.accounts.get(account), credentials.new_token()
    assert admitted is not None
    if caller.token:
        db.accounts.remove_session(credentials.digest(caller.token))
    expires_at = caller.now + (LASTING if stay else BRIEF)
    db.accounts.add_session(credentials.digest(token), admitted.learner_id, expires_at, is_guest=False)
    db.after_commit.append(lambda: log.info("account %d signed in", account))
    return Pass(token, admitted, stay)


def admit_guest(db: Transaction, now: datetime) -> tuple[Pass, int]:
    """Also returns the learner, whose work goes when the session does."""
    learner, token = db.accounts.add_learner(), credentials.new_token()
    db.accounts.add_session(credentials.digest(token), learner, now + BRIEF, is_guest=True)
    return Pass(token, None), learner


def sign_out(caller: Caller) -> None:
    if caller.token:
        with caller.school.store.transaction(writes=True) as db:
            db.accounts.remove_session(credentials.digest(caller.token))
            db.lectures.remove_led_by(credentials.digest(caller.token))


def change_password(caller: Caller, old: str, new: str) -> Pass:
    """It signs the account out everywhere else."""
    with caller.signed_in() as me:
        account = me.account
    if not _opened_by(caller, old, [account], [account.id]):
        raise InputError("The current password is not right.")
    password_hash = credentials.hashed(new, account.name)
    with caller.signed_in(writes=True) as me:
        session = caller.session(me.db)
        is_lasting = bool(session and session.expires_at and session.expires_at > caller.now + BRIEF)
        set_password(me.db, account, password_hash)
        me.log("changed its password")
        return admit(caller, me.db, account.id, stay=is_lasting)


def set_password(db: Transaction, account: Account, password_hash: str | None) -> None:
    db.accounts.change(account.id, {"password_hash": password_hash})
    db.accounts.lock_out(account)
    for is_familiar in (False, True):
        db.accounts.forget_tries(_target(account, is_familiar))


def tidy_up(school: School, now: datetime) -> None:
    with school.store.transaction(writes=True) as db:
        db.take_turn("tidying")
        db.accounts.remove_expired(now, now - TRIES_COUNT_FOR)
        db.erases_personal_data = True


def _opened_by(
    caller: Caller, password: str, accounts: list[Account], familiar: Collection[int]
) -> list[Account]:
    """Tries are counted by account and never by address, so one person cannot lock out a hall.

    A try is counted before it is checked, so that many at once gain nothing. Familiar browsers have a count
    of their own, so a stranger's guesses do not lock the owner out either.
    """
    store, now = caller.school.store, caller.now
    targets = {one.id: _target(one, one.id in familiar) for one in accounts if one.password_hash}
    if not targets or len(password) > credentials.MOST_CHARACTERS:
        return []
    waits: dict[int, timedelta] = {}
    with store.transaction(writes=True) as db:
        for number, target in targets.items():
            db.take_turn("tries", target)
            if len(tries := db.accounts.tries(target, now - TRIES_COUNT_FOR)) >= MOST_TRIES:
                waits[number] = tries[-MOST_TRIES] + TRIES_COUNT_FOR - now
            else:
                db.accounts.add_try(target, now)
    tried = [one for one in accounts if one.id in targets and one.id not in waits]
    if opened := [one for one in tried if credentials.is_right(password, str(one.password_hash))]:
        with store.transaction(writes=True) as db:
            for account in opened:
                db.accounts.forget_tries(targets[account.id])
        return opened
    log.warning("%s for account %s", "too many tries" if waits else "wrong password", list(targets))
    if waits:
        minutes = counted(ceil(max(waits.values()).total_seconds() / 60), "minute")
        raise Throttled(f"Too many wrong passwords. Try again in {minutes}, or have the password reset.")
    return []


def _target(account: Account, is_familiar: bool) -> str:
    return f"{account.id} {'familiar' if is_familiar else 'new'}"


def _unchanged(db: Transaction, account: Account) -> int:
    if (latest := db.accounts.get(account.id)) is None or latest.password_hash != account.password_hash:
        raise InputError("That password was changed a moment ago.")
    return account.id


def _place_of(db: Transaction, account: Account) -> str:
    class_ = db.classes.get(account.class_id) if account.class_id else None
    return (
        " · ".join(filter(None, [class_.title, account.student_id or account.login]))
        if class_
        else "Instructor"
    )
