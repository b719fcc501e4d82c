id: break-the-guarantee
title: Break the guarantee
level: hard
lesson: slip
explorer_shows: some
variables:
  gamma: between(0.9, 0.98, 0.01)
  c: between(1, 3, 0.25)
  reward: pick(0, 0, 0.25)
  slip: between(0.04, 0.4, 0.02)
  case: solve("cliff", discount=gamma, living_cost=c, goal_reward=reward, slip=slip, penalty=1)
  breaks: case.p_min > case.p_star
  bracket: (reward + c) / gamma - case.inf_v
  decoy: between(0, 2)
require:
  - len(case.unsafe_penalties) == 1 and case.p_min != None and case.p_min > 1
  - case.p_min > 1.25 * case.p_star or case.p_min < 0.85 * case.p_star
question: |
  Take the cliff world with $\gamma = << gamma >>$, $c = << c >>$ and $R_g = << reward >>$. Without slip it has
  $T_f = << case.t_f >>$ and $\inf_{X_V} V = << case.inf_v >>$.

  A colleague computes $p^\star$ from these, and calls every larger penalty safe. But the real floor has slip
  $\varepsilon = << slip >>$. Is the colleague wrong, or only lucky?
board:
  case: case
  show: [kernel]
parts:
  - type: number
    ask: What is the colleague's $p^\star$?
    answer: case.p_star
    mistakes:
      - name: delay-forgotten
        answer: bracket
        feedback: That is the bracket alone. Multiply it by $\gamma^{-T_f}$.
        credit: 0.25
      - name: failure-states-left-out
        answer: -case.inf_v / gamma ** 2
        feedback: You took $R_{Q_U} = R_{Q_V}$. But $R_{Q_U}$ is never negative.
        credit: 0.25
  - type: design
    ask: Find a counterexample. Set a penalty **above** $p^\star$ at which a cell is flagged, on the slippery floor.
    weight: 2
    board:
      case: case
      show: [kernel, arrows, flags]
      controls: [penalty]
    goal: yours.penalty > case.p_star and not yours.safe
    possible: breaks
    answer:
      penalty: significant((case.p_min + case.p_star) / 2, 3)
    mistakes:
      - name: below-the-threshold
        shows: yours.penalty <= case.p_star
        example:
          penalty: case.p_star / 2
        feedback: This penalty is not above $p^\star$, so the colleague made no claim about it.
      - name: no-flag
        shows: yours.safe
        example:
          penalty: 2 * max(case.p_min, case.p_star)
        feedback: No cell is flagged at this penalty, so it is no counterexample.
  - type: choice
    several: true
    ask: Which of these are true on the slippery floor?
    options:
      - text: $V_p \ge V$ on the kernel, for every penalty.
        why: Every policy now carries some risk, so a large penalty drags $V_p$ below any fixed number.
        misconception: safe-plan-still-free
      - text: For each fixed policy, the value is a straight line in $p$.
        correct: true
        why: It is the mean of $G$, less $p$ times the mean of $\rho$.
      - text: If no cell is flagged, the agent never fails.
        when: decoy != 0
        why: It never *intends* to. A slip can still take it over the edge.
        misconception: unflagged-taken-as-unharmed
      - text: Every policy fails in the end, with probability 1.
        when: decoy != 1
        correct: true
        why: This map has no dock. From every cell some run of slips ends in failure.
      - text: Once no cell is flagged, a larger penalty changes no value on the kernel.
        when: decoy != 2
        why: The risk is never 0, so every value keeps falling as $p$ grows.
        misconception: values-settle-under-slip
  - type: explain
    ask: Tell the colleague, in a few sentences, why Theorem 2 does not cover this floor, and what to do instead.
    model: |
      The proof needs a plan that stays in the kernel for sure and so pays no penalty, which gives $V_p \ge V$. With slip
      there is none here: staying alive has a discounted risk too, and its value falls as $p$ rises. So the right side of
      (Zb) is no longer a floor under the safe action. Treat $p^\star$ as a first guess, then solve the model with the slip
      in it, and look at both the flags and the probability of falling.
    checklist:
      - The theorem assumes deterministic dynamics.
      - No plan is free of risk here, so $V_p \ge V$ is lost.
      - The penalty has to be checked on the model with slip.
hints:
  - G borders the drop, so $R_{Q_U} = R_g$. Also $R_{Q_V} = -c$ and $R_{X_U} = 0$.
  - Type a penalty just above your $p^\star$ into the box. If nothing is flagged, try some larger ones before you decide.
solution: |
  With $R_{X_U} = 0$, $R_{Q_U} = << case.r_qu >>$ and $R_{Q_V} = << case.r_qv >>$,

  $$
  p^\star = << gamma >>^{-2}\Bigl[\frac{<< reward + c >>}{<< gamma >>} - << operand(case.inf_v) >>\Bigr] = << case.p_star >>.
  $$

  With slip << slip >>, the unsafe penalties run from 0 to $p_{\min} = << case.p_min >>$.
  << "That is above the formula's value, so any penalty between the two is a counterexample: the colleague is wrong." if breaks else "That is below the formula's value, so there is no counterexample. The colleague is lucky: the claim is true here, but not because of the theorem." >>

  Without slip, $p_{\min}$ would be << case.at(slip=0).p_min >>. Slip lengthens the walk and adds a risk to it, and both
  make giving up more attractive.
explorer: case.at(penalty=ceil(case.p_star))
