id: wait-or-dash
title: Wait, or make a dash for it?
level: practice
lesson: how-long-safe
explorer_shows: nothing
variables:
  leak: pick(0.001, 0.002, 0.004, 0.005)
  fall: between(0.1, 0.25, 0.05)
  home: between(0.3, 0.6, 0.05)
  H: pick(10, 15, 20)
  finite: 1 - (1 - leak) ** H
  ever: fall / (fall + home)
require:
  - finite < 0.8 * fall and abs(ever - fall) > 0.03
question: |
  A robot on a ledge has two moves. At the dock it is safe for good.

  | move | fails | docks | is still on the ledge |
  |---|---|---|---|
  | wait | << leak >> | 0 | << 1 - leak >> |
  | dash | << fall >> | << home >> | << 1 - fall - home >> |
parts:
  - type: number
    ask: What is the least risk of failing within $H = << H >>$ steps?
    answer: finite
    mistakes:
      - name: one-step-only
        answer: leak
        feedback: That is the risk of one step. The robot has to get through all of them.
      - name: risks-added
        when: H * leak - finite > 0.0021
        answer: H * leak
        feedback: Adding the risks counts a robot that has already fallen again. Multiply the chances of surviving.
        credit: 0.5
  - type: number
    ask: What is the least risk of ever failing?
    answer: ever
    mistakes:
      - name: one-dash-only
        answer: fall
        feedback: A dash can also leave the robot on the ledge, with the same choice again.
        credit: 0.25
      - name: finite-for-eventual
        answer: finite
        feedback: That policy only puts failure off. Waiting for ever fails for certain.
  - type: choice
    ask: The simulator cuts episodes off after << H >> steps. Which of the two figures does that change?
    options:
      - text: Neither.
        correct: true
        why: The cut limits what is observed. Each certificate answers its own question as before.
      - text: The eventual risk, which falls to the first.
        why: Then it would be a finite certificate under the wrong name.
        misconception: cap-truncates-the-objective
hints:
  - Over so few steps, even one dash risks more than waiting throughout.
  - If the robot always dashes, its risk $q$ solves $q = << fall >> + << 1 - fall - home >>\,q$.
solution: |
  Waiting throughout risks $1 - << 1 - leak >>^{<< H >>} = << finite >>$, which is less than a single dash. So that is $V_{<< H >>}$.

  But waiting for ever fails with probability 1. Dashing until something happens risks
  $<< fall >>/(<< fall >> + << home >>) = << ever >>$, and that is the eventual risk. The two questions have different answers, and
  different best moves. [The lake has both as well](lab:horizon?world=lake&slip=0.1&view=finite).
