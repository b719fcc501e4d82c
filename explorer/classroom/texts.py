"""Names, titles and numbers as people type them into a form."""

import re
import unicodedata

from anyascii import anyascii

from explorer.errors import InputError, quoted
from explorer.figures import figure
from explorer.typed_numbers import read_number

MOST_CHARACTERS = 120
_JOINERS = "\u200c\u200d"
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidied(text: str) -> str:
    """One line, without the invisible marks that a paste brings along."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (
        sign for sign in spaced if sign in _JOINERS or unicodedata.category(sign) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split())


def line(what: str, text: str, *, may_be_empty: bool = False, most: int = MOST_CHARACTERS) -> str:
    if len(text) > 10 * most or len(text := tidied(text)) > most:
        raise InputError(f"{what} can have {most} characters at most.")
    if not text.strip(_JOINERS) and not may_be_empty:
        raise InputError(f"{what} is missing.")
    return text


def name_key(name: str) -> str:
    """The same for "Müller, Łucja" and "lucja muller". Only Latin letters are transliterated."""
    plain = "".join(
        anyascii(letter).lower() if unicodedata.name(letter, "").startswith("LATIN") else letter
        for letter in _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    )
    words = "".join(" " if unicodedata.category(sign)[0] == "P" else sign for sign in plain).split()
    return " ".join(sorted(words)) or plain


def compute_sort_key(text: str) -> tuple[list[str | int], str]:
    """Álvarez sorts under A, Łukasz under L, and "Lab 2" before "Lab 10"."""
    pieces = re.split(r"(\d+)", " ".join(re.findall(r"\w+", anyascii(text).replace("'", "").lower())))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], text


def amount(what: str, text: str, least: float, most: float, *, whole: bool = False) -> float:
    try:
        value = read_number(text)
    except InputError as error:
        raise InputError(f"{what} must be a number, not {quoted(text)}. {error}") from None
    if not least <= value <= most or (whole and not value.is_integer()):
        wanted = f"{'whole ' * whole}number from {figure(least)} to {figure(most)}"
        raise InputError(f"{what} must be a {wanted}, not {quoted(text)}.")
    return value


def confirm(typed: str, name: str) -> None:
    if name_key(tidied(typed[: 10 * MOST_CHARACTERS])) != name_key(name):
        raise InputError(f"Nothing was deleted. To confirm, type “{name}”.")
