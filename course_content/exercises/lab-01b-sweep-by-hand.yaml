id: sweep-by-hand
title: Three sweeps by hand
level: practice
lesson: two-iterations
explorer_shows: some
maps:
  ledge: |
    S..G
    XXXX
variables:
  gamma: between(0.6, 0.9, 0.05)
  c: between(1, 3, 0.5)
  R: between(2, 8)
  p: between(4, 12)
  case: solve(ledge, discount=gamma, living_cost=c, goal_reward=R, penalty=p)
  run: lab("viability", world=ledge, discount=gamma, living_cost=c, goal_reward=R, penalty=p, sweep=3)
  third: run.values[0][1]
  share: pick(0.1, 0.05, 0.02, 0.01, 0.001)
  needed: ceil(ln(share) / ln(gamma))
require:
  - abs(third) > 0.2
question: |
  Value iteration starts from 0 on the ledge and $-p$ on the failure cells, and updates all cells at once. Here
  $\gamma = << gamma >>$, $c = << c >>$, $R_g = << R >>$ and $p = << p >>$. A step pays $R_g$ if it starts on G, and otherwise $-c$.
board:
  case: case
  labels:
    A: (0, 1)
parts:
  - type: number
    ask: What is the value of A after three sweeps?
    weight: 2
    answer: third
    mistakes:
      - name: converged-value
        answer: case.value((0, 1))
        feedback: That is the true value. After three sweeps, only three steps have been counted.
      - name: one-sweep-short
        answer: -c - gamma * c
        feedback: That is the value after two sweeps. The third brings the goal's first payment to A.
        credit: 0.25
  - type: number
    ask: How many sweeps guarantee, in any world with this discount, that the largest error is at most << share >> of what it was?
    whole: true
    answer: needed
    mistakes:
      - name: rounded-down
        answer: needed - 1
        feedback: After that many, $\gamma^k$ is still a little too large.
        credit: 0.5
hints:
  - After $k$ sweeps, a value is the best that $k$ steps can bring.
  - Each sweep multiplies the largest error by $\gamma$ at most. Solve $\gamma^k \le << share >>$.
solution: |
  The best three steps from A are two to the goal and one on it, since a fall at this penalty is worse:

  $$
  -<< c >> - << gamma >> \cdot << c >> + << gamma >>^2 \cdot << R >> = << third >>.
  $$

  The error shrinks by $\gamma^k$, and $\ln << share >> / \ln << gamma >> = << ln(share) / ln(gamma) >>$, so << needed >> sweeps
  are enough. [Watch these sweeps](<< run.link >>&view=values).
