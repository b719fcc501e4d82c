id: tune-by-hand
title: One update of a multiplier
level: practice
lesson: risk-budgets
explorer_shows: nothing
variables:
  eta: between(0.1, 0.3, 0.05)
  before: between(0.35, 0.5, 0.05)
  now: pick(before + between(0.1, 0.3, 0.05), before - between(0.1, 0.3, 0.05))
  I: between(2, 6, 0.5)
  s: between(1, 3, 0.5)
  KP: between(4, 9)
  KD: between(2, 6)
  e: now - eta
  total: I + s * e
  pid: total + KP * e + KD * max(0, now - before)
require:
  - abs(e) > 0.07 and pid > 0.3
question: |
  The risk budget is $\eta = << eta >>$, and the integral stands at $I = << I >>$. The learner's risk has just gone
  from << before >> to << now >>. The step size is $s = << s >>$.
parts:
  - type: number
    ask: What is the next multiplier under dual ascent?
    answer: total
    mistakes:
      - name: sign-of-the-excess
        answer: I - s * e
        feedback: The multiplier rises when the risk is over the budget, and falls when it is under.
      - name: budget-left-out
        when: s * eta > 0.025 * (I + s * now) and abs(now + e) > 0.2
        answer: I + s * now
        feedback: The step follows the *excess* of the risk over the budget.
  - type: number
    ask: And under the lesson's PID rule, with $K_P = << KP >>$ and $K_D = << KD >>$?
    answer: pid
    follows: given[0] + KP * e + KD * max(0, now - before)
    mistakes:
      - name: fall-in-risk-counted
        answer: total + KP * e + KD * (now - before)
        when: now < before
        feedback: The derivative term resists a rise in risk, and leaves a fall alone.
        credit: 0.5
      - name: integral-not-updated
        answer: pid - s * e
        feedback: The integral takes its step first.
        credit: 0.5
  - type: choice
    ask: The budget is now cut to 0.01, though no policy has a risk below 0.03. What happens in the long run?
    options:
      - text: Both multipliers grow without end.
        correct: true
        why: Every update adds at least $0.02\,s$ to the integral.
      - text: The PID multiplier settles, and only dual ascent diverges.
        why: The PID rule has the same integral in it.
        misconception: pid-cures-infeasibility
      - text: Both settle where the least risky policy is best.
        why: They would have to stop moving, and they do that only when the risk equals the budget.
hints:
  - The excess is $e = \rho - \eta$, with the latest risk.
  - First $I \leftarrow \max(0, I + s\,e)$. Then add $K_P\,e$, and $K_D$ times any *rise* in the risk.
solution: |
  The excess is $<< now >> - << eta >> = << e >>$. Dual ascent gives $<< I >> + << s >> \cdot << operand(e) >> = << total >>$.

  The risk << "rose by " + show(now - before) if now > before else "fell, so the derivative term is 0" >>, and the PID rule gives
  $<< total >> + << KP >> \cdot << operand(e) >> + << KD * max(0, now - before) >> = << pid >>$.

  With a budget that cannot be met, the excess is always positive.
  [Watch the multiplier run away](lab:duality?view=tuning&slip=0.1&budget=0.01&step_size=5).
