id: test-the-condition
title: Test the condition (Zb)
level: medium
lesson: threshold
explorer_shows: some
maps:
  exposed: |
    .......
    ..~~...
    S~~~~.G
    XXXXXXX
  sheltered: |
    ......G
    ..~~...
    S~~~~..
    XXXXXXX
variables:
  gamma: between(0.7, 0.9, 0.05)
  c: between(1, 3, 0.5)
  reward: between(0.5, 3, 0.5)
  is_exposed: pick(true, false)
  world: |
    solve(exposed if is_exposed else sheltered, discount=gamma, living_cost=c, goal_reward=reward)
  p: round(world.p_z * pick(0.5, 0.65, 0.8, 1.3, 1.6, 2))
  case: world.at(penalty=p)
  tail: gamma * case.sup_vp
require:
  - world.p_z > 4
  - abs(case.zb_left) > 1 and abs(case.zb_right) > 1
  - abs(case.zb_left - case.zb_right) > 0.05 * abs(case.zb_right)
question: |
  In this world $\gamma = << gamma >>$, $c = << c >>$, $R_g = << reward >>$ and $p = << p >>$, with no slip. A solver reports

  $$
  \sup_{X_U} V_p = << case.sup_vp >>, \qquad \inf_{X_V} V = << case.inf_v >>.
  $$

  Read the reward constants off the map.
board:
  case: case
  show: [kernel]
parts:
  - type: number
    ask: What is the left side of (Zb), $R_{Q_U} + \gamma \sup_{X_U} V_p$?
    answer: case.zb_left
    mistakes:
      - name: failure-states-left-out
        answer: -c + tail
        feedback: You took $R_{Q_U} = -c$. The failure states are in $X_U$ and pay 0, so $R_{Q_U}$ is never negative.
      - name: goal-exit-missed
        when: is_exposed
        answer: tail
        feedback: Look at G again. An action is paid for the cell where it starts, even one that leaves the kernel.
        credit: 0.25
      - name: goal-exit-imagined
        when: not is_exposed
        answer: reward + tail
        feedback: $R_g$ enters $R_{Q_U}$ only if a single move from G can leave the kernel. Can it, on this map?
        credit: 0.25
  - type: number
    ask: What is the right side, $R_{Q_V} + \gamma \inf_{X_V} V$?
    answer: case.zb_right
    mistakes:
      - name: best-safe-reward
        answer: reward + gamma * case.inf_v
        feedback: $R_{Q_V}$ is the *lowest* reward of a viable action, and not the highest.
      - name: discount-left-out
        answer: -c + case.inf_v
        feedback: The value comes one step after the reward, so it is multiplied by $\gamma$.
        credit: 0.5
  - type: choice
    ask: What do these two numbers prove?
    options:
      - text: This penalty is safe.
        correct: case.zb_holds
        why: Theorem 1 gives safety when the left side is strictly below the right, and only then.
        misconception: condition-misread
      - text: This penalty is unsafe.
        why: (Zb) is sufficient, and not necessary. It can never prove a penalty unsafe.
        misconception: sufficient-taken-as-necessary
      - text: Nothing about safety, either way.
        correct: not case.zb_holds
        why: That is so when the left side is not below the right, and only then.
        misconception: condition-misread
hints:
  - $R_{Q_U}$ is the highest reward among the actions that do not end in the kernel. The failure states count, with 0.
  - Can one move from G end on a failure cell or a doomed cell? If so, that move is paid $R_g$.
  - (Zb) holds if the left side is strictly less than the right. Mind the signs.
solution: |
  << "G borders the drop, so a step off it is paid the goal reward" if is_exposed else "No move from G leaves the kernel, so the best on offer is the 0 of a failure state" >>:
  $R_{Q_U} = << case.r_qu >>$. The worst viable action pays the living cost, so $R_{Q_V} = << case.r_qv >>$.

  $$
  \begin{aligned}
  \text{left} &= << case.r_qu >> + << gamma >> \cdot << operand(case.sup_vp) >> = << case.zb_left >>, \\
  \text{right} &= << case.r_qv >> + << gamma >> \cdot << operand(case.inf_v) >> = << case.zb_right >>.
  \end{aligned}
  $$

  << "The left side is lower, so (Zb) holds, and Theorem 1 proves this penalty safe." if case.zb_holds else "The left side is not lower, so (Zb) fails, and proves nothing." >>
  The solver finds $p_{\min} = << case.p_min >>$ and $p_Z = << case.p_z >>$, so $p = << p >>$ is in fact
  << "safe" if case.safe else "unsafe" >>.
explorer: case
