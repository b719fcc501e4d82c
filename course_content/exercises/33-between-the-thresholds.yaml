id: between-the-thresholds
title: Between the thresholds
level: hard
lesson: threshold
explorer_shows: some
variables:
  gamma: between(0.7, 0.92, 0.02)
  c: between(1, 3, 0.25)
  reward: between(0.5, 2, 0.25)
  case: solve("cliff", discount=gamma, living_cost=c, goal_reward=reward, penalty=0.5)
  needed: (case.zb_right - case.r_qu) / gamma
  slowly: -(needed + c + gamma * c) / gamma ** 2
  quickly: -(needed + c) / gamma
  decoy: between(0, 2)
require:
  - case.p_min > 1 and case.p_z > 1.2 * case.p_min
  - case.p_z > -1.025 * needed
  - abs(slowly / quickly - 1) > 0.025
question: |
  Take the cliff world with $\gamma = << gamma >>$, $c = << c >>$ and $R_g = << reward >>$, and no slip. Here
  $R_{Q_U} = << case.r_qu >>$, $R_{Q_V} = << case.r_qv >>$ and $\inf_{X_V} V = << case.inf_v >>$.

  A state in $X_U$ has failed already, or fails after one step, or after two. So $\sup_{X_U} V_p$ is the highest of three
  lines in $p$. The theorem's formula only bounds it. Use the lines themselves.
board:
  case: case
  show: [kernel]
parts:
  - type: number
    ask: What is $p_Z$?
    weight: 2
    answer: case.p_z
    mistakes:
      - name: bound-taken-as-exact
        answer: case.p_star
        feedback: That is $p^\star$. Lemma 2 ignores the living costs that a doomed agent still pays.
        credit: 0.25
      - name: wrong-line
        answer: min(slowly, quickly)
        feedback: One doomed plan is low enough at this penalty, but another is not. (Zb) needs *all* of them to be.
        credit: 0.5
      - name: only-failure-states
        when: abs(-needed / min(slowly, quickly) - 1) > 0.025
        answer: -needed
        feedback: You took $\sup V_p = -p$. A doomed state can be worth more than a failure state.
  - type: design
    ask: Set a penalty at which the agent is safe, and yet (Zb) fails.
    board:
      case: case
      show: [kernel, arrows, flags]
      controls: [penalty]
    goal: yours.safe and not yours.zb_holds
    answer:
      penalty: significant((case.p_min + case.p_z) / 2, 3)
    mistakes:
      - name: still-unsafe
        shows: not yours.safe
        example:
          penalty: case.p_min / 2
        feedback: (Zb) does fail here, but a cell is flagged, so the agent is not safe.
      - name: already-proved
        shows: yours.zb_holds
        example:
          penalty: 2 * case.p_z
        feedback: This is safe, but (Zb) holds too. Go lower.
  - type: choice
    several: true
    ask: Which of these are true in this world?
    options:
      - text: At $p = p_{\min}$ exactly, every optimal policy is safe.
        correct: case.at(penalty=case.p_min).safe
        why: A fall ties for best there.
        misconception: infimum-taken-as-safe
      - text: At $p = p_{\min}$ exactly, some optimal policy is safe.
        when: decoy != 0
        correct: true
        why: In a tie, the safe action is a best one too.
      - text: At $p = p_Z$ exactly, (Zb) holds.
        correct: case.at(penalty=case.p_z).zb_holds
        why: Its two sides are equal there, and the inequality is strict.
        misconception: strictness-ignored
      - text: At $p = p_Z$ exactly, the agent is safe.
        correct: case.at(penalty=case.p_z).safe
        why: (Zb) does not prove it, but here $p_Z$ lies above $p_{\min}$.
      - text: Raising $p$ from $p_Z$ to $10\,p_Z$ lowers the value of some viable cell.
        when: decoy != 1
        why: Once the agent is safe it never pays, so $V_p = V$ on the kernel.
        misconception: penalty-costs-performance
      - text: Raising $p$ from $p_Z$ to $10\,p_Z$ lowers the value of every doomed cell.
        when: decoy != 2
        correct: true
        why: Every plan from there fails, so each of its lines falls with $p$.
hints:
  - The three lines are $-p$, then $-c - \gamma p$, and then $-c - \gamma c - \gamma^2 p$.
  - Rearranged, (Zb) asks that $\sup V_p$ be below $(R_{Q_V} - R_{Q_U})/\gamma + \inf V$.
  - Find the penalty at which each line drops to that level. All three must be below it, so take the largest.
solution: |
  (Zb) asks that $\sup V_p$ lie below

  $$
  \frac{<< case.r_qv >> - << case.r_qu >>}{<< gamma >>} + << operand(case.inf_v) >> = << needed >>.
  $$

  | fails after | is worth | is below that level once $p$ exceeds |
  |---|---|---|
  | 0 steps | $-p$ | << -needed >> |
  | 1 step | $-<< c >> - << gamma >>\,p$ | << quickly >> |
  | 2 steps | $-<< c + gamma * c >> - << gamma ** 2 >>\,p$ | << slowly >> |

  All three must be below it, so $p_Z = << case.p_z >>$. The board shows its last flag at $p_{\min} = << case.p_min >>$. Any penalty
  above that, up to and including $p_Z$, is safe but unproved. The formula would have asked for
  $p^\star = << case.p_star >>$.
explorer: case.at(penalty=case.p_z)
