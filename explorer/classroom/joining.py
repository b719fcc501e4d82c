"""Joining a class with its code: under a new name, or by claiming a row of its roster."""

import re
import secrets

from explorer.classroom import credentials
from explorer.classroom.access import Caller, Forbidden
from explorer.classroom.identities import known_as
from explorer.classroom.sessions import Pass, admit
from explorer.classroom.texts import line, name_key
from explorer.errors import InputError, NotFound, quoted
from explorer.store.class_records import Account, Class, Details
from explorer.store.transaction import Transaction

MOST_STUDENTS = 5000
IDENTIFIERS = {"student_id": "student ID", "login": "login", "email": "e-mail address"}
"""What a student knows about their own row, beside its name."""
_SIGNS = "ACDEFGHJKMNPQRTUVWXY34679"
"""None of them looks like another from the back of a hall."""
_CODE_LENGTH = 8
_NO_NAME = re.compile(r"@|\d{4}")


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(_CODE_LENGTH))


def read_code(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", typed[:100].upper())


def class_with_code(db: Transaction, typed: str) -> Class:
    if (class_ := db.classes.with_code(read_code(typed))) is None:
        raise NotFound(f"No class has the code {quoted(typed)}. It has {_CODE_LENGTH} letters and digits.")
    if class_.enrolment == "closed":
        raise Forbidden("This class takes no new students. If you have joined already, sign in.")
    return class_


def join(caller: Caller, code: str, name: str, password: str, *, stay: bool) -> Pass:
    name, store = line("The name", name), caller.school.store
    with store.transaction(writes=False) as db:
        class_ = class_with_code(db, code)
        _row_to_claim(db, class_, name)
    arrival = {"password_hash": credentials.hashed(password, name), "joined_at": caller.now}
    with store.transaction(writes=True) as db:
        db.take_turn("class", class_.id)
        if row := _row_to_claim(db, class_with_code(db, code), name):
            db.accounts.change(row.id, arrival)
        return admit(
            caller,
            db,
            row.id if row else add_account(db, class_.id, Details(name=name), **arrival),
            stay=stay,
        )


def add_account(db: Transaction, class_id: int | None, details: Details, **more: object) -> int:
    return db.accounts.add(class_id=class_id, name_key=name_key(details.name), **vars(details), **more)


def _row_to_claim(db: Transaction, class_: Class, typed: str) -> Account | None:
    """None if this is a new student."""
    known = [one for one in known_as(db, typed) if one.class_id == class_.id]
    identified = [one for one in known if _identifies(typed, one)]
    if free := [one for one in identified or known if one.joined_at is None]:
        if not identified and (asked := _identifiers_of(free)):
            raise InputError(
                f"That name is on the roster. To claim it, type your {asked} in place of the name."
            )
        if len(identified or known) > 1:
            raise InputError(
                f"Several students on the roster match {quoted(typed)}. {_describe_next_step(free, typed)}"
            )
        return free[0]
    if known:
        advice = "tell your instructor" if identified else "add something to tell the two of you apart"
        raise InputError(
            f"{quoted(typed)} has joined this class already. If that was you, sign in. If not, {advice}."
        )
    if class_.enrolment == "roster":
        asked = _identifiers_of(db.accounts.of_class(class_.id)) or "name"
        raise InputError(
            f"{quoted(typed)} is not on the roster. Type your {asked} as your instructor has it."
        )
    if _NO_NAME.search(typed):
        raise InputError(f"{quoted(typed)} is not on the roster. Check it, or type your full name instead.")
    if db.accounts.count(class_.id) >= MOST_STUDENTS:
        raise InputError(f"This class is full, at {MOST_STUDENTS:,} students.")
    return None


def _identifies(typed: str, row: Account) -> bool:
    if typed.isdecimal() and row.student_id and typed.lstrip("0") == row.student_id.lstrip("0"):
        return True
    return typed.lower() in (getattr(row, key).lower() for key in (*IDENTIFIERS, "canvas_id"))


def _describe_next_step(rows: list[Account], typed: str) -> str:
    """How a student can say which of `rows` is theirs."""
    if _identifiers_of(rows) or not all(row.canvas_id for row in rows) or typed.isdecimal():
        return "Type another of your identifiers, or ask your instructor for a personal link."
    return (
        "Type your Canvas ID in place of the name: it is the number after /users/ in the address of your "
        "entry under People in Canvas. Or ask your instructor for a personal link."
    )


def what_to_type(db: Transaction, class_: Class) -> str:
    """What claims a row of this class's roster, in words. It is empty if a name will do."""
    return _identifiers_of(db.accounts.unclaimed(class_.id, 20))


def _identifiers_of(rows: list[Account]) -> str:
    words = [word for key, word in IDENTIFIERS.items() if any(getattr(row, key) for row in rows)]
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
