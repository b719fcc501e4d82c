lesson: decision
cards:
  - id: compare-with-the-trip
    front: |
      With a cost for each step, what must the penalty outweigh?
    back: |
      The cost of all the steps that a fall would spare the agent, and not of one step.

  - id: cautious-inf-v
    front: |
      You can only estimate $\inf V$. Which way should you err, for $p^\star$ to stay valid?
    back: |
      Too low. A lower $\inf V$ raises $p^\star$.

  - id: scaling-rewards
    front: |
      Every reward is multiplied by $k > 0$. What happens to the thresholds?
    back: |
      They are multiplied by $k$.

  - id: shifting-rewards
    front: |
      Adding $b$ to the reward of every step acts like how much extra penalty?
    back: |
      $b/(1-\gamma)$, the stream that a fall now forfeits.

  - id: meeting-a-budget
    front: |
      The requirement is a rate of falls under noise. What must you do, beyond computing $p^\star$?
    back: |
      Solve the noisy model at your penalty, and compute that rate.

  - id: safe-while-learning
    front: |
      What does Theorem 2 promise about failures during training?
    back: |
      Nothing. It describes the optimal policy only.
