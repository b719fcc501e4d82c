id: where-it-goes-wrong
title: Where the policy needs help
level: practice
lesson: only-what-tempts
explorer_shows: nothing
variables:
  a: between(0.5, 0.7, 0.05)
  b: between(0.1, 0.3, 0.05)
  c: between(1.8, 2.4, 0.1)
  d: between(1.2, 1.6, 0.1)
  start: (c - 0.8) / d
  cross: (c - a) / (d - b)
require:
  - cross < c / d - 0.03 and cross > start + 0.15
question: |
  In a simplified hovership, the viable thrusts at the height $h$ are those from $<< c >> - << d >>\,h$ up to the full thrust of 0.8. The nominal policy is
  $\pi(h) = << a >> - << b >>\,h$.
parts:
  - type: number
    ask: At which height does the kernel begin?
    answer: start
  - type: number
    ask: Up to which height are there critical pairs?
    answer: cross
    mistakes:
      - name: all-unviable-pairs
        answer: c / d
        feedback: Above some height the nominal thrust is viable itself. Then the unviable ones no longer tempt.
  - type: choice
    ask: Every training episode stays above that height, and none fails. What has been shown?
    options:
      - text: Nothing about the heights where the policy needs a constraint.
        correct: true
        why: A greedy learner probes only the states that it reaches.
      - text: That the constrained policy is safe in the whole kernel.
        why: It has never been where the critical set is.
        misconception: no-failures-means-safe
hints:
  - The kernel begins where the least viable thrust comes down to 0.8.
  - A height has critical pairs while the nominal thrust is unviable there.
solution: |
  The kernel begins at $(<< c >> - 0.8)/<< d >> = << start >>$. The nominal thrust is too weak while $<< a >> - << b >>h < << c >> - << d >>h$, which is up to << cross >>.
  Above that, nothing is critical. [A learner that stays up there](lab:greedy-constraints?view=learn&starts=fixed) learns nothing that it needs.
