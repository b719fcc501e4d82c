terms:
  - id: failure-set
    term: Failure set
    lesson: kernel
    meaning: |
      The states that must never be visited, $X_F$. Reaching one ends the episode.

  - id: slope
    term: Slope
    lesson: kernel
    meaning: |
      A cell with no “up”. After any action that starts there, the agent also slides one row down, unless it has
      failed already or a wall or the map's edge is below.

  - id: viable
    term: Viable state
    lesson: kernel
    meaning: |
      A state from which some way of acting avoids failure for ever.

  - id: doomed
    term: Doomed state
    lesson: kernel
    meaning: |
      A state that has not failed yet, but from which every way of acting fails. With the failure states, these
      make up $X_U$.

  - id: kernel
    term: Kernel
    lesson: kernel
    meaning: |
      The viability kernel $X_V$ is the set of all viable states. It depends on the dynamics and the failure set,
      and on no reward.

  - id: time-to-failure
    term: Time to failure
    lesson: kernel
    meaning: |
      $t_f(x)$ is the most steps that a doomed state can take to reach failure. $T_f$ is the largest $t_f$ of all.

  - id: viable-action
    term: Viable action
    lesson: measure
    meaning: |
      An action that leads to a viable state. These state-action pairs form $Q_V$, and all others $Q_U$.

  - id: safety-measure
    term: Safety measure
    lesson: measure
    meaning: |
      $\Lambda(x)$, the number of viable actions at $x$. It is 0 outside the kernel.

  - id: margin
    term: Margin
    lesson: measure
    meaning: |
      The demand that $\Lambda > \lambda$ at all times. It can be kept only inside the kernel of the states that
      meet it.

  - id: living-cost
    term: Living cost
    lesson: penalty
    meaning: |
      $c$, the price of each step that starts anywhere but on a goal or a dock.

  - id: goal-reward
    term: Goal reward
    lesson: penalty
    meaning: |
      $R_g$, the pay for each step that starts on a goal G or a dock D.

  - id: dock
    term: Dock
    lesson: penalty
    meaning: |
      A cell D that pays the goal reward, and where every action stays put. Not even a slip leaves it.

  - id: discount
    term: Discount
    lesson: penalty
    meaning: |
      $\gamma$, the worth of a reward that comes one step later. The agent looks about $1/(1-\gamma)$ steps ahead.

  - id: return
    term: Return
    lesson: primer
    meaning: |
      $G$, the discounted sum of a plan's rewards, without the penalty.

  - id: constrained-value
    term: Constrained value
    lesson: penalty
    meaning: |
      $V(x)$, the best return from a viable state among the plans that never fail. No penalty enters it.

  - id: penalised-value
    term: Penalised value
    lesson: penalty
    meaning: |
      $V_p(x)$, the best of $G - p\rho$ over all plans. A failure state has $V_p = -p$.

  - id: discounted-risk
    term: Discounted risk
    lesson: penalty
    meaning: |
      $\rho = \gamma^t$ for a plan that fails after $t$ steps, and 0 for one that never does. With slip, it is the
      mean of that. It is at most the probability of failing.

  - id: flagged
    term: Flagged state
    lesson: penalty
    meaning: |
      A viable state at which a best action, carried out as intended, leaves the kernel. A tie for best counts.

  - id: safe-penalty
    term: Safe penalty
    lesson: penalty
    meaning: |
      A penalty at which no state is flagged.

  - id: p-min
    term: True threshold, $p_{\min}$
    lesson: penalty
    meaning: |
      The infimum of the safe penalties. If it is above 0, it is itself unsafe, since a fall ties for best there.

  - id: zb
    term: Zeroth-order condition, (Zb)
    lesson: threshold
    meaning: |
      The best that can follow from leaving the kernel is worse than the worst that can follow from staying:
      $R_{Q_U} + \gamma \sup_{X_U} V_p < R_{Q_V} + \gamma \inf_{X_V} V$. Without slip, it implies safety.

  - id: p-z
    term: Condition's threshold, $p_Z$
    lesson: threshold
    meaning: |
      The infimum of the penalties $p \ge 0$ at which (Zb) holds.

  - id: p-star
    term: Theorem's threshold, $p^\star$
    lesson: threshold
    meaning: |
      The penalty above which the bound of Lemma 2 forces (Zb). It needs no penalised values, and grows as
      $\gamma^{-T_f}$.

  - id: slip
    term: Slip
    lesson: slip
    meaning: |
      $\varepsilon$, the probability that the action is replaced by one drawn evenly from all those on offer, the
      intended one included.

  - id: shield
    term: Shield
    lesson: decision
    meaning: |
      A guard between the agent and the world that lets through only the actions that it can vouch for, from a model or from data. It
      protects the agent while it learns.

  - id: supremum
    term: Supremum
    lesson: primer
    meaning: |
      The least number that none of the given numbers exceeds. For finitely many, it is the largest.

  - id: infimum
    term: Infimum
    lesson: primer
    meaning: |
      The greatest number that none of the given numbers is below. It need not be one of them: the infimum of all
      $p > 3$ is 3.
