"""Lessons, exercises and cards, and one student's way through them."""

from explorer.typed_numbers import read_number

__all__ = ["read_number"]
