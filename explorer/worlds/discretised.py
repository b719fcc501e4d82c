"""A continuous system as a finite model: each step is rounded to the nearest node of a grid."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.errors import InputError, quoted
from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.worlds.world import TabularWorld

MOST_TRANSITIONS = 50_000_000
Reward = Callable[[Floats, Any], ArrayLike]
_ON_ARRAYS = (
    " It is given all the states at once, so use numpy: np.sin for math.sin, np.where for if, | for or."
)


@dataclass(frozen=True, eq=False, repr=False)
class DiscretisedWorld(TabularWorld):
    grids: tuple[Floats, ...]

    @kept
    def nodes(self) -> Floats:
        """The coordinates of each state, by axis."""
        return _nodes(self.grids)

    def nearest(self, *point: float) -> int:
        """The state whose node is nearest to a point."""
        return int(_nearest(self.grids, _point("The point", point, self.grids))[0])

    def rewarded(self, reward: Reward) -> Self:
        """The same dynamics, with another reward."""
        rewards = _rewards(reward, self.nodes, self.actions, len(self.model.failure))
        rewards[self.model.failure] = 0.0
        return replace(self, model=replace(self.model, rewards=frozen(rewards)))


def discretise(
    step: Callable[..., Any],
    grids: Iterable[ArrayLike],
    inputs: Iterable[Any],
    *,
    failure: Callable[[Floats], ArrayLike],
    reward: Reward | None = None,
    disturbances: Iterable[Any] | None = None,
    start: Sequence[float] | None = None,
) -> DiscretisedWorld:
    """A world from `step(state, input)`, which gives the next state, and one rising grid for each axis.

    Each function is given all the nodes at once, as an array with a row for each axis. A step fails if
    `failure` holds where it ends, or at the nearest node. With `disturbances`, `step` takes one as a third
    argument: each is equally likely, and the kernel must withstand them all.
    """
    axes = tuple(_axis(number, grid) for number, grid in enumerate(_listed("grids", grids)))
    actions = _listed("inputs", inputs)
    chances = [()] if disturbances is None else [(one,) for one in _listed("disturbances", disturbances)]
    shape = tuple(map(len, axes))
    if (size := math.prod(shape) * len(actions) * len(chances)) > MOST_TRANSITIONS:
        raise InputError(f"That makes {size:,} transitions, and the limit is {MOST_TRANSITIONS:,}.")
    middle = [(axis[0] + axis[-1]) / 2 for axis in axes]
    origin, nodes = _point("start", middle if start is None else start, axes), _nodes(axes)
    if not all(axis[0] <= place <= axis[-1] for axis, (place,) in zip(axes, origin, strict=True)):
        raise InputError(f"start {quoted(start)} is off the grid.")
    count = nodes.shape[1]
    fails = _failed(failure, nodes)
    live = frozen(np.ascontiguousarray(nodes[:, ~fails]))

    # A step that fails between the nodes, or off the grid, ends in one more failure state after them.
    successors = np.full((len(actions), len(chances), count + 1), count, dtype=np.int32)
    for a, action in enumerate(actions):
        for i, chance in enumerate(chances):
            ends = _ends(step, live, action, chance)
            targets = _nearest(axes, ends)
            has_failed = _failed(failure, ends)
            if (is_lost := np.isnan(ends).any(axis=0) & ~has_failed).any():
                where = tuple(live[:, is_lost.argmax()].tolist())
                raise InputError(f"step gave NaN from the state {where} with the input {quoted(action)}.")
            successors[a, i, :count][~fails] = np.where(has_failed & ~fails[targets], count, targets)
    states = count + bool((successors[:, :, :count][:, :, ~fails] == count).any())

    model = FiniteMDP.build(
        successors[:, :, :states].transpose(2, 0, 1),
        _rewards(reward, nodes, actions, states) if reward is not None else 0.0,
        np.append(fails, True)[:states],
        probabilities=1 / len(chances),
    )
    first = int(_nearest(axes, origin)[0])
    return DiscretisedWorld(model, shape, first, actions, (), "discretised world", axes)


def _listed(name: str, given: Any) -> tuple[Any, ...]:
    if isinstance(given, Mapping | str) or not np.iterable(given) or not (items := tuple(given)):
        raise InputError(f"{name} must be a list of one or more, not {quoted(given)}.")
    return tuple(item.item() if isinstance(item, np.generic) else item for item in items)


def _axis(number: int, grid: Any) -> Floats:
    axis = np.asarray(grid)
    if axis.ndim != 1 or len(axis) < 2 or axis.dtype.kind not in "iuf" or not np.isfinite(axis).all():
        raise InputError(f"Grid {number} must be two or more numbers. For one axis, write grids=[nodes].")
    if not (axis[1:] > axis[:-1]).all():
        raise InputError(f"The nodes of grid {number} must rise.")
    return frozen(axis.astype(float))


def _nodes(axes: tuple[Floats, ...]) -> Floats:
    return frozen(np.array([axis.ravel() for axis in np.meshgrid(*axes, indexing="ij")]))


def _point(name: str, point: Sequence[float], axes: tuple[Floats, ...]) -> Floats:
    if np.size(point) != len(axes) or not np.isfinite(point).all():
        raise InputError(f"{name} must have a finite number for each of the {len(axes)} grids.")
    return np.array(point, dtype=float).reshape(-1, 1)


def _nearest(axes: tuple[Floats, ...], points: Floats) -> Ints:
    """A point off the grid goes to its edge, and one half way between two nodes to the lower."""
    states = np.zeros(points.shape[1], dtype=np.int32)
    for axis, coordinates in zip(axes, points, strict=True):
        states *= len(axis)
        states += np.searchsorted((axis[:-1] + axis[1:]) / 2, coordinates)
    return states


def _ends(step: Callable[..., Any], live: Floats, action: Any, chance: tuple[Any, ...]) -> Floats:
    def as_rows(states: Floats, *more: Any) -> Any:
        rows = step(states.copy(), *more)
        is_bare = len(live) == 1 and isinstance(rows, np.ndarray) and rows.ndim == 1
        rows = list(rows) if np.iterable(rows) and not is_bare else [rows]
        if len(rows) != len(live):
            raise InputError(f"step must return {len(live)} coordinates, one for each grid, not {len(rows)}.")
        return [np.broadcast_to(row, states.shape[1]) for row in rows]

    return _called("step", as_rows, live, action, *chance).astype(float, copy=False)


def _rewards(reward: Reward, nodes: Floats, actions: tuple[Any, ...], states: int) -> Floats:
    rewards = np.zeros((states, len(actions)))
    for a, action in enumerate(actions):
        rewards[: nodes.shape[1], a] = _called("reward", reward, nodes, action)
    return rewards


def _failed(failure: Callable[[Floats], ArrayLike], states: Floats) -> Mask:
    if (failed := _called("failure", failure, states)).dtype != np.bool_:
        raise InputError("failure must return true or false for each state, such as state[0] >= 10.")
    return failed


def _called(name: str, function: Callable[..., Any], states: Floats, *more: Any) -> NDArray[Any]:
    """Its answer for all the states. A few are also asked alone, to catch a sum or a norm over them all."""

    def answer(some: Floats) -> NDArray[Any]:
        try:
            result = np.asarray(function(some, *more))
            if result.dtype.kind not in "biuf":
                raise InputError(f"{name} must return numbers, not {quoted(result.tolist())}.")
            if name == "step":
                return result
            # With one axis, the state itself is often used as its one row.
            return np.broadcast_to(result[0] if result.shape == (1, some.shape[1]) else result, some.shape[1])
        except InputError:
            raise
        except (TypeError, ValueError, IndexError) as error:
            advice = _ON_ARRAYS if re.search("ambiguous|scalar|shape", str(error)) else ""
            raise InputError(
                f"{name} could not be used: {str(error).partition('. ')[0].rstrip('.')}.{advice}"
            ) from error

    together = answer(states)
    for x in {0, states.shape[1] // 2, states.shape[1] - 1} if states.size else ():
        alone, among = answer(states[:, x : x + 1]).astype(float), together[..., x : x + 1].astype(float)
        if not np.allclose(
            alone, among, rtol=1e-3, atol=1e-3 * np.abs(np.nan_to_num(among)).max(), equal_nan=True
        ):
            raise InputError(
                f"{name} treats a state differently alone than among the others. It must not be random, "
                "and a sum, a norm or an any() over the axes needs axis=0."
            )
    return together
