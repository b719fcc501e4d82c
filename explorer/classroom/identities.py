"""Whom a typed name, student ID, login or e-mail address can mean."""

from collections import Counter

from explorer.classroom.texts import name_key
from explorer.store.class_records import Account
from explorer.store.transaction import Transaction

_MOST_ZEROS = 6


def known_as(db: Transaction, typed: str) -> list[Account]:
    """The zeros in front of a student ID do not matter, unless they tell classmates apart."""
    exact = db.accounts.known_as(name_key(typed), typed)
    if not typed.isdecimal():
        return exact
    spellings = {"0" * zeros + (typed.lstrip("0") or "0") for zeros in range(_MOST_ZEROS + 1)} - {typed}
    alike = [one for text in spellings for one in db.accounts.known_as(text, text) if one.student_id == text]
    in_class = Counter(one.class_id for one in exact + alike)
    return exact + [one for one in alike if in_class[one.class_id] == 1]
