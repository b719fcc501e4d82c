"""Decoding of the text files that users bring."""


def decode_text(content: bytes, encoding: str | None = None) -> str:
    """Decode with `encoding` if given, else by the byte-order mark, else as UTF-8, else as Windows-1252."""
    from bs4 import UnicodeDammit  # The import takes 0.1 s, and most runs read no user's file.

    decoded = UnicodeDammit(
        content,
        known_definite_encodings=[encoding] if encoding else [],
        user_encodings=["utf-8", "windows-1252"],
    )
    return decoded.unicode_markup or ""
