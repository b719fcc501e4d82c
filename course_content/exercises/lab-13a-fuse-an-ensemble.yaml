id: fuse-an-ensemble
title: Fuse an ensemble
level: practice
lesson: tubes-and-doubt
explorer_shows: nothing
variables:
  v1: pick(0.01, 0.02)
  v2: pick(0.03, 0.04, 0.06)
  m1: between(0.2, 0.8, 0.1)
  m2: m1 + between(0.2, 0.5, 0.05)
  noise: 2 / (1 / v1 + 1 / v2)
  mean: noise * (m1 / v1 + m2 / v2) / 2
  spread: ((m1 - mean) ** 2 + (m2 - mean) ** 2) / 2
question: |
  An ensemble of two members predicts a state of one coordinate.

  | member | mean | variance |
  |---|---|---|
  | first | << m1 >> | << v1 >> |
  | second | << m2 >> | << v2 >> |

  The fused mean weighs each member by one over its variance. The epistemic variance is the members' mean squared distance from it.
parts:
  - type: number
    ask: What is the aleatoric variance $\Sigma_a$?
    answer: noise
    mistakes:
      - name: plain-mean
        answer: (v1 + v2) / 2
        feedback: 'It is the harmonic mean: average the inverses, and invert that.'
  - type: number
    ask: What is the fused mean?
    answer: mean
  - type: number
    ask: What is the certainty, which here is $G$ itself?
    answer: noise / (noise + spread)
    follows: given[0] / (given[0] + ((m1 - given[1]) ** 2 + (m2 - given[1]) ** 2) / 2)
    mistakes:
      - name: doubt-for-certainty
        answer: spread / (noise + spread)
        feedback: That is the epistemic part. The certainty is the rest.
hints:
  - $\Sigma_a = 2/(1/v_1 + 1/v_2)$.
  - With one coordinate, $G = \Sigma_a/(\Sigma_a + \Sigma_e)$.
solution: |
  $\Sigma_a = << noise >>$, and the fused mean is << mean >>. The members lie << mean - m1 >> and << m2 - mean >> from it, so $\Sigma_e = << spread >>$ and
  $G = << noise / (noise + spread) >>$. [See both over the plane](lab:upsi).
