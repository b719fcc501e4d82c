"""The kinds of setting that a lab can declare. Each reads, checks and writes its own values."""

import os
from collections.abc import Container, Mapping
from dataclasses import FrozenInstanceError
from importlib.util import find_spec
from typing import Any, NamedTuple, Self

import param

from explorer.cliff.settings import DECLARED, allowed_range, read_within_bounds, within_bounds
from explorer.cliff.state import ROW_BREAK, parse_small_map
from explorer.errors import InputError, one_of, quoted
from explorer.mdp.model import FiniteMDP
from explorer.worlds.grid import GridWorld, Tile
from explorer.worlds.gym import PREFIX
from explorer.worlds.text import BUILT_IN, built_in, load_world, parse_map
from explorer.worlds.world import World

REWARDS = ["discount", "living_cost", "goal_reward"]
"""The settings of a world that a view usually folds away."""

_GYM_WORLDS = {
    "gym:FrozenLake-v1": "FrozenLake",
    "gym:FrozenLake-v1,is_slippery=false": "FrozenLake, not slippery",
    "gym:FrozenLake8x8-v1": "FrozenLake 8×8",
    "gym:CliffWalking-v1": "CliffWalking",
    "gym:CliffWalkingSlippery-v1": "CliffWalking, slippery",
}
_MAP_ON_A_LINE = {*Tile, "F", "H", ROW_BREAK}


class Slider(param.Number[float]):
    """`bounds` is what it takes. It offers `softbounds`, by `step`, or on a logarithmic scale without one."""

    __slots__ = ["symbol"]

    def __init__(self, default: float, label: str, symbol: str, doc: str, **limits: Any) -> None:
        self.symbol = symbol
        super().__init__(default, label=label, doc=doc, **({"softbounds": limits["bounds"]} | limits))

    def read(self, value: object, is_local: bool) -> float:
        return read_within_bounds(self, value) if isinstance(value, str) else within_bounds(self, value)

    def write(self, value: float) -> str:
        return repr(value).removesuffix(".0")

    @property
    def takes(self) -> str:
        return f"a number {allowed_range(self)}"


class Whole(Slider):
    __slots__ = ()
    is_whole = True

    def __get__(self, obj: Any, objtype: Any = None) -> int:
        return int(super().__get__(obj, objtype))

    def read(self, value: object, is_local: bool) -> int:
        if (number := super().read(value, is_local)) != int(number):
            raise InputError(f"{self.label} must be a whole number, not {quoted(value)}.")
        return int(number)

    @property
    def takes(self) -> str:
        return f"a whole number {allowed_range(self)}"

    @property
    def ends(self) -> tuple[int, int]:
        bounds: Any = self.bounds
        return bounds[0], bounds[1]


class Count(Whole):
    """A whole number, each of which the slider offers."""

    __slots__ = ()

    def __init__(self, default: int, label: str, symbol: str, doc: str, **limits: Any) -> None:
        super().__init__(default, label, symbol, doc, **({"step": 1} | limits))


class Stepper(Count):
    """A stage of something that can be played. The result says how many there are."""

    __slots__ = ()


class Seed(Count):
    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(0, "Seed", "", "Picks the random numbers.", bounds=(0, 999_999))


class Seeds(Count):
    __slots__ = ()

    def __init__(self, default: int, most: int) -> None:
        super().__init__(default, "Seeds", "", "How many independent runs are made.", bounds=(2, most))


class Choice(param.Parameter[str]):
    __slots__ = ["options"]

    def __init__(self, options: Mapping[str, str], label: str, doc: str, default: str = "") -> None:
        """`options` has the title of each name. The first is the default, unless another is given."""
        self.options = options
        super().__init__(default or next(iter(options)), label=label, doc=doc)

    def read(self, value: object, is_local: bool) -> str:
        text = str(value).replace("×", "x").replace("_", "-")
        return one_of(str(self.label).lower(), text, list(self.options))

    def write(self, value: str) -> str:
        return value

    @property
    def takes(self) -> str:
        return ", ".join(self.options)


class Keys(param.Parameter[str]):
    """What was pressed, one letter for each step of time."""

    __slots__ = ["keys", "most"]

    def __init__(
        self, default: str, label: str, doc: str, keys: Mapping[str, tuple[str, str]], most: int
    ) -> None:
        """`keys` has each letter's title, and its key on a keyboard."""
        self.keys, self.most = keys, most
        super().__init__(default, label=label, doc=doc)

    def read(self, value: object, is_local: bool) -> str:
        text = str(value).strip().lower()
        if len(text) > self.most or set(text) - set(self.keys):
            raise InputError(f"{self.label} must be {self.takes}, not {quoted(value)}.")
        return text

    def write(self, value: str) -> str:
        return value

    @property
    def takes(self) -> str:
        letters = ", ".join(f"{letter} ({title.lower()})" for letter, (title, _) in self.keys.items())
        return f"up to {self.most} of the letters {letters}"


class WorldChoice(param.Parameter[World]):
    __slots__ = ["most_states", "needs_certain_moves"]
    takes = "a built-in name, gym:ID, a map file, or a map with - between its rows"

    def __init__(self, most_states: int = 2500, needs_certain_moves: bool = False) -> None:
        self.most_states, self.needs_certain_moves = most_states, needs_certain_moves
        super().__init__(built_in("cliff"), label="World", doc="Where it takes place.")

    @property
    def options(self) -> dict[str, str]:
        """What a page can name. It never reads a file, or makes another environment."""
        certain = {name for name in _GYM_WORLDS if name.endswith(("=false", "CliffWalking-v1"))}
        usable = (name for name in _GYM_WORLDS if name in certain or not self.needs_certain_moves)
        return BUILT_IN | {name: _GYM_WORLDS[name] for name in usable if find_spec("gymnasium")}

    def read(self, value: object, is_local: bool) -> World:
        world = value if isinstance(value, World) else self._named(value, is_local)
        if len(world.cells) > self.most_states:
            raise InputError(
                f"This lab takes {self.most_states:,} states, and the world has {len(world.cells):,}."
            )
        if self.needs_certain_moves and world.mdp().has_random_moves:
            raise InputError(
                "This lab needs certain moves, and this world’s are random. Try is_slippery=false."
            )
        if world.mdp().failure[world.start_state]:
            raise InputError("The world starts in a failure state. Give it another start.")
        return world

    def _named(self, value: object, is_local: bool) -> World:
        if not isinstance(value, str | os.PathLike):
            raise InputError(f"The world must be {self.takes}, not {quoted(value)}.")
        if isinstance(value, str):
            known = {name.lower(): name for name in [*BUILT_IN, *_GYM_WORLDS]}
            if name := known.get(value.strip().lower()):
                return load_world(name)
            is_a_map = "\n" in value or set(value) <= _MAP_ON_A_LINE
            if is_a_map and not (is_local and os.path.isfile(value)):  # noqa: PTH113
                return (parse_map if is_local else parse_small_map)(value.replace(ROW_BREAK, "\n"))
        if is_local:
            return load_world(value)
        raise InputError(
            f"There is no world {quoted(value)}. Choose from {', '.join(self.options)}, or give a map."
        )

    def write(self, value: World) -> str:
        if isinstance(value, GridWorld):
            return next((name for name in BUILT_IN if built_in(name) == value), ROW_BREAK.join(value.rows))
        name = getattr(value, "name", "")
        return name if name.startswith(PREFIX) else value.title


class Start(param.Parameter[tuple[int, ...]]):
    """A cell of the lab's world: its number, its row and column, or nothing for the world's own start."""

    __slots__ = ()
    takes = "S, a row and a column such as 1,2, or a cell’s number, counted along the rows from 0"

    def __init__(self) -> None:
        super().__init__((), label="Start", doc="Where the agent starts.")

    def read(self, value: object, is_local: bool) -> tuple[int, ...]:
        text = ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
        parts = text.strip("()[] \t").replace(",", " ").replace(";", " ").split()
        if [part.upper() for part in parts] in ([], ["S"]):
            return ()
        if not all(part.isascii() and part.isdigit() and len(part) < 10 for part in parts):
            raise InputError(f"The start must be {self.takes}, not {quoted(value)}.")
        return tuple(map(int, parts))

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or "S"


class SettingError(InputError):
    """A setting does not fit the others."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


Setting = Slider | Choice | Keys | WorldChoice | Start


def from_the_explorer(name: str, default: float | None = None) -> Slider:
    """One of the explorer's five settings."""
    like = DECLARED[name]
    symbol = {"penalty": "p", "discount": "γ", "slip": "ε", "living_cost": "c", "goal_reward": "R_g"}[name]
    limits = {"bounds": like.bounds, "softbounds": like.softbounds, "step": like.step}
    return Slider(like.default if default is None else default, like.label, symbol, like.doc, **limits)


class Settings(param.Parameterized):
    """Immutable, because a result caches what it computes from its settings."""

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)  # type: ignore[no-untyped-call]
        vars(self)["_is_frozen"] = True

    def __setattr__(self, name: str, value: Any) -> None:
        if "_is_frozen" in vars(self) and not name.startswith("_"):
            example = f"{name}={quoted(value)}" if name in self.declared() else "SETTING=VALUE"
            raise FrozenInstanceError(
                f"Cannot set {name}: the settings of a lab’s result are frozen. "
                f"For a result at other settings, call explorer.lab(NAME, {example}) again."
            )
        super().__setattr__(name, value)

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        return {
            name: setting for name, setting in cls.param.objects().items() if isinstance(setting, Setting)
        }

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """From values that have been read."""
        return cls(**{**cls.implied(values), **values})

    @classmethod
    def implied(cls, given: Container[str]) -> dict[str, float]:
        """The defaults that change once these settings are given."""
        return {}

    def written(self) -> dict[str, str]:
        return {name: setting.write(getattr(self, name)) for name, setting in self.declared().items()}

    def unused(self) -> set[str]:
        return set()


class SlipperySettings(Settings):
    """For a lab that has little to show without chance. A world that is named is taken as it is."""

    world = WorldChoice()
    slip = from_the_explorer("slip", 0.1)
    slip.symbol = ""  # In these labs ε is a risk.

    @classmethod
    def implied(cls, given: Container[str]) -> dict[str, float]:
        return {"slip": 0} if "world" in given else {}


class StartSettings(Settings):
    world = WorldChoice()
    start = Start()

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        settings = super().of(values)
        _ = settings.start_state
        return settings

    @property
    def start_state(self) -> int:
        return _state_at(self.start, self.world)


def _state_at(cell: tuple[int, ...], world: World) -> int:
    if not cell:
        return world.start_state
    table = world.states.ravel() if len(cell) == 1 else world.states
    if len(cell) != table.ndim or any(at >= size for at, size in zip(cell, table.shape, strict=True)):
        why = (
            f"the last cell is {','.join(str(size - 1) for size in world.shape)}, "
            f"or number {world.states.size - 1}"
        )
    elif table[cell] < 0:
        why = "it is a wall"
    else:
        return int(table[cell])
    raise SettingError("start", f"The start cannot be {quoted(','.join(map(str, cell)))}: {why}.")


class Rules(NamedTuple):
    world: World
    discount: float
    living_cost: float
    goal_reward: float

    def mdp(self, slip: float = 0.0) -> FiniteMDP:
        return self.world.mdp(slip=slip, living_cost=self.living_cost, goal_reward=self.goal_reward)


class WorldSettings(Settings):
    world = WorldChoice()
    discount = from_the_explorer("discount")
    living_cost = from_the_explorer("living_cost")
    goal_reward = from_the_explorer("goal_reward")

    @property
    def rules(self) -> Rules:
        return Rules(self.world, self.discount, self.living_cost, self.goal_reward)

    def unused(self) -> set[str]:
        has_own_rewards = not isinstance(self.world, GridWorld)
        return {
            name for name in ("living_cost", "goal_reward") if has_own_rewards and getattr(self, name) == 1
        }
