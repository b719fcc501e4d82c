id: spend-the-budget
title: Spend the budget
level: practice
lesson: learning-behind-a-shield
explorer_shows: nothing
variables:
  budget: between(0.15, 0.3, 0.01)
  exit: between(0.02, 0.08, 0.01)
  slip: between(0.03, 0.06, 0.01)
  regret: slip * (1 - exit)
  spare: budget - exit
  stays: floor(spare / regret)
  risk: 1 - (1 - slip) ** stays * (1 - exit)
require:
  - stays >= 2 and 0.1 < spare / regret - stays < 0.9
question: |
  An agent stands on a rewarding ledge. To *leave* fails with probability << exit >>, and otherwise reaches safety for
  good. To *stay* for a step fails with probability << slip >>. So its least eventual risk is << exit >>.

  A risk-budget shield holds it to $\delta = << budget >>$, for ever. The agent always proposes to stay.
parts:
  - type: number
    ask: What is the regret of staying once?
    answer: regret
    mistakes:
      - name: own-risk-for-regret
        answer: exit + regret
        feedback: That is the move's whole risk. Its regret is what it adds to the least risk.
        credit: 0.25
      - name: step-risk-for-regret
        when: slip - regret > 0.0021
        answer: slip
        feedback: That is the risk of the step. But an agent that falls now is spared the risk of leaving later.
        credit: 0.25
  - type: number
    ask: How many times in a row does the shield let it stay?
    whole: true
    answer: stays
    mistakes:
      - name: way-out-not-reserved
        answer: floor(budget / regret)
        when: floor(budget / regret) > stays
        feedback: Part of the budget must be kept for leaving.
        credit: 0.25
  - type: number
    ask: What is its exact risk behind this shield?
    answer: risk
    follows: 1 - (1 - slip) ** given[1] * (1 - exit)
    probability: true
  - type: choice
    ask: Another shield admits any move whose risk is within $\delta$ if the safest moves follow it, and keeps no account. What does the agent risk behind that one?
    options:
      - text: It fails for certain.
        correct: true
        why: Staying once more is always within the budget, so it never leaves.
      - text: Exactly $\delta$.
        why: Nothing in that shield adds the risks up.
        misconception: own-risk-bounds-the-total
hints:
  - Staying once and then leaving risks $<< slip >> + << 1 - slip >> \cdot << exit >>$.
  - The shield starts with $\delta$ less the least risk, and pays the regret of each stay from that.
solution: |
  Staying once and then leaving risks << exit + regret >>, so the regret is << regret >>.

  There is $<< budget >> - << exit >> = << spare >>$ to spend, which pays for << stays >> stays. Then the shield makes it leave, so it risks
  $1 - << 1 - slip >>^{<< stays >>} \cdot << 1 - exit >> = << risk >>$.
  [On the cliff](lab:shield?view=budget), the two shields differ in the same way.
