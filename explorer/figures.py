"""Numbers, written for people."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import lru_cache

_MAX_PERCENT_DECIMALS = 4
_NOISE_DIGITS = 12
"""Significant digits beyond these are treated as floating-point error."""


@lru_cache(maxsize=1024)
def figure(value: float, digits: int = 3) -> str:
    """To `digits` significant digits, but never rounding a whole part below a million."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    whole_digits = len(f"{abs(value):.0f}")
    mantissa, _, exponent = (
        f"{value + 0.0:.{max(digits, whole_digits) if whole_digits < 7 else digits}g}".partition("e")
    )
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def digits_to_tell_apart(value: float, others: list[float]) -> int:
    """The fewest digits, from three, at which no clearly different number looks the same as `value`."""
    rivals = [other for other in others if not math.isclose(value, other, rel_tol=1e-12)]
    return next(
        (n for n in range(3, 13) if all(figure(value, n) != figure(other, n) for other in rivals)), 13
    )


def format_distinct(*values: float, digits: int = 3) -> list[str]:
    """Format `values` with one precision, of at least `digits`, at which different ones look different."""
    precision = max(digits, *(digits_to_tell_apart(value, list(values)) for value in values))
    return [figure(value, precision) for value in values]


def format_lower_bound(value: float, digits: int = 3) -> str:
    """Round `value` down to `digits` significant digits, so that "at least" stays true."""
    return _format_bound(value, digits, ROUND_FLOOR)


def format_upper_bound(value: float, digits: int = 3) -> str:
    """Round `value` up to `digits` significant digits, so that "at most" stays true."""
    return _format_bound(value, digits, ROUND_CEILING)


def _format_bound(value: float, digits: int, rounding: str) -> str:
    precision = max(digits, len(f"{abs(value):.0f}")) if abs(value) < 1e6 else digits
    decimal = Decimal(f"{value:.{_NOISE_DIGITS}g}")
    return figure(float(Context(precision, rounding).create_decimal(decimal)), precision)


def chance(value: float, digits: int = 3) -> str:
    """Only a certainty reads as 1."""
    return figure(value, max(digits, digits_to_tell_apart(value, [1.0])))


def percent(share: float) -> str:
    """Format `share`, a fraction of 1, to one decimal. Only 0 reads as 0%, and only 1 as 100%.

    >>> [percent(share) for share in (0, 1e-9, 0.00042, 0.4444, 0.9996, 1 - 1e-9, 1)]
    ['0%', '<0.0001%', '0.04%', '44.4%', '99.96%', '>99.9999%', '100%']
    """
    for decimals in range(1, _MAX_PERCENT_DECIMALS + 1):
        percentage = round(100 * float(share), decimals)
        if not 0 < share < 1 or 0 < percentage < 100:
            return f"{figure(percentage, decimals + 2)}%"
    resolution = 10.0**-_MAX_PERCENT_DECIMALS
    return f"<{resolution:g}%" if share < 0.5 else f">{100 - resolution:g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
