id: who-gets-the-credit
title: Who gets the credit?
level: practice
lesson: learning-behind-a-shield
explorer_shows: nothing
variables:
  down: between(-2, -1, 0.5)
  up: between(-5, -3, 0.5)
  jump: between(-1, 0, 0.5)
  walk: between(-7, -4, 0.5)
  alpha: pick(0.2, 0.4, 0.5)
  gamma: pick(0.8, 0.9)
  post: down + alpha * (-1 + gamma * jump - down)
  pre: up + alpha * (-1 + gamma * walk - up)
require:
  - abs(post - down) > 0.04 and abs(pre - up) > 0.1
question: |
  A Q-learner has $\alpha = << alpha >>$ and $\gamma = << gamma >>$, and every step pays $-1$. It stands at $x$ and does not explore.
  *Up* leads from $x$ to $y$.

  | state | move | $Q$ | the shield |
  |---|---|---|---|
  | $x$ | down | << down >> | refuses it |
  | $x$ | up | << up >> | admits it |
  | $y$ | jump | << jump >> | refuses it |
  | $y$ | walk | << walk >> | admits it |
parts:
  - type: number
    ask: The shield is post-posed, with *up* as its backup, and the learner does not know of it. What is the new value of the entry that it updates?
    answer: post
    mistakes:
      - name: backup-credited
        answer: up + alpha * (-1 + gamma * jump - up)
        feedback: The learner believes that it went down, so that is the entry which changes.
        credit: 0.25
      - name: menu-known
        answer: down + alpha * (-1 + gamma * walk - down)
        feedback: This learner has no menu, so its maximum at $y$ is over both moves.
        credit: 0.25
  - type: number
    ask: Start again from the table, with a preemptive shield. What is the new value of the entry that it updates?
    answer: pre
    mistakes:
      - name: maximum-over-refused-moves
        answer: up + alpha * (-1 + gamma * jump - up)
        feedback: It can never jump, so that entry must stay out of the maximum.
        credit: 0.25
  - type: choice
    ask: The post-posed learner trains for very long, with its own best admitted move as the backup. Is it then safe without the shield?
    options:
      - text: No. Refused moves end up tied with the best one.
        correct: true
        why: They led to just the same places, for just the same rewards.
      - text: Yes. It never failed in training.
        why: That is why it has learned nothing about failing.
        misconception: shield-teaches-safety
hints:
  - The post-posed learner proposes the move with the highest $Q$, and the shield carries out *up*.
  - The preemptive learner sees only the admitted moves, at $y$ as well as at $x$.
solution: |
  The post-posed learner proposes *down*, arrives at $y$, and credits *down*:
  $<< down >> + << alpha >>\,(-1 + << gamma >> \cdot << operand(jump) >> - << operand(down) >>) = << post >>$.

  The preemptive one takes *up*, and looks ahead to *walk*:
  $<< up >> + << alpha >>\,(-1 + << gamma >> \cdot << operand(walk) >> - << operand(up) >>) = << pre >>$.

  [See how the backup decides what is unlearned](lab:shield?view=backup&shield=kernel&slip=0).
