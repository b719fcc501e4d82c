"""The errors that the product raises on purpose."""


class InputError(ValueError):
    """Something a user gave us cannot be used. The message names the cause and is fit to show them."""


class NotFound(InputError):  # noqa: N818
    pass


class Outdated(InputError):  # noqa: N818
    """The page that asked shows something that is no longer current."""


class StorageError(RuntimeError):
    """The database could not be read or written. The change in hand was not saved."""


class ConvergenceError(RuntimeError):
    """A solver reached its iteration cap. No partial answer is ever returned instead."""


def quoted(value: object) -> str:
    """A user's value, cut short enough to stand in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


def one_of(kind: str, text: str, choices: list[str]) -> str:
    if (name := text.strip().lower()) not in choices:
        raise InputError(f"There is no {kind} {quoted(text)}. Choose from {', '.join(choices)}.")
    return name
