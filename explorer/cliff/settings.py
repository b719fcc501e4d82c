"""The five settings. Their sliders, URL keys, command-line options and checks all come from here."""

import numbers
from functools import lru_cache
from typing import Any

import param

from explorer.errors import InputError, quoted
from explorer.figures import figure
from explorer.typed_numbers import read_number

_LARGEST_REWARD = 1e6


class Settings(param.Parameterized):
    """`bounds` is what the solver takes; `softbounds` and `step` are what the slider offers."""

    penalty = param.Number(
        1.0, bounds=(0, 1e12), softbounds=(0.01, 1000), doc="The price of failing, paid once."
    )
    discount = param.Number(
        0.9,
        bounds=(0.001, 0.999),
        softbounds=(0.5, 0.99),
        step=0.01,
        doc="What a reward is worth if it comes one step later.",
    )
    slip = param.Number(
        0.0,
        bounds=(0, 1),
        softbounds=(0, 0.5),
        step=0.01,
        doc="The chance that a random action replaces the intended one.",
    )
    living_cost = param.Number(
        1.0,
        bounds=(-_LARGEST_REWARD, _LARGEST_REWARD),
        softbounds=(0, 3),
        step=0.05,
        doc="The price of each step away from a goal.",
    )
    goal_reward = param.Number(
        1.0,
        bounds=(-_LARGEST_REWARD, _LARGEST_REWARD),
        softbounds=(0, 5),
        step=0.05,
        doc="The reward for each step on a goal or a dock.",
    )


DECLARED: dict[str, Any] = {name: Settings.param[name] for name in Settings.param if name != "name"}
DEFAULTS: dict[str, float] = {name: setting.default for name, setting in DECLARED.items()}


def checked(name: str, value: object) -> float:
    """The value as a float, or an error that says what the setting takes."""
    if name not in DECLARED:
        raise InputError(f"There is no setting {name!r}. The settings are {', '.join(DECLARED)}.")
    return within_bounds(DECLARED[name], value)


def completed(settings: dict[str, float]) -> dict[str, float]:
    """All five settings, checked, with defaults for those left out."""
    return DEFAULTS | {name: checked(name, value) for name, value in settings.items()}


@lru_cache(maxsize=1024)
def read_setting(name: str, text: str) -> float:
    return read_within_bounds(DECLARED[name], text)


def within_bounds(setting: Any, value: object) -> float:
    if not isinstance(value, float | int | numbers.Real) or value != value:
        raise InputError(f"{setting.label} must be a number, not {quoted(value)}.")
    low, high = setting.bounds
    if not low <= value <= high:
        raise InputError(f"{setting.label} must be {allowed_range(setting)}, not {quoted(value)}.")
    return float(value) + 0.0


def read_within_bounds(setting: Any, text: str) -> float:
    try:
        value = read_number(text)
    except InputError as error:
        raise InputError(f"{setting.label} must be a number, not {quoted(text)}. {error}") from None
    return within_bounds(setting, value)


def allowed_range(setting: Any) -> str:
    low, high = (figure(bound, 6).replace("−", "-") for bound in setting.bounds)
    return f"from {low} to {high}"
