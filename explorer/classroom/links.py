"""One-time links: for the first instructor, for a colleague, and for a forgotten password."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from explorer.classroom import credentials
from explorer.classroom.access import Caller, Instructing, Teaching
from explorer.classroom.joining import add_account
from explorer.classroom.school import School
from explorer.classroom.sessions import Pass, admit, set_password
from explorer.classroom.texts import line, name_key
from explorer.errors import InputError, NotFound, quoted
from explorer.store.class_records import Account, Class, Details, Link, Purpose
from explorer.store.database import Store
from explorer.store.transaction import Transaction

LASTS = timedelta(days=7)
_GONE = "This link has been used, or has expired. If you used it, sign in. Otherwise ask for a new one."


@dataclass(frozen=True)
class Offer:
    purpose: Purpose
    class_: Class | None
    account: Account | None


def first_link(school: School, now: datetime) -> str | None:
    """Its token, for as long as there is no instructor."""
    with school.store.transaction(writes=True) as db:
        db.take_turn("instructors")
        return None if db.accounts.count(None) else _issue(db, now, "first")


def invite_colleague(me: Instructing) -> str:
    me.log("invited an instructor")
    return _issue(me.db, me.now, "instructor")


def invite_to_teach(me: Teaching) -> str:
    me.log("invited an instructor to class %d", me.class_.id)
    return _issue(me.db, me.now, "instructor", class_id=me.class_.id)


def reset_password(me: Teaching, number: int) -> str:
    """The old password and every session end at once, in case the wrong person has them."""
    student = me.student(number)
    set_password(me.db, student, None)
    me.log("reset the password of account %d", number)
    return _issue(me.db, me.now, "password", account_id=number)


def offer(db: Transaction, token: str, now: datetime) -> Offer:
    if (link := db.accounts.link(credentials.digest(token), now)) is None:
        raise NotFound(_GONE)
    account = db.accounts.get(link.account_id) if link.account_id else None
    return Offer(link.purpose, db.classes.get(link.class_id) if link.class_id else None, account)


def accept(caller: Caller, token: str, name: str, password: str, *, stay: bool) -> Pass:
    store, now = caller.school.store, caller.now
    with store.transaction(writes=False) as db:
        account = offer(db, token, now).account
    name = account.name if account else line("The name", name)
    password_hash = credentials.hashed(password, name)
    with store.transaction(writes=True) as db:
        taken = _take(db, token, now)
        if taken.account:
            set_password(db, taken.account, password_hash)
            db.accounts.change(taken.account.id, {"joined_at": taken.account.joined_at or now})
            return admit(caller, db, taken.account.id, stay=stay)
        if any(other.name_key == name_key(name) for other in db.accounts.of_class(None)):
            raise InputError(
                f"An instructor is called {quoted(name)} already. If that is you, sign in first."
            )
        instructor = add_account(db, None, Details(name=name), password_hash=password_hash, joined_at=now)
        if taken.class_:
            db.classes.add_teacher(taken.class_.id, instructor, is_owner=False)
        return admit(caller, db, instructor, stay=stay)


def accept_as_instructor(me: Instructing, token: str) -> Class:
    if (class_ := _take(me.db, token, me.now).class_) is None:
        raise InputError("This link is for someone who has no account yet.")
    if any(teacher.id == me.account.id for teacher in me.db.classes.teachers(class_.id)):
        raise InputError("You teach this class already. Send the link to your colleague.")
    me.db.classes.add_teacher(class_.id, me.account.id, is_owner=False)
    me.log("began to teach class %d", class_.id)
    return class_


def instructor_named(store: Store, name: str | None) -> Account:
    """For whoever can read the database. With one instructor, the name can be left out."""
    with store.transaction(writes=False) as db:
        everyone = db.accounts.of_class(None)
    if not everyone:
        raise InputError("There is no instructor yet. The host command prints a link that creates the first.")
    found = [one for one in everyone if name is None or one.name_key == name_key(name)]
    found = [one for one in found if one.name == name] or found
    if len(found) != 1:
        raise InputError(f"Name one of the instructors: {'; '.join(one.name for one in everyone)}.")
    return found[0]


def replace_password(store: Store, instructor: Account, password: str) -> None:
    password_hash = credentials.hashed(password, instructor.name)
    with store.transaction(writes=True) as db:
        set_password(db, instructor, password_hash)


def _issue(db: Transaction, now: datetime, purpose: Purpose, **target: int) -> str:
    token = credentials.new_token()
    db.accounts.add_link(credentials.digest(token), Link(purpose=purpose, expires_at=now + LASTS, **target))
    return token


def _take(db: Transaction, token: str, now: datetime) -> Offer:
    db.take_turn("instructors")
    taken = offer(db, token, now)
    db.accounts.remove_links(digest=credentials.digest(token))
    db.accounts.remove_links(purpose="first")
    return taken
