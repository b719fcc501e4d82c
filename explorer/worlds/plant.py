"""A system with one continuous state and one action, and the truth about it on a grid."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.kept import kept
from explorer.safety.viability import viability
from explorer.worlds.discretised import discretise


@dataclass(frozen=True, eq=False)
class Plant:
    state_name: str
    action_name: str
    fine: tuple[Floats, Floats]
    """The states and actions on which the truth is worked out. A learner has every second one."""
    step: Callable[[Floats, Floats], tuple[Floats, Mask]]

    @property
    def states(self) -> Floats:
        return self.fine[0][::2]

    @property
    def actions(self) -> Floats:
        return self.fine[1][::2]

    @kept
    def finely_viable(self) -> Mask:
        def lands(state: Floats, action: float) -> Floats:
            ends, failed = self.step(state[0], np.full(state.shape[1], action))
            return np.where(failed, -1.0, ends)

        world = discretise(lands, self.fine[:1], self.fine[1], failure=lambda state: state < 0)
        return world.table(viability(world.model).viable_pairs)

    @property
    def viable(self) -> Mask:
        """Q_V, by the learner's states and actions."""
        return self.finely_viable[::2, ::2]

    @kept
    def measure(self) -> Floats:
        """Λ_Q: the viable share of the actions, at the state that each pair leads to."""
        states, actions = (axis.ravel() for axis in np.meshgrid(self.states, self.actions, indexing="ij"))
        ahead = self.viable.mean(axis=1)[self.nearest(self.step(states, actions)[0])]
        return np.asarray(self.viable * ahead.reshape(self.viable.shape))

    def nearest(self, states: Floats) -> Ints:
        nodes = self.states
        return np.asarray(
            ((states - nodes[0]) / (nodes[1] - nodes[0])).round().clip(0, len(nodes) - 1).astype(np.int32)
        )
