id: shelf
title: The shelf's numbers
level: practice
lesson: threshold
explorer_shows: nothing
variables:
  L: between(0.5, 2, 0.5)
  v: pick(0.2, 0.25, 0.4, 0.5)
  tau: between(1.5, 5, 0.5)
  T: between(0.5, 4, 0.5)
  rest: L / v
  worst: -tau * (1 - exp(-rest / tau))
  gain: tau * (1 - exp(-T / tau))
  threshold: (gain - worst) * exp(T / tau)
require:
  - rest < 3 * tau
question: |
  This is the shelf of [the walkthrough](lesson:walkthrough), in continuous time, with rewards weighted by $e^{-t/\tau}$
  and $\tau = << tau >>$.

  ![A shelf with its resting place at the right end, and a fall at the left end](images/shelf.svg)

  The shelf has the length $L = << L >>$. On it, the robot stands or moves at the speed $v = << v >>$, at a reward rate of
  $-1$, until it rests for free at the right end. Past the left end it falls for a time $T_f = << T >>$, at a rate of $+1$,
  and then pays the penalty.
parts:
  - type: number
    ask: What is $\inf_{X_V} V$?
    answer: worst
    mistakes:
      - name: discount-left-out
        answer: -rest
        feedback: That is the plain travel time. Each moment of it is weighted by $e^{-t/\tau}$.
      - name: never-rests
        answer: -tau
        feedback: That is the value of paying for ever. The robot can reach its resting place.
        credit: 0.25
  - type: number
    ask: What is $p^\star$?
    weight: 2
    answer: threshold
    mistakes:
      - name: delay-forgotten
        answer: gain - worst
        feedback: That is the whole temptation. But the robot feels only $e^{-T_f/\tau}$ of the penalty.
        credit: 0.25
      - name: doomed-reward-ignored
        answer: -worst * exp(T / tau)
        feedback: You took $R_{X_U} = 0$. On the shelf, the fall itself earns a reward.
        credit: 0.25
hints:
  - A rate $r$ held for a time $T$ is worth $r\tau(1 - e^{-T/\tau})$.
  - The worst viable state is the left edge, a time $L/v$ from rest.
  - Stepping off is worth $\tau(1 - e^{-T_f/\tau}) - p\,e^{-T_f/\tau}$. Set that equal to the value at the edge.
solution: |
  From the left edge, rest is $L/v = << rest >>$ away, so

  $$
  \inf V = -<< tau >>\,\bigl(1 - e^{-<< rest >>/<< tau >>}\bigr) = << worst >>.
  $$

  The fall earns $<< tau >>\,(1 - e^{-<< T >>/<< tau >>}) = << gain >>$, and its discounted risk is
  $e^{-<< T >>/<< tau >>} = << exp(-T / tau) >>$. It ties with the walk at

  $$
  p^\star = \frac{<< gain >> + << -worst >>}{<< exp(-T / tau) >>} = << threshold >>.
  $$

  The robot at the edge really has these two choices, so here $p^\star$ is the true threshold as well.
