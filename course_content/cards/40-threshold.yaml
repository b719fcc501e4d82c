lesson: threshold
cards:
  - id: zb-in-words
    front: |
      Say the zeroth-order condition in words.
    back: |
      The best that can follow from leaving the kernel is worse than the worst that can follow from staying in it.

  - id: zb-left
    front: |
      What is the left side of (Zb)?
    back: |
      $R_{Q_U} + \gamma \sup_{X_U} V_p$

  - id: zb-right
    front: |
      What is the right side of (Zb)?
    back: |
      $R_{Q_V} + \gamma \inf_{X_V} V$, which does not depend on $p$.

  - id: zb-strict
    front: |
      Why must the inequality in (Zb) be strict?
    back: |
      With equality, an action that leaves the kernel could tie for best.

  - id: zb-fails
    front: |
      (Zb) fails at some penalty. What follows about its safety?
    back: |
      Nothing. The condition is sufficient, and not necessary.

  - id: never-negative
    front: |
      Why are $R_{Q_U}$ and $R_{X_U}$ never negative?
    back: |
      The failure states belong to $X_U$, and their reward is 0.

  - id: lemma-2-penalty
    front: |
      At least how much does the penalty take from the value of any state in $X_U$?
    back: |
      $p\,\gamma^{T_f}$, since failure comes within $T_f$ steps.

  - id: why-exponential
    front: |
      Why does $p^\star$ carry the factor $\gamma^{-T_f}$?
    back: |
      The penalty can arrive $T_f$ steps after the mistake, and the factor undoes that discount.

  - id: order-of-thresholds
    front: |
      Without slip, in what order do the three thresholds lie?
    back: |
      $p_{\min} \le p_Z \le \max(0, p^\star)$

  - id: negative-p-star
    front: |
      Without slip, what does a negative $p^\star$ tell you?
    back: |
      Every penalty $p \ge 0$ is safe, even $p = 0$.

  - id: no-price-for-safety
    front: |
      Without slip, how much performance does a penalty far above $p^\star$ cost the optimal agent?
    back: |
      None. On the kernel, $V_p = V$.
