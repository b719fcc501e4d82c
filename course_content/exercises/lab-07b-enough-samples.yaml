id: enough-samples
title: How many samples is enough?
level: practice
lesson: certified-sets
explorer_shows: nothing
variables:
  d: between(100, 400, 20)
  eta: pick(0.9, 0.95, 0.99)
  n: pick(400, 900, 1600, 2500)
  left: n * pick(1, 2, 3) / 100
  eps: pick(0.04, 0.05, 0.06)
  beta: sqrt(ln(d / (1 - eta)) / 2)
  mean: 1 - left / n
  bound: mean - beta / sqrt(n)
  needed: (beta / (eps - left / n)) ** 2
require:
  - needed > 1.3 * n
question: |
  A world has $d = << d >>$ pairs, with one feature each. You want to certify a set for $N = 1$ step, with
  $\varepsilon = << eps >>$ and confidence $\eta = << eta >>$.

  The best move of one cell was tried $n = << n >>$ times, and left the set << left >> times. Take $\lambda$ as 0, so that
  $\sigma = 1/\sqrt n$, and use Hoeffding's $\beta = \sqrt{\tfrac12 \ln(dN/(1 - \eta))}$.
parts:
  - type: number
    ask: What is the margin $\beta\sigma$?
    answer: beta / sqrt(n)
    mistakes:
      - name: one-claim-only
        answer: sqrt(ln(1 / (1 - eta)) / 2 / n)
        feedback: That would do for one pair. All $d$ bounds must hold at once.
        credit: 0.25
  - type: number
    ask: If the same share of tries keeps leaving, at which $n$ does the lower bound reach $1 - \varepsilon$?
    answer: needed
    mistakes:
      - name: whole-risk-as-margin
        answer: (beta / eps) ** 2
        feedback: The tries that left have already used up part of $\varepsilon$.
        credit: 0.25
  - type: choice
    ask: With that many, the set is grown, and then rejected on fresh data. What may you do, and keep the confidence?
    options:
      - text: Report that nothing is certified.
        correct: true
        why: The confidence was spent on that one check.
      - text: Draw fresh data until it passes.
        why: Each draw gives a false set another chance, so the $1 - \eta$ would have to be shared among them.
        misconception: retry-until-certified
      - text: Drop the cells that failed, and certify the rest on the same data.
        why: The smaller set was then chosen by those data, and its other cells may have leaned on the dropped ones.
        misconception: certify-on-used-data
hints:
  - The logarithm is the natural one, and its argument is $<< d >>/<< 1 - eta >>$.
  - The lower bound is the share that stayed, less $\beta/\sqrt n$. Set it equal to $1 - \varepsilon$.
solution: |
  $\beta = \sqrt{\tfrac12 \ln << d / (1 - eta) >>} = << beta >>$, so the margin is $<< beta >>/<< sqrt(n) >> = << beta / sqrt(n) >>$. The estimate is
  << mean >>, but the bound is only << bound >>, and the cell fails.

  The margin may be $<< eps >> - << left / n >> = << eps - left / n >>$ at most. That takes
  $n = (\beta/<< eps - left / n >>)^2 = << needed >>$. Halving a margin costs four times the samples.
  [Try it on the cliff](lab:pcis?view=certify&bound=hoeffding).
