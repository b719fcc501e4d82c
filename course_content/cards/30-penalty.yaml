lesson: penalty
cards:
  - id: constrained-value
    front: |
      What is the constrained value $V(x)$?
    back: |
      The best return from $x$ among the plans that never fail.

  - id: step-into-failure
    front: |
      With living cost $c$, what is an action worth that fails at once?
    back: |
      $-c - \gamma p$. The step is paid now, and the penalty arrives one step later.

  - id: why-fall
    front: |
      Why can an optimal agent prefer to fail, even with a penalty?
    back: |
      Failing ends the episode, and with it every future cost.

  - id: flagged-state
    front: |
      When is a viable state *flagged*?
    back: |
      When any of its best actions leaves the kernel. A tie counts.

  - id: discounted-risk
    front: |
      What is the discounted risk $\rho$ of a plan that fails after $t$ steps?
    back: |
      $\gamma^t$.

  - id: plan-is-a-line
    front: |
      How does one fixed plan's value depend on the penalty $p$?
    back: |
      As a straight line, $G - p\rho$.

  - id: p-min-itself
    front: |
      Without slip, $p_{\min}$ is above 0. Is $p = p_{\min}$ safe?
    back: |
      No. A fall ties for best there, so you need $p > p_{\min}$.

  - id: penalised-above-constrained
    front: |
      Without slip, why is $V_p \ge V$ on the kernel?
    back: |
      The best safe plan is still allowed, and it pays no penalty.

  - id: penalty-as-multiplier
    front: |
      The penalty is the Lagrange multiplier of which constraint?
    back: |
      $\rho \le 0$: no risk of failing.
