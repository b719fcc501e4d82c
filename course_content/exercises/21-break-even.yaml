id: break-even
title: Find the true threshold
level: medium
lesson: penalty
explorer_shows: all
variables:
  gamma: between(0.7, 0.92, 0.02)
  c: between(1, 3, 0.25)
  reward: between(0.25, 2, 0.25)
  n: between(4, 7)
  case: |
    solve(["S" + "." * (n - 1) + "G", "X" * (n + 1)], discount=gamma, living_cost=c, goal_reward=reward)
  costs: c * (1 - gamma ** n) / (1 - gamma)
  pay: reward * gamma ** n / (1 - gamma)
  walk: case.constrained_value(case.start)
require:
  - case.p_min > 1
question: |
  A ledge runs along a drop. Every step that starts off the goal costs $c = << c >>$. Every step that starts on G pays
  $R_g = << reward >>$, and the agent may stay there. The discount is $\gamma = << gamma >>$, and there is no slip.
board:
  case: case
parts:
  - type: number
    ask: What is the constrained value $V$ at S?
    answer: walk
    mistakes:
      - name: goal-paid-once
        answer: -costs + reward * gamma ** n
        feedback: You paid the goal reward once. The agent stays on G, and is paid at every step from then on.
        credit: 0.25
      - name: goal-paid-on-arrival
        answer: -c * (1 - gamma ** (n - 1)) / (1 - gamma) + pay / gamma
        feedback: A step is paid for the cell where it starts. The step that arrives at G still costs $c$.
        credit: 0.5
  - type: number
    ask: What is $p_{\min}$?
    answer: case.p_min
    mistakes:
      - name: penalty-not-discounted
        answer: -walk - c
        feedback: The failure state is reached one step later, so its $-p$ is multiplied by $\gamma$.
        credit: 0.5
      - name: living-cost-left-out
        answer: -walk / gamma
        feedback: The step over the edge starts on the ledge, so it costs $c$ like any other.
        credit: 0.5
hints:
  - S is << n >> steps from G. The agent pays $c$ at the times $0$ to $<< n - 1 >>$, and earns $R_g$ from then on.
  - A fall is worth the same from every ledge cell but G. So it is most tempting where $V$ is lowest, at S.
  - Stepping off is worth $-c - \gamma p$. Set that equal to $V$ at S.
solution: |
  The walk takes << n >> steps, and then the agent stays:

  $$
  \begin{aligned}
  V(\mathrm S) &= -<< c >> \cdot \frac{1 - << gamma >>^{<< n >>}}{1 - << gamma >>}
    + << reward >> \cdot \frac{<< gamma >>^{<< n >>}}{1 - << gamma >>} \\
  &= << -costs >> + << pay >> = << walk >>.
  \end{aligned}
  $$

  S has the lowest value on the ledge, so it is the last cell to be tempted. The fall ties with the walk when
  $-c - \gamma p = V(\mathrm S)$:

  $$
  p_{\min} = \frac{<< -walk >> - << c >>}{<< gamma >>} = << case.p_min >>.
  $$

  At that penalty S is still flagged, because a tie counts. Every larger one is safe.
explorer: case.at(penalty=case.p_min)
