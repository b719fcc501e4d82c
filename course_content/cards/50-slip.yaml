lesson: slip
cards:
  - id: intended-action
    front: |
      With slip $\varepsilon$ and $m$ actions, how likely is the intended action to run?
    back: |
      $1 - \varepsilon + \varepsilon/m$, since the random draw can pick it too.

  - id: safe-under-slip
    front: |
      With slip, what does a *safe* penalty promise?
    back: |
      Only that the agent never **intends** to leave the kernel.

  - id: cliff-fails-at-last
    front: |
      With any slip, how likely is the best policy on the cliff world to fail in the end?
    back: |
      It is certain. From every cell some run of slips ends in failure, and time is unlimited.

  - id: proof-under-slip
    front: |
      Why does $V_p \ge V$ fail on the cliff once there is slip?
    back: |
      Every plan now has some risk, so none is free of the penalty.

  - id: more-can-be-worse
    front: |
      With slip, how can a larger penalty make the agent *less* safe?
    back: |
      A certain but late failure can have less discounted risk than a possible early one, and a large $p$ favours
      the smaller discounted risk.

  - id: risk-is-not-probability
    front: |
      How does discounted risk differ from the probability of failing?
    back: |
      It weighs a failure at time $t$ by $\gamma^t$, so late failures hardly count.
