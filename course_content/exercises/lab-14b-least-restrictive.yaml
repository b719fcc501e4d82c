id: least-restrictive-u
title: The least restrictive filter
level: practice
lesson: a-filter-that-learns
explorer_shows: nothing
variables:
  x: between(0.5, 0.95, 0.05)
  A: between(1.1, 1.4, 0.1)
  B: between(0.4, 0.8, 0.1)
  most: (1 - A * x) / B
require:
  - -0.8 < most < 0.8 and abs(most) > 0.05
question: |
  A system has $x' = << A >>\,x + << B >>\,a$, with one action $a$ in $[-1, 1]$. It must keep $x'$ between $-1$ and $1$, and is now at $x = << x >>$.
parts:
  - type: number
    ask: What is the largest action that does so?
    answer: most
  - type: number
    ask: Which $u$ admits exactly the actions that do?
    answer: -(1 - most) / 2
    mistakes:
      - name: wrong-side
        answer: (1 + most) / 2
        feedback: That admits the actions *above* the limit. For an upper limit, $w = -1$.
  - type: choice
    ask: Why does the filter policy pay for $\lVert u\rVert_2$?
    options:
      - text: Otherwise, admitting only one safe action would earn as much.
        correct: true
        why: Safety alone gives it no reason to leave the task any freedom.
      - text: To keep $u$ inside the unit ball.
        why: Its outputs are in the ball whatever it pays.
hints:
  - With one action, $w$ is $1$ or $-1$, and $b = 2|u| - 1$.
  - For $w = -1$, the half-space is $a \le -b$.
solution: |
  The limit is $a \le (1 - << A * x >>)/<< B >> = << most >>$. So $w = -1$ and $b = << -most >>$, which gives $|u| = (1 + b)/2$ and $u = << -(1 - most) / 2 >>$.
  One half-space is enough here, as the lower limit is far away. [It is not always](lab:dyna-saur?view=gap).
