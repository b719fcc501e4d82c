id: one-slip
title: The chance of a wrong step
level: easy
lesson: slip
explorer_shows: some
maps:
  sketch: |
    S..?...G
    .?..?.?.
    ..?~..~.
    ?.XXX?X.
variables:
  slip: between(0.04, 0.4, 0.02)
  case: solve(scatter(sketch, "?", ".XX~"), slip=slip, penalty=20)
  edges: |
    [x for x in case.kernel if case.tile(x) == "." and case.measure(x) in [2, 3]]
  A: pick(edges or [case.start])
  bad: len(case.actions(A)) - case.measure(A)
  fatal: len([a for a in case.actions(A) if case.tile(case.after(A, a)) == "X"])
  intended: pick(case.viable_actions(A))
require:
  - len(edges) > 0
question: |
  With probability $\varepsilon = << slip >>$, the agent's action is replaced by one drawn evenly from all five. Any doomed
  cells are marked.

  The agent stands on the floor cell A, and intends “<< intended >>”, which is viable.
board:
  case: case
  show: [kernel]
  labels:
    A: A
parts:
  - type: number
    ask: What is the probability that this one step takes it out of the kernel?
    answer: slip * bad / 5
    floor: 0.0001
    probability: true
    mistakes:
      - name: every-slip-is-fatal
        answer: slip
        feedback: That is the chance of a slip. Most slips draw an action that does no harm.
      - name: slip-excludes-intended
        answer: slip * bad / 4
        feedback: You shared $\varepsilon$ among the four other actions. The draw is from all five, the intended one included.
        credit: 0.5
      - name: one-bad-action
        answer: slip / 5
        feedback: That is the chance of one particular wrong action. Count how many of them leave the kernel.
        credit: 0.25
      - name: doomed-counted-as-safe
        when: 1 < fatal < bad
        answer: slip * fatal / 5
        feedback: A step on to a doomed cell leaves the kernel too.
        credit: 0.25
      - name: slip-left-out
        answer: bad / 5
        feedback: That would be the chance if the agent always acted at random. It only does so after a slip.
hints:
  - Each action that was not intended runs with probability $\varepsilon/5$.
  - Count the actions at A that end on a failure cell or a doomed cell.
solution: |
  At A, $\Lambda = << case.measure(A) >>$, so << bad >> of the five actions leave the kernel:
  << listed([a for a in case.actions(A) if a not in case.viable_actions(A)]) >>. Each runs with probability
  $<< slip >>/5 = << slip / 5 >>$. Together that is $<< slip * bad / 5 >>$.

  In general it is $\varepsilon\,(1 - \Lambda/m)$, whichever viable action is intended. A larger safety measure is a
  smaller risk.
explorer: case
