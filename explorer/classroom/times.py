"""Dates in a class's time zone."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from explorer.errors import InputError, quoted


@cache
def time_zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def read_zone(text: str) -> str:
    if not (name := time_zones().get(text.strip().replace(" ", "_").lower())):
        raise InputError(
            f"There is no time zone {quoted(text)}. Give a region and a city, as in Europe/Berlin."
        )
    return name


def read_time(what: str, text: str, zone: str) -> datetime:
    """From a form's date and time."""
    try:
        local = datetime.strptime(text[:16], "%Y-%m-%dT%H:%M").replace(tzinfo=ZoneInfo(zone))
    except ValueError:
        raise InputError(f"{what} needs a day and a time.") from None
    if not 2000 <= local.year < 2200:
        raise InputError(f"{what} is in the year {local.year}, which must be a slip.")
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        raise InputError(
            f"{what} is at {local:%H:%M} on a day when the clocks change in {zone}, "
            "so that time comes twice or not at all. Choose another hour."
        )
    return local.astimezone(UTC)


def for_a_form(moment: datetime | None, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}" if moment else ""


def a_week_on(now: datetime, zone: str) -> str:
    return f"{now.astimezone(ZoneInfo(zone)) + timedelta(days=7):%Y-%m-%d}T23:59"


def in_words(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} ({zone.replace('_', ' ')})"
