id: follow-the-zeros
title: Follow the zeros
level: practice
lesson: zeros-spread
explorer_shows: nothing
variables:
  m: between(4, 9)
  falls: between(1, m - 2)
  n: between(2, 6)
  steps: between(2, 4)
require:
  - falls != m - falls
question: |
  Every estimate $\hat\Lambda_Q$ starts above 0. At the ledge L there are << m >> actions: << falls >> of them fail at once, one
  leads into a chute, and the rest stay at L. The chute is << steps >> states in a row, with << n >> actions each. Every action
  there leads to the next of them, and from the last to failure. From the state A, the action *go* leads to L.
parts:
  - type: number
    ask: Each action at L is tried once, and then *go*. What is the estimate for *go* now?
    answer: m - falls
    mistakes:
      - name: chute-known-already
        answer: m - falls - 1
        feedback: The action into the chute did not fail. It copied a count that is still positive.
  - type: number
    ask: What does that estimate end at, once everything has been tried often enough?
    answer: m - falls - 1
    mistakes:
      - name: chute-never-found
        answer: m - falls
        feedback: In the end the zeros climb the chute, and reach L.
  - type: number
    ask: From the start, what is the least number of samples, anywhere, that brings the estimate of every unviable pair to 0?
    answer: steps * n + falls + 1
    mistakes:
      - name: failures-only
        answer: n + falls
        feedback: The other unviable pairs need a sample each too, to copy a 0.
hints:
  - A sample that does not fail copies the number of positive actions at the next state.
  - Each unviable pair needs one sample, if they are taken from the failures outward.
solution: |
  After one round, only the << counted(falls, "fall") >> at L can be 0, so *go* copies << m - falls >>. In the end the way into the chute goes to 0 too,
  and << m - falls - 1 >> remain.

  The unviable pairs are the chute's << steps * n >>, the << counted(falls, "fall") >> and the way in: << steps * n + falls + 1 >> in all. Taken from the bottom up, each needs one sample, and
  only << n + falls >> of those fail. [Watch it on the trapdoor](lab:measure-tabular?world=trapdoor).
