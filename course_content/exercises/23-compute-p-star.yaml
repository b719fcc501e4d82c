id: compute-p-star
title: Compute the theorem's threshold
level: medium
lesson: threshold
explorer_shows: all
variables:
  gamma: between(0.6, 0.9, 0.05)
  c: between(0.5, 2.5, 0.5)
  reward: between(0.5, 2, 0.5)
  depth: between(2, 4)
  is_exposed: pick(true, false)
  column: between(1, 3)
  chute: |
    "#" * column + "~" + "#" * (5 - column)
  top: |
    ["S....GX"] if is_exposed else ["S....G#"]
  case: |
    solve(top + [chute + "#"] * depth + ["XXXXXXX"], discount=gamma, living_cost=c, goal_reward=reward)
  delay: gamma ** depth
  bracket: (case.r_qu - case.r_qv) / gamma - case.inf_v
require:
  - case.p_star > 1
question: |
  In this world $\gamma = << gamma >>$, $c = << c >>$ and $R_g = << reward >>$, with no slip. The lowest constrained value is
  $\inf_{X_V} V = << case.inf_v >>$. Everything else that Theorem 2 needs is on the map.

  $$
  \begin{aligned}
  p^\star = \gamma^{-T_f}\Bigl[\, & R_{X_U}\frac{1-\gamma^{T_f+1}}{1-\gamma} \\
  & + \frac{R_{Q_U}-R_{Q_V}}{\gamma} - \inf_{X_V} V \,\Bigr]
  \end{aligned}
  $$
board:
  case: case
parts:
  - type: number
    ask: What is $T_f$?
    whole: true
    answer: case.t_f
    mistakes:
      - name: quickest-fall
        answer: ceil(depth / 2)
        feedback: That is the quickest way down. $T_f$ is the *longest* that failure can be put off.
      - name: counted-from-the-kernel
        answer: depth + 1
        feedback: Count from the highest doomed cell. The step that leaves the kernel is not part of $T_f$.
  - type: number
    ask: What is $p^\star$?
    weight: 3
    answer: case.p_star
    follows: bracket / gamma ** given[0]
    mistakes:
      - name: delay-forgotten
        answer: bracket
        feedback: That is the bracket alone. The penalty comes late, so it must be multiplied by $\gamma^{-T_f}$.
        credit: 0.5
      - name: delay-inverted
        answer: bracket * delay
        feedback: You multiplied by $\gamma^{T_f}$. A late penalty must be *larger*, so divide by it.
        credit: 0.5
      - name: doomed-reward-negative
        answer: (bracket - c * (1 - gamma * delay) / (1 - gamma)) / delay
        feedback: You took $R_{X_U} = -c$. The failure states are in $X_U$ and pay 0, so $R_{X_U}$ is never negative.
        credit: 0.25
      - name: failure-states-left-out
        when: not is_exposed
        answer: -case.inf_v / delay
        feedback: You took $R_{Q_U} = -c$. The failure states count here too, and they pay 0.
        credit: 0.25
      - name: goal-exit-missed
        when: is_exposed
        answer: (bracket - reward / gamma) / delay
        feedback: One move from G fails, and it is paid for the cell where it starts. What does that make $R_{Q_U}$?
        credit: 0.25
      - name: goal-exit-imagined
        when: not is_exposed
        answer: (bracket + reward / gamma) / delay
        feedback: $R_g$ enters $R_{Q_U}$ only if a single move from G can leave the kernel. Can it, on this map?
        credit: 0.25
hints:
  - The slowest way down a slope is to “stay”, and slide one row at each step.
  - Outside the kernel, slopes pay $-c$ and failure states pay 0. $R_{X_U}$ is the higher of the two.
  - $R_{Q_V} = -c$. For $R_{Q_U}$, see whether one move from G can leave the kernel.
solution: |
  From the top of the chute, the slowest fall takes $T_f = << depth >>$ steps. Outside the kernel nothing pays more than a
  failure state does, so $R_{X_U} = 0$. The worst viable action pays $R_{Q_V} = << case.r_qv >>$.
  << "A step to the right from G fails, and is paid the goal reward" if is_exposed else "No move from G leaves the kernel" >>,
  so $R_{Q_U} = << case.r_qu >>$.

  $$
  \begin{aligned}
  p^\star &= << gamma >>^{-<< depth >>} \Bigl[ 0 + \frac{<< case.r_qu >> + << c >>}{<< gamma >>} - << operand(case.inf_v) >> \Bigr] \\
  &= << 1 / delay >> \cdot << bracket >> = << case.p_star >>.
  \end{aligned}
  $$

  Every penalty above that is certified. The true threshold is $p_{\min} = << case.p_min >>$.
  << "The formula is that cautious because it ignores what the fall itself costs." if case.p_min < case.p_star / 2 else "" >>
explorer: case.at(penalty=case.p_star)
