lesson: measure
cards:
  - id: viable-action
    front: |
      When is an action *viable*?
    back: |
      When it leads to a viable state. Not failing at once is not enough.

  - id: safety-measure
    front: |
      What does the safety measure $\Lambda(x)$ count?
    back: |
      The viable actions at $x$.

  - id: measure-zero
    front: |
      Where is $\Lambda(x) = 0$?
    back: |
      Exactly outside the kernel.

  - id: measure-of-a-pair
    front: |
      What is $\Lambda_Q(x,a)$?
    back: |
      $\Lambda(f(x,a))$, the measure of the state that the action leads to.

  - id: measure-and-glitch
    front: |
      One of $m$ actions is taken at random at $x$. How likely is the agent to stay viable?
    back: |
      $\Lambda(x)/m$.

  - id: keeping-a-margin
    front: |
      From which states can a margin $\Lambda > \lambda$ be kept for ever?
    back: |
      From the kernel of $\{\Lambda > \lambda\}$, which can be smaller than that set.

  - id: failures-inform
    front: |
      When $\Lambda_Q$ is learned from samples, which samples bring news that is not copied from another estimate?
    back: |
      The failures. Each shows that its pair has $\Lambda_Q = 0$.
