id: chain
title: The chain, exactly and by formula
level: practice
lesson: threshold
explorer_shows: all
variables:
  gamma: between(0.7, 0.9, 0.05)
  c: between(1, 3, 0.5)
  n: between(3, 5)
  k: between(3, 4)
  case: |
    solve(["D"] + ["."] * (n - 1) + ["S"] + ["~"] * k + ["X"], discount=gamma, living_cost=c, goal_reward=0)
  walk: case.constrained_value(case.start)
  quick: 1 + ceil(k / 2)
  ties: |
    [(-walk - c * (1 - gamma ** t) / (1 - gamma)) / gamma ** t for t in [1, quick, k + 1]]
require:
  - case.p_min > 0.3
question: |
  The world is one column. Every step costs $c = << c >>$ until the agent is on the dock, which pays 0. The discount is
  $\gamma = << gamma >>$, and there is no slip.

  On a slope, “stay” ends one row down, and “down” ends two rows down, or on the failure cell if that comes first.
board:
  case: case
  show: [kernel]
parts:
  - type: number
    ask: What is $p_{\min}$?
    answer: case.p_min
    mistakes:
      - name: slowest-fall
        answer: ties[2]
        feedback: You let the agent slide slowly. At so low a penalty, it would rather end the living cost soon.
        credit: 0.25
      - name: doomed-taken-as-failed
        answer: ties[0]
        feedback: The step down from S does not fail yet. More steps follow, and each has its cost.
  - type: number
    ask: What is $p^\star$?
    answer: case.p_star
    mistakes:
      - name: delay-forgotten
        answer: c / gamma - walk
        feedback: That is the bracket alone. Multiply it by $\gamma^{-T_f}$.
        credit: 0.25
      - name: quickest-fall
        answer: (c / gamma - walk) / gamma ** (quick - 1)
        feedback: The formula uses the *longest* fall.
        credit: 0.25
hints:
  - Only S can leave the kernel. Its safe plan is the walk up to the dock, which also gives $\inf V$.
  - A plan that fails after $t$ steps is worth $-c\,(1-\gamma^t)/(1-\gamma) - \gamma^t p$.
  - Find the penalty at which the quickest fall ties with the walk, and the same for the slowest. The larger one decides.
solution: |
  The walk takes << n >> steps, and is worth $V(\mathrm S) = << walk >>$. The quickest fall from S takes << quick >> steps, and
  ties with the walk when

  $$
  -<< c >> \cdot \frac{1 - << gamma >>^{<< quick >>}}{1 - << gamma >>} - << gamma >>^{<< quick >>}\,p = << walk >>.
  $$

  That gives $p_{\min} = << case.p_min >>$. A slower fall puts the penalty off, but pays more living costs.
  That is worth it only if $p > c/(1-\gamma) = << c / (1 - gamma) >>$, so here the quick fall is the tempting one.

  For the formula, $T_f = << k >>$, $R_{X_U} = R_{Q_U} = 0$ and $R_{Q_V} = << -c >>$:

  $$
  p^\star = << gamma >>^{-<< k >>}\Bigl[\frac{<< c >>}{<< gamma >>} + << -walk >>\Bigr] = << case.p_star >>.
  $$

  It is << show(case.p_star / case.p_min, 2) >> times the truth, because it imagines a fall that is both as slow as can be
  and free of cost.
explorer: case.at(penalty=case.p_min)
