lesson: reading-the-kernel
cards:
  - id: separation
    front: What holds at every penalty above $p_{\text{separation}}$?
    back: Every value outside the kernel is below every value inside, so a threshold on $V_p$ gives the kernel.

  - id: safe-but-not-separated
    front: How can a penalty be safe, yet too small to read the kernel off $V_p$?
    back: Safety compares only the moves from one state. A threshold compares states that are far apart.

  - id: per-step-penalty
    front: A penalty $q$ is charged at every step after failure. Which single penalty is that?
    back: $q/(1-\gamma)$.

  - id: reward-that-needs-nothing
    front: Name a kind of reward for which any positive penalty is enough.
    back: One that is never negative, and pays nothing for a step that ends outside the kernel.

  - id: thresholds-move-with-the-grid
    front: Why can a finer grid raise the satellite's thresholds several times over?
    back: It can hold a longer fall, and each extra step discounts the penalty by $\gamma$ again.
