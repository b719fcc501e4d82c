id: one-observation
title: What one failure teaches
level: practice
lesson: feeling-for-the-edge
explorer_shows: nothing
variables:
  m: between(0.3, 0.6, 0.05)
  s: between(0.1, 0.2, 0.02)
  noise: pick(0.04, 0.05, 0.06)
  rho: between(0.6, 0.9, 0.05)
  gain: rho * s ** 2 / (s ** 2 + noise ** 2)
  mean: m - gain * m
  dev: s * sqrt(1 - rho * gain)
  z: pick(1.28, 1.64)
  top: mean - z * dev
require:
  - top > 0.02
question: |
  A Gaussian process gives two nearby pairs, A and B, the same mean $m = << m >>$ and deviation $\sigma = << s >>$, with the correlation
  $\rho = << rho >>$. The noise of an observation has the deviation $\sigma_n = << noise >>$. Then A is tried, and fails.

  After an observation $y$ at A, the mean at B moves by $k\,(y - m)$, and its variance shrinks by the share $\rho\,k$, where $k = \rho\,\sigma^2/(\sigma^2 + \sigma_n^2)$.
parts:
  - type: number
    ask: What is the new mean at B?
    answer: mean
    mistakes:
      - name: failure-as-minus-one
        answer: m - gain * (1 + m)
        feedback: After a failure, the target is 0.
  - type: number
    ask: And its new deviation?
    answer: dev
    mistakes:
      - name: variance-for-deviation
        answer: dev ** 2
        feedback: That is the variance.
        credit: 0.5
  - type: number
    ask: The cautious set asks for $z = << z >>$ deviations. Up to which margin $\lambda$ is B still in it?
    answer: top
    follows: given[0] - z * given[1]
hints:
  - A failure is an observation of $y = 0$.
  - B is cautious while its mean, less $z$ deviations, is above $\lambda$.
solution: |
  $k = << gain >>$, so the mean falls to $<< m >>\,(1 - k) = << mean >>$. The variance is $\sigma^2(1 - \rho k)$, and its root is << dev >>.

  B is cautious for $\lambda < << mean >> - << z >> \cdot << dev >> = << top >>$. One failure has taught something about a pair that was never tried.
  [That is how the edge is found](lab:measure-gp?sample=0).
