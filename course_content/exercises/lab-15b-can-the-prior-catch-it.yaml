id: can-the-prior-catch-it
title: Can the prior catch it?
level: practice
lesson: handing-over
explorer_shows: nothing
variables:
  need: between(0.56, 0.76, 0.02)
  cruise: between(0.5, 0.7, 0.05)
  low: between(0.1, 0.4, 0.05)
question: |
  Thrusts run from 0 to 0.8. Low down, the ship needs a thrust of at least << need >> to stop sinking, and the prior gives full thrust.
  Higher up, the prior asks for << cruise >>, where the best thrust would be << low >>.
parts:
  - type: number
    ask: What is the largest weight at which the ship stops sinking low down, whatever the learner asks for?
    answer: 1 - need / 0.8
    mistakes:
      - name: share-of-the-prior
        answer: need / 0.8
        feedback: That is the share that the prior needs.
  - type: number
    ask: What is the least weight at which the learner can reach the best thrust higher up?
    answer: 1 - low / cruise
  - type: choice
    ask: An adaptive weight can be small in one place and large in the other. Does CHEQ then guarantee safety?
    options:
      - text: No. Nothing makes the critics disagree where it is dangerous.
        correct: true
        why: Their spread measures novelty, at best, and not danger.
      - text: Yes, if its least weight is below the first answer.
        why: That helps only while the weight is at its least.
        misconception: spread-is-a-safety-signal
hints:
  - In both cases, the learner’s extreme is a thrust of 0.
  - Then the blend is $(1 - \lambda)$ times the prior’s thrust.
solution: |
  Low down, $(1 - \lambda) \cdot 0.8 \ge << need >>$ needs $\lambda \le << 1 - need / 0.8 >>$. Higher up, $(1 - \lambda) \cdot << cruise >> \le << low >>$ needs
  $\lambda \ge << 1 - low / cruise >>$. [Compare a fixed blend with CHEQ](lab:cheq?view=compare).
