"""Passwords and random tokens. The database holds neither, only their hashes."""

import hashlib
import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from explorer.classroom.texts import name_key
from explorer.errors import InputError

LEAST_CHARACTERS, MOST_CHARACTERS = 8, 200
# OWASP's setting for Argon2id. The library's own takes six times as long, and a whole hall joins at once.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_FIRST_GUESSES = {"password", "password1", "12345678", "123456789", "1234567890", "qwertyui", "qwertyuiop"}


def hashed(password: str, name: str) -> str:
    """It takes a while, so call it outside any transaction."""
    if not LEAST_CHARACTERS <= len(password) <= MOST_CHARACTERS:
        raise InputError(f"A password needs {LEAST_CHARACTERS} to {MOST_CHARACTERS} characters.")
    if password.lower() in _FIRST_GUESSES or len(set(password)) < 3 or name_key(password) == name_key(name):
        raise InputError("That password is too easy to guess. A few unrelated words make a good one.")
    return _HASHER.hash(_as_any_keyboard_types_it(password))


def is_right(password: str, password_hash: str) -> bool:
    try:
        return _HASHER.verify(password_hash, _as_any_keyboard_types_it(password))
    except VerificationError:
        return False


def new_token() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _as_any_keyboard_types_it(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
