"""Gymnasium's table `P[state][action] = [(probability, next_state, reward, terminated), ...]` as a model."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from explorer.errors import InputError, quoted
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import MOST_OUTCOMES

_SUM_TOLERANCE = 1e-6
"""Wide enough for probabilities that were stored as float32."""


class Outcome(NamedTuple):
    probability: float
    next_state: int
    reward: float
    terminated: bool


type TransitionTable = list[dict[int, list[Outcome]]]
"""By state and available action. Probabilities are positive and sum to 1."""


def read_table(raw_table: Any) -> TransitionTable:
    """Validate `raw_table`, whose levels are mappings or sequences. An InputError names the invalid entry."""
    rows = _read_entries(raw_table, "P")
    if missing := set(range(len(rows) or 1)) - rows.keys():
        raise InputError(f"P[{min(missing)}] is missing; states must be numbered from 0, without gaps.")
    return [
        {
            action: _read_outcomes(outcomes, f"P[{state}][{action}]", len(rows))
            for action, outcomes in _read_entries(rows[state], f"P[{state}]").items()
        }
        for state in range(len(rows))
    ]


def _read_entries(container: Any, location: str) -> dict[int, Any]:
    if not np.iterable(container) or isinstance(container, str | set):
        raise InputError(f"{location} is {quoted(container)}; expected a dict or a list.")
    entries = dict(container if isinstance(container, Mapping) else enumerate(container))
    for key in entries:
        if not isinstance(key, int | np.integer) or key < 0:
            raise InputError(f"{location} has the key {quoted(key)}; expected integers from 0.")
    return {int(key): value for key, value in entries.items()}


def _read_outcomes(raw_outcomes: Any, location: str, state_count: int) -> list[Outcome]:
    try:
        entries = [(float(p), float(y), float(r), terminated) for p, y, r, terminated in raw_outcomes]
    except TypeError, ValueError, OverflowError:
        raise InputError(
            f"{location} is {quoted(raw_outcomes)}; "
            "expected a list of (probability, next state, reward, terminated)."
        ) from None
    entries = [entry for entry in entries if entry[0] != 0]
    for probability, next_state, reward, terminated in entries:
        if not 0 < probability <= 1 + _SUM_TOLERANCE:
            raise InputError(f"{location} has the probability {probability:g}; expected 0 to 1.")
        if not (next_state.is_integer() and 0 <= next_state < state_count):
            raise InputError(
                f"{location} has the next state {next_state:g}; expected 0 to {state_count - 1}."
            )
        if not math.isfinite(reward):
            raise InputError(f"{location} has the reward {reward:g}; expected a finite number.")
        if np.ndim(terminated) or terminated not in (False, True):
            raise InputError(f"{location} has terminated={quoted(terminated)}; expected True or False.")
    total = math.fsum(entry[0] for entry in entries)
    if abs(total - 1) > _SUM_TOLERANCE:
        raise InputError(f"The probabilities of {location} sum to {total:.7g}; expected 1 within 1e-6.")
    return [Outcome(p / total, int(y), r, bool(terminated)) for p, y, r, terminated in entries]


def build_model(table: TransitionTable, failure_states: set[int]) -> FiniteMDP:
    """The model whose values equal those of `table`, in which entering one of `failure_states` fails.

    Termination belongs to an outcome. It leads to the state that it names only if that state is a failure
    state or absorbing without reward, and otherwise to one absorbing state appended after the table's.
    """
    final_states = failure_states | {
        state
        for state, row in enumerate(table)
        if all(one.next_state == state and one.reward == 0 for outcomes in row.values() for one in outcomes)
    }
    pairs = [
        (state, action, outcomes)
        for state, row in enumerate(table)
        for action, outcomes in row.items()
        if state not in failure_states
    ]
    needs_sink = any(
        one.terminated and one.next_state not in final_states for _, _, outcomes in pairs for one in outcomes
    )
    shape = (
        len(table) + needs_sink,
        1 + max((action for row in table for action in row), default=0),
        max((len(outcomes) for _, _, outcomes in pairs), default=1),
    )
    if math.prod(shape) > MOST_OUTCOMES:
        raise InputError(
            f"P has {shape[0]:,} states, {shape[1]:,} actions and up to {shape[2]:,} outcomes for each; "
            f"the limit of their product is {MOST_OUTCOMES:,}."
        )
    successors = np.broadcast_to(np.arange(shape[0])[:, None, None], shape).copy()
    probabilities, rewards, available = np.zeros(shape), np.zeros(shape[:2]), np.zeros(shape[:2], np.bool_)
    probabilities[:, :, 0] = 1.0
    for state, action, outcomes in pairs:
        available[state, action] = True
        for index, (probability, next_state, reward, terminated) in enumerate(outcomes):
            enters_sink = terminated and next_state not in final_states
            successors[state, action, index] = len(table) if enters_sink else next_state
            probabilities[state, action, index] = probability
            rewards[state, action] += probability * reward
    available[~available.any(axis=1)] = True  # The sink, and any state without actions, are absorbing.
    failure = np.isin(range(shape[0]), list(failure_states))
    return FiniteMDP.build(successors, rewards, failure, probabilities=probabilities, available=available)
