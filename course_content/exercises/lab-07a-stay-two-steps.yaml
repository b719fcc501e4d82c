id: stay-for-two-steps
title: Two steps back
level: practice
lesson: certified-sets
explorer_shows: nothing
variables:
  hold: between(0.84, 0.96, 0.01)
  back: between(0.7, 0.86, 0.01)
  drift: between(0.1, 0.3, 0.05)
  a1: 1
  b1: max(hold, back)
  a0: 1 - drift + drift * b1
  b0: max(hold * b1, back)
  eps: pick(0.05, 0.1)
  alone: (1 - drift) ** 2
require:
  - hold > back + 0.05 and back > hold * hold + 0.015
  - a0 > 1 - eps + 0.004 and b0 < 1 - eps - 0.004 and alone < 1 - eps
question: |
  The set $\Omega$ has two states: A, and B at its edge. Take $N = 2$ and $\varepsilon = << eps >>$.

  | state | move | to A | to B | out of $\Omega$ |
  |---|---|---|---|---|
  | A | wait | << 1 - drift >> | << drift >> | 0 |
  | B | cling | 0 | << hold >> | << 1 - hold >> |
  | B | climb | << back >> | 0 | << 1 - back >> |
parts:
  - type: number
    ask: What is $p_0(\text B)$, the best chance of staying in $\Omega$ for both steps?
    answer: b0
    mistakes:
      - name: same-move-at-both-stages
        answer: hold * hold
        feedback: Clinging is best for the last step. With two to go, compare it with climbing again.
        credit: 0.25
      - name: one-step-only
        answer: hold
        feedback: That is $p_1(\text B)$, with one step to go.
  - type: number
    ask: And $p_0(\text A)$?
    answer: a0
    mistakes:
      - name: wrong-stage
        answer: 1 - drift + drift * b0
        feedback: After the first step, one is left. Use $p_1(\text B)$.
        credit: 0.25
  - type: choice
    ask: What is the largest invariant set within $\Omega$?
    options:
      - text: The empty set.
        correct: true
        why: B goes in the first round. Then a drift to B counts as leaving, and A goes too.
      - text: A alone.
        why: That is the predecessor of $\Omega$. It has to be taken again, with B outside.
        misconception: one-round-is-enough
      - text: A and B.
        why: Compare $p_0(\text B)$ with $1 - \varepsilon$.
hints:
  - Begin with one step to go. $p_1$ is the best chance of not leaving at once.
  - $p_0(x)$ is the best mean of $p_1$, which is 0 outside $\Omega$. The best move can differ between the stages.
solution: |
  With one step to go, $p_1(\text A) = 1$, and clinging gives $p_1(\text B) = << b1 >>$.

  With two, clinging gives $<< hold >> \cdot << b1 >> = << hold * b1 >>$ and climbing $<< back >> \cdot 1$, so
  $p_0(\text B) = << b0 >>$. At A, $p_0 = << 1 - drift >> + << drift >> \cdot << b1 >> = << a0 >>$.

  Only A reaches << 1 - eps >>. But within A alone, the chance of staying twice is $<< 1 - drift >>^2 = << alone >>$, so the next
  round removes it too. [The cliff can unravel in the same way](lab:pcis?risk=0.01&steps=1).
