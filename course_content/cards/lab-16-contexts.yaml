lesson: which-world-today
cards:
  - id: mmd-test
    front: How does a maximum mean discrepancy test tell that a context is new?
    back: The new trajectories differ from those of every known context, by more than shuffling them explains.
  - id: not-rejected
    front: A test does not reject a context. Is it the true one?
    back: Not necessarily. A context that is close passes too, unless there are enough trajectories.
  - id: when-to-skip
    front: When may a classifier replace the identification experiment?
    back: When a context’s probability, less its margin of confidence, is high enough.
  - id: wrong-safe-set
    front: Why does a safe set belong to its context?
    back: Other dynamics have another kernel. A thrust that holds an empty ship lets a loaded one sink.
