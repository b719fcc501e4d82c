"""Gymnasium's tabular environments as worlds. Gymnasium itself is optional."""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from explorer.errors import InputError, quoted
from explorer.worlds.grid import Tile
from explorer.worlds.transition_table import Outcome, TransitionTable, build_model, read_table
from explorer.worlds.world import TabularWorld

PREFIX = "gym:"
_FALL_REWARD, _STEP_REWARD = -100, -1
_LAKE_TILES = str.maketrans({"F": Tile.FLOOR, "H": Tile.FAILURE, "G": Tile.DOCK})
_BEFORE_OPTION = re.compile(r",(?=\s*\w+\s*=)")
_KEYWORDS = {"true": True, "false": False, "none": None, "null": None}
_TOY_TEXT_CLASSES = {"CliffWalkingEnv", "FrozenLakeEnv", "TaxiEnv"}
_NEUTRAL_WRAPPERS = {
    "HumanRendering",
    "ObservationWrapper",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
    "RecordVideo",
    "RenderCollection",
    "TimeLimit",
    "Wrapper",
}
"""The classes whose `step` changes no action, transition or reward."""


def from_gymnasium(environment: Any, *, failure: Iterable[int] = (), **options: Any) -> TabularWorld:
    """A world from an environment that has the transition table `P`, or from its id and `options`.

    States and actions keep their numbers. FrozenLake's holes and CliffWalking's cliff are failure states;
    `failure` lists any others. An episode that ends otherwise rests for ever, with no reward.
    Raises InputError if `P` is missing or invalid, or is known not to describe the environment's `step`.
    """
    if isinstance(environment, str):
        environment = _made(environment.removeprefix(PREFIX), options)
    elif options:
        raise InputError(f"{next(iter(options))} can be given only with an environment's id.")
    owner = _find_table_owner(environment)
    is_wrapper = getattr(owner, "unwrapped", owner) is not owner
    name = getattr(None if is_wrapper else getattr(owner, "spec", None), "id", type(owner).__name__)
    if not hasattr(owner, "P"):
        raise InputError(
            f"{name} is not tabular: it needs P[state][action], a list of (probability, next state, reward, "
            "terminated). For a continuous system, use explorer.discretise."
        )
    if getattr(owner, "fickle_passenger", False):
        raise InputError(f"fickle_passenger must be false: the table P of {name} leaves that option out.")
    table = read_table(owner.P)
    kinds = {kind.__name__ for kind in type(owner).__mro__}
    if kinds & _TOY_TEXT_CLASSES and _find_step_owner(owner) not in _TOY_TEXT_CLASSES:
        raise InputError(
            f"{type(owner).__name__} overrides step, so its table P may not describe it. "
            "To solve that table all the same, pass types.SimpleNamespace(P=environment.unwrapped.P)."
        )
    rows: tuple[str, ...] = ()
    actions: tuple[Any, ...] = ()
    if "FrozenLakeEnv" in kinds and _ends_in_every_hole(table, owner.desc):
        rows, actions = _read_lake_rows(owner.desc), ("left", "down", "right", "up")
    elif "CliffWalkingEnv" in kinds:
        height, width = owner.shape
        rows = (Tile.FLOOR * width,) * (height - 1) + (Tile.START + Tile.FAILURE * (width - 2) + Tile.DOCK,)
        actions, table = ("up", "right", "down", "left"), _ending_at_the_cliff(table, width)
    named = _states(failure, len(table))
    tiles = "".join(Tile.FAILURE if x in named else tile for x, tile in enumerate("".join(rows)))
    model = build_model(table, named | {x for x, tile in enumerate(tiles) if tile == Tile.FAILURE})
    layout = (len(rows), len(rows[0])) if rows else (len(table),)
    rows = tuple(tiles[row * layout[-1] : (row + 1) * layout[-1]] for row in range(len(rows)))
    actions = actions or tuple(range(model.rewards.shape[1]))
    return TabularWorld(model, layout, _find_start(owner, len(table)), actions, rows, name)


def _find_table_owner(environment: Any) -> Any:
    """The outermost layer that has its own `P`, or else the unwrapped environment."""
    while not hasattr(environment, "P") and getattr(environment, "unwrapped", environment) is not environment:
        if _find_step_owner(environment) not in (None, *_NEUTRAL_WRAPPERS):
            raise InputError(
                f"The wrapper {type(environment).__name__} may change actions or rewards, and has no P. "
                "Give it one, or pass environment.unwrapped to solve the environment without it."
            )
        environment = getattr(environment, "env", environment.unwrapped)
    return environment


def _find_step_owner(environment: Any) -> str | None:
    """The name of the class that defines the `step` of `environment`."""
    return next((kind.__name__ for kind in type(environment).__mro__ if "step" in vars(kind)), None)


def _ends_in_every_hole(table: TransitionTable, description: Any) -> bool:
    """An edited table may let the agent leave a hole, which is then no failure state."""
    is_hole = np.ravel(description) == b"H"
    outcomes = (outcome for row in table for outcomes in row.values() for outcome in outcomes)
    return len(is_hole) == len(table) and all(one.terminated for one in outcomes if is_hole[one.next_state])


def _find_start(owner: Any, state_count: int) -> int:
    """The likeliest first state. A wrapper uses the wrapped distribution if that has as many states."""
    for layer in (owner, getattr(owner, "unwrapped", owner)):
        if np.shape(distribution := getattr(layer, "initial_state_distrib", ())) == (state_count,):
            return int(np.argmax(distribution))
    return 0


def _read_lake_rows(description: Any) -> tuple[str, ...]:
    rows = [b"".join(row).decode() for row in description.tolist()]
    if unknown := set("".join(rows)) - set("SFHG"):
        raise InputError(f"desc has the letter {min(unknown)!r}; FrozenLake knows only S, F, H and G.")
    return tuple(row.translate(_LAKE_TILES) for row in rows)


def _states(given: Any, count: int) -> set[int]:
    """From their numbers, or from a truth value for each."""
    listed = np.ravel(list(given) if np.iterable(given) and not isinstance(given, str) else given)
    if listed.dtype == np.bool_ and len(listed) == count:
        return set(np.flatnonzero(listed).tolist())
    if len(listed) and (listed.dtype.kind not in "iu" or not 0 <= listed.min() <= listed.max() < count):
        raise InputError(f"failure must list states from 0 to {count - 1}, not {quoted(given)}.")
    return set(listed.tolist())


@lru_cache(maxsize=16)
def named_world(name: str) -> TabularWorld:
    """From a name such as gym:FrozenLake-v1,is_slippery=false."""
    identifier, has_options, text = name[len(PREFIX) :].partition(",")
    options: dict[str, Any] = {}
    for option in _BEFORE_OPTION.split(text) if has_options else ():
        key, equals, value = (piece.strip() for piece in option.partition("="))
        if not equals or not key.isidentifier():
            raise InputError(f"Write the option {quoted(key)} as name=value, such as is_slippery=false.")
        if key in options:
            raise InputError(f"The option {quoted(key)} is given twice.")
        options[key] = _parse_option(key, value)
    return replace(from_gymnasium(identifier.strip(), **options), name=PREFIX + name[len(PREFIX) :])


def _parse_option(key: str, text: str) -> Any:
    """A Python literal, a truth value in any letter case, or else a bare word such as 8x8."""
    if text.lower() in _KEYWORDS:
        return _KEYWORDS[text.lower()]
    try:
        return ast.literal_eval(text.replace("−", "-"))
    except SyntaxError, TypeError, ValueError, RecursionError, MemoryError:
        if re.fullmatch(r"[\w.-]+", text):
            return text
    raise InputError(
        f"Cannot read the option {key}={quoted(text)}. Write each as name=value, with the value as in "
        """Python, such as desc=["SF","HG"]. In a shell, put the whole name in single quotes."""
    )


def _made(identifier: str, options: Mapping[str, Any]) -> Any:
    for key, value in options.items():
        if key.startswith("is_") and isinstance(value, str):  # Any text would count as true.
            raise InputError(f"{key} must be true or false, not the text {quoted(value)}.")
    try:
        import gymnasium
    except ImportError:
        raise InputError("A gym: world needs Gymnasium. Install it with: pip install gymnasium") from None
    try:
        return gymnasium.make(identifier, **options)
    except (gymnasium.error.Error, AssertionError, ImportError, LookupError, TypeError, ValueError) as error:
        why = str(error).partition(" was raised from")[0]
        raise InputError(f"Gymnasium cannot make {quoted(identifier)}: {why}") from None


def _ending_at_the_cliff(table: TransitionTable, width: int) -> TransitionTable:
    """CliffWalking charges 100 and goes back to the start. Here the step ends in the cliff.

    Its goal, at which no step ever starts, becomes absorbing.
    """

    def end_fall(state: int, outcome: Outcome) -> Outcome:
        cliff_state = len(table) - width + min(max(state % width, 1), width - 2)
        is_beside_cliff = state >= len(table) - 2 * width
        is_fall = is_beside_cliff and (outcome.reward, outcome.next_state) == (
            _FALL_REWARD,
            len(table) - width,
        )
        return Outcome(outcome.probability, cliff_state, _STEP_REWARD, True) if is_fall else outcome

    goal = len(table) - 1
    return [
        {action: [end_fall(state, outcome) for outcome in outcomes] for action, outcomes in row.items()}
        for state, row in enumerate(table[:goal])
    ] + [{action: [Outcome(1.0, goal, 0.0, True)] for action in table[goal]}]
