id: set-the-weight
title: Set the weight
level: practice
lesson: handing-over
explorer_shows: nothing
variables:
  q: between(-3, -1, 0.5)
  d: between(0.15, 0.4, 0.05)
  least: pick(0.1, 0.2)
  unsure: pick(0.4, 0.5, 0.6)
  prior: between(0.6, 0.8, 0.05)
  own: between(0, 0.3, 0.1)
  spread: d * sqrt(0.5)
  weight: 1 - (1 - least) * (spread - 0.05) / (unsure - 0.05)
question: |
  Four critics value the learner's action at << q - d >>, << q >>, << q >> and << q + d >>. Their spread is the root of their mean squared distance from their mean.

  The weight is 1 up to a spread of 0.05, and falls evenly to its least value of << least >> at a spread of << unsure >>. The prior asks for a thrust of << prior >>, and the learner for << own >>.
parts:
  - type: number
    ask: What is the weight $\lambda$?
    answer: weight
    mistakes:
      - name: rising-map
        answer: 1 + least - weight
        feedback: More spread means *less* weight.
        when: abs(1 + least - 2 * weight) > 0.05
  - type: number
    ask: Which thrust does that weight give?
    answer: (1 - weight) * prior + weight * own
    follows: (1 - given[0]) * prior + given[0] * own
    mistakes:
      - name: sides-swapped
        answer: weight * prior + (1 - weight) * own
        feedback: $\lambda$ is the learner’s share.
        when: abs(weight - 0.5) > 0.04
hints:
  - Two critics are at the mean, and two are << d >> from it.
  - The thrust is $(1 - \lambda)\,a_{\text{prior}} + \lambda\,a_{\text{RL}}$.
solution: |
  The spread is $<< d >>/\sqrt2 = << spread >>$, so $\lambda = << weight >>$, and the thrust is << (1 - weight) * prior + weight * own >>. [See the weight as it learns](lab:cheq).
