id: price-a-fall
title: Put a price on a fall
level: easy
lesson: penalty
explorer_shows: all
variables:
  gamma: between(0.7, 0.9, 0.05)
  c: between(0.5, 3, 0.25)
  p: between(10, 60, 2)
  t: between(2, 4)
  case: |
    solve(["S..G"] + ["#~##"] * t + ["XXXX"], discount=gamma, living_cost=c, penalty=p)
  A: (1, 1)
  costs: c * (1 - gamma ** t) / (1 - gamma)
require:
  - p > 1.2 * c / (1 - gamma)
question: |
  The agent at A is doomed. The penalty is so high that its best plan is to put failure off: it chooses “stay” each time,
  slides one row, and is on a failure cell after << t >> steps.

  Each step costs $c = << c >>$, the discount is $\gamma = << gamma >>$, and a failure state is worth $-p$, with
  $p = << p >>$.
board:
  case: case
  show: [kernel]
  labels:
    A: A
parts:
  - type: number
    ask: What is the penalised value $V_p$ of A?
    answer: case.value(A)
    mistakes:
      - name: penalty-not-discounted
        answer: -costs - p
        feedback: You charged the full penalty. It arrives later, so it is discounted like any other reward.
      - name: penalty-a-step-early
        answer: -costs - gamma ** (t - 1) * p
        feedback: The penalty belongs to the failure state, which is reached one step *after* the last living cost is paid.
        credit: 0.5
      - name: living-cost-left-out
        answer: -gamma ** t * p
        feedback: That is the penalty's share alone. The steps on the way down cost something too.
        credit: 0.25
hints:
  - The value is $G - p\rho$. Find the return $G$ and the discounted risk $\rho$ separately.
  - The agent pays $c$ at the times $0$ to $<< t - 1 >>$, and meets the penalty at time $<< t >>$.
solution: |
  The agent pays the living cost for << t >> steps, and the penalty at time << t >>:

  $$
  \begin{aligned}
  G &= -<< c >> \cdot \frac{1 - << gamma >>^{<< t >>}}{1 - << gamma >>} = << -costs >>, \\
  \rho &= << gamma >>^{<< t >>} = << gamma ** t >>.
  \end{aligned}
  $$

  So $V_p = G - p\rho = << -costs >> - << p * gamma ** t >> = << case.value(A) >>$. Of a penalty of << p >>, the agent at
  A feels only << p * gamma ** t >>.
explorer: case
