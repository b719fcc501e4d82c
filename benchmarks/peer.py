"""The same problems, posed to QuantEcon's DiscreteDP."""

import numpy as np
import scipy.sparse
from quantecon.markov import DiscreteDP

from explorer.mdp.model import FiniteMDP


def transitions(mdp: FiniteMDP) -> tuple[np.ndarray, np.ndarray, scipy.sparse.csr_matrix]:
    """Each pair's state, action and row of probabilities. A failure state has one, which loops."""
    available = mdp.available.copy()
    available[mdp.failure, 0] = True
    state, action = np.nonzero(available)
    pairs = np.arange(len(state))
    chances = np.where(mdp.failure[state, None, None], 1 / mdp.successors.shape[2], mdp.probabilities[state])
    flows = _executed(mdp, state, action)[:, :, None] * chances
    matrix = scipy.sparse.csr_matrix(
        (flows.ravel(), (np.repeat(pairs, flows[0].size), mdp.successors[state].ravel())),
        shape=(len(pairs), len(available)),
    )
    matrix.eliminate_zeros()
    return state, action, matrix


def _executed(mdp: FiniteMDP, state: np.ndarray, action: np.ndarray) -> np.ndarray:
    intended = np.eye(mdp.available.shape[1])[action]
    offered = np.maximum(mdp.available[state], intended)
    return mdp.slip * offered / offered.sum(axis=1, keepdims=True) + (1 - mdp.slip) * intended


class Peer:
    """A failure state loops for ever on one action that pays −p(1 − γ), which makes it worth −p."""

    def __init__(self, mdp: FiniteMDP, discount: float, *, sparse: bool = True) -> None:
        state, action, matrix = transitions(mdp)
        self._fails = mdp.failure[state]
        rewards = (_executed(mdp, state, action) * mdp.rewards[state]).sum(axis=1)
        self.problem = DiscreteDP(rewards, matrix if sparse else matrix.toarray(), discount, state, action)

    def at(self, penalty: float) -> DiscreteDP:
        self.problem.R[self._fails] = -penalty * (1 - self.problem.beta)
        return self.problem
