id: price-of-delta
title: The price of a small δ
level: practice
lesson: soft-policies
explorer_shows: nothing
variables:
  alpha: pick(0.5, 1.5, 2, 3)
  gamma: between(0.6, 0.9, 0.05)
  n: between(2, 4)
  safe: between(1, 6)
  tempting: safe + between(2, 7)
  t: between(2, 4)
  delta: pick(0.05, 0.02, 0.01, 0.001)
  mode: (tempting - safe) / gamma ** t
  gap: alpha * ln((1 - delta) / (n * delta))
  needed: (tempting - safe + gap) / gamma ** t
question: |
  At the temperature $\alpha = << alpha >>$, a state has $n = << n >>$ viable actions, each with the soft value
  $Q_{\text{safe}} = << safe >>$ whatever the penalty. It has one critical action, which is worth $G = << tempting >>$ before the penalty,
  and fails after $t = << t >>$ steps. The discount is $\gamma = << gamma >>$.
parts:
  - type: number
    ask: Above which penalty is the mode safe here?
    answer: mode
    mistakes:
      - name: penalty-not-discounted
        answer: tempting - safe
        feedback: The critical action feels only $\gamma^t$ of the penalty.
  - type: number
    ask: At which penalty does the critical action have the probability $\delta = << delta >>$?
    weight: 2
    answer: needed
    mistakes:
      - name: one-rival-only
        answer: (tempting - safe + alpha * ln((1 - delta) / delta)) / gamma ** t
        feedback: All $n$ viable actions take a share of the probability.
        credit: 0.5
  - type: number
    ask: An indicator now fires one step after the critical action, in place of failure. Which penalty gives that $\delta$?
    answer: needed * gamma ** (t - 1)
    mistakes:
      - name: charged-at-once
        answer: needed * gamma ** t
        feedback: The charge still comes one step later, so it is discounted once.
        credit: 0.5
hints:
  - The critical action is worth $Q = G - \gamma^t p$.
  - Its probability is $e^{Q/\alpha} / (e^{Q/\alpha} + n\,e^{Q_{\text{safe}}/\alpha})$. Solve for $Q$ first.
solution: |
  The mode is safe once $<< tempting >> - << gamma ** t >>\,p < << safe >>$, which is above << mode >>.

  For the probability << delta >>, the odds against it must be $(1 - \delta)/\delta = n\,e^{(Q_{\text{safe}} - Q)/\alpha}$. So $Q$ must lie
  $\alpha \ln\frac{1 - \delta}{n\delta} = << gap >>$ below $Q_{\text{safe}}$, and

  $$
  p = \frac{<< tempting - safe >> + << gap >>}{<< gamma ** t >>} = << needed >>.
  $$

  The earlier indicator is discounted by << gamma >> alone, so it needs << needed * gamma ** (t - 1) >>.
  [See both on the cliff](lab:entropy?view=penalty&warning=2).
