id: forgiven-crash
title: Is the crash forgiven?
level: practice
lesson: five-ways
explorer_shows: nothing
variables:
  gamma: between(0.5, 0.95, 0.05)
  first: between(5, 9)
  second: between(2, 4)
  last: -between(0.5, 3, 0.5)
  middle: (1 - gamma) * second + gamma * last
  V: (1 - gamma) * first + gamma * middle
require:
  - abs(V) > 0.15
question: |
  Even with full braking, a cart goes from the state A to B, and then to C, where it stays. Their signed distances to
  failure are $\ell_A = << first >>$, $\ell_B = << second >>$ and $\ell_C = << last >>$, so A is doomed.
parts:
  - type: number
    ask: What is the reachability value of A, with no discount?
    answer: last
    mistakes:
      - name: distances-summed
        answer: first + second + last
        feedback: This value is a minimum over time, and not a sum.
  - type: number
    ask: What is it with $\gamma = << gamma >>$?
    weight: 2
    answer: V
    mistakes:
      - name: one-state-skipped
        answer: (1 - gamma) * first + gamma * last
        feedback: The backup at A reads the *value* of B, which is discounted in its turn.
        credit: 0.25
  - type: choice
    ask: Suppose that a filter trusts every state whose discounted value is positive. What follows?
    shuffle: false
    options:
      - text: It trusts A, though A is doomed.
        correct: V > 0
        why: That happens exactly when the discounted value of A is above 0.
      - text: It refuses A, rightly.
        correct: V < 0
        why: That happens exactly when the discounted value of A is 0 or less.
      - text: It refuses some states that are viable.
        why: A viable state can keep $\ell > 0$ for ever, so its value is positive at any discount.
        misconception: discount-taken-as-cautious
hints:
  - $V_\ell = (1-\gamma)\,\ell + \gamma \min(\ell, V_\ell')$, where $V_\ell'$ is the value of the next state.
  - C leads to itself, so its value is $\ell_C$. Work backwards from there.
solution: |
  With no discount, the value is the least distance that is still to come, << last >>.

  With one, $V_\ell(C) = << last >>$, and then

  $$
  \begin{aligned}
  V_\ell(B) &= << 1 - gamma >> \cdot << second >> + << gamma >> \cdot << operand(last) >> = << middle >>, \\
  V_\ell(A) &= << 1 - gamma >> \cdot << first >> + << gamma >> \cdot << operand(middle) >> = << V >>.
  \end{aligned}
  $$

  So the filter << "trusts A, wrongly" if V > 0 else "refuses A" >>. The discount can only raise a value, so its errors are all on the
  unsafe side. [See how many there are](lab:reachability?reach_discount=0.9).
