id: certify-from-bounds
title: Certify a robot from a data sheet
level: medium
lesson: decision
explorer_shows: nothing
variables:
  gamma: between(0.85, 0.96, 0.01)
  c: between(0.5, 4, 0.5)
  n: between(8, 20)
  typical: n - between(3, 6)
  fall: between(3, 7)
  quick: ceil(fall / 2)
  case: |
    solve(["S" + "." * (n - 1) + "D"] + ["~" + "#" * n] * fall + ["X" * (n + 1)], discount=gamma, living_cost=c, goal_reward=0)
  bracket: c / gamma - case.inf_v
question: |
  A delivery robot pays $c = << c >>$ for each step until it is docked, and nothing after that. It discounts by
  $\gamma = << gamma >>$, and its moves are deterministic. You have no model of it, only a data sheet:

  - A safe route to the dock takes << typical >> steps from the usual start, and at most << n >> from any viable state.
  - Once past the point of no return, it crashes after << quick >> to << fall >> steps, depending on what it does.

  Find the lowest threshold that Theorem 2 certifies from these facts.
parts:
  - type: number
    ask: What is the highest lower bound on $\inf_{X_V} V$ that the data sheet gives?
    answer: case.inf_v
    mistakes:
      - name: typical-for-worst
        answer: -c * (1 - gamma ** typical) / (1 - gamma)
        feedback: That is the usual start. The theorem needs the *worst* viable state.
        credit: 0.25
      - name: never-arrives
        answer: -c / (1 - gamma)
        feedback: This bound is valid, but needlessly low. The robot stops paying when it reaches the dock.
        credit: 0.25
      - name: discount-left-out
        answer: -c * n
        feedback: This bound is valid, but needlessly low. The later steps are discounted.
        credit: 0.25
  - type: number
    ask: What is $p^\star$?
    weight: 2
    answer: case.p_star
    follows: (c / gamma - given[0]) / gamma ** fall
    mistakes:
      - name: quickest-fall
        answer: bracket / gamma ** quick
        feedback: You used the quickest crash. The penalty is at its weakest when the crash comes *last*.
        credit: 0.25
      - name: delay-forgotten
        answer: bracket
        feedback: That is the bracket alone. Multiply it by $\gamma^{-T_f}$.
        credit: 0.25
      - name: failure-states-left-out
        answer: -case.inf_v / gamma ** fall
        feedback: You took $R_{Q_U} = R_{Q_V}$. The failure states pay 0, which is more than a step does.
        credit: 0.5
  - type: choice
    ask: You set the penalty above that. What have you certified?
    options:
      - text: Started in any viable state, an optimal robot never crashes.
        correct: true
        why: Every best action at a viable state is viable, so the robot stays in the kernel.
      - text: Started in any state at all, an optimal robot never crashes.
        why: From a doomed state it crashes whatever the penalty is.
        misconception: guarantee-outside-the-kernel
      - text: The robot never crashes while it is learning.
        why: The theorem speaks of the optimal policy, and not of the way there.
        misconception: guarantee-while-learning
      - text: No smaller penalty would have been safe.
        why: $p^\star$ is sufficient. The true threshold can be far lower.
        misconception: sufficient-taken-as-necessary
hints:
  - Err on the cautious side each time. Take the longest route, and the latest crash.
  - A route of $n$ steps is worth $-c\,(1-\gamma^n)/(1-\gamma)$.
  - No reward is above 0, and failure states pay 0. So $R_{X_U} = R_{Q_U} = 0$, while $R_{Q_V} = -c$.
solution: |
  The worst viable state is at most << n >> steps from the dock, so

  $$
  \inf V \ge -<< c >> \cdot \frac{1 - << gamma >>^{<< n >>}}{1 - << gamma >>} = << case.inf_v >>.
  $$

  The crash comes within $T_f = << fall >>$ steps. With $R_{X_U} = R_{Q_U} = 0$ and $R_{Q_V} = << -c >>$,

  $$
  p^\star = << gamma >>^{-<< fall >>}\Bigl[\frac{<< c >>}{<< gamma >>} + << -case.inf_v >>\Bigr] = << case.p_star >>.
  $$

  This holds for every world that fits the data sheet. The link opens one that just fits it, whose true threshold is
  << case.p_min >>.
explorer: case.at(penalty=ceil(case.p_star))
