lesson: kernel
cards:
  - id: viable-state
    front: |
      When is a state *viable*?
    back: |
      When some way of acting from it avoids failure for ever.

  - id: doomed-state
    front: |
      What is a *doomed* state?
    back: |
      One that has not failed yet, but from which every way of acting fails.

  - id: kernel-as-largest-set
    front: |
      The kernel $X_V$ is the largest set of non-failure states with which property?
    back: |
      Each of its states has an action that stays in the set.

  - id: unviable-set
    front: |
      Which states make up $X_U$?
    back: |
      The doomed states **and** the failure states: everything outside the kernel.

  - id: kernel-round
    front: |
      In the search for the kernel, which states does one round remove?
    back: |
      The candidates that have no action leading to a candidate.

  - id: no-way-back
    front: |
      Why can no action lead from $X_U$ into the kernel?
    back: |
      Its starting state could then avoid failure for ever, so it would be viable.

  - id: longest-fall
    front: |
      What does $T_f$ measure?
    back: |
      The longest that any doomed state can put failure off.

  - id: kernel-and-rewards
    front: |
      You change the rewards and the discount. What happens to the kernel?
    back: |
      Nothing. It depends only on the dynamics and the failure set.
