id: prove-lemma-2
title: Prove the bound, and find its slack
level: hard
lesson: threshold
explorer_shows: some
variables:
  gamma: between(0.6, 0.9, 0.05)
  pay: between(0.5, 3, 0.5)
  depth: between(2, 4)
  p: between(2, 30, 2)
  case: |
    solve(["S.G"] + ["#~#"] * depth + ["XXX"], discount=gamma, living_cost=-pay, penalty=p)
  delay: gamma ** depth
  decoy: between(0, 2)
require:
  - abs(case.lemma_2_bound) > 0.5 and abs(case.sup_vp) > 0.5
question: |
  Let $p \ge 0$ and $x \in X_U$, with deterministic dynamics.

  **Claim.** Every plan from $x$ has

  $$
  G - p\rho \le R_{X_U}\frac{1-\gamma^{T_f+1}}{1-\gamma} - p\,\gamma^{T_f}.
  $$

  For parts b and c, take the world below, in which sliding is fun: each step that starts on a slope **earns**
  << pay >>. A failure state earns 0 and is worth $-p$, with $p = << p >>$ and $\gamma = << gamma >>$.
board:
  case: case
  show: [kernel]
parts:
  - type: order
    ask: Build the proof. More than one order is right.
    weight: 2
    steps:
      - id: fails-in-time
        text: The plan never leaves $X_U$, and fails at some time $t \le T_f$.
      - id: each-reward
        text: No reward up to time $t$ exceeds $R_{X_U}$, so $G \le R_{X_U} \sum_{k=0}^{t} \gamma^k$.
        after: [fails-in-time]
      - id: extend
        text: As $R_{X_U} \ge 0$, that sum can only grow if it runs on to $T_f$.
        after: [each-reward]
      - id: risk
        text: As $\gamma < 1$, the risk is $\rho = \gamma^t \ge \gamma^{T_f}$.
        after: [fails-in-time]
      - id: combine
        text: With $p \ge 0$, the bounds on $G$ and $\rho$ together give the claim.
        after: [extend, risk]
    distractors:
      - name: risk-bound-reversed
        text: As $t \le T_f$, the risk is $\rho = \gamma^t \le \gamma^{T_f}$.
        why: Powers of a number below 1 fall as the exponent grows.
      - name: every-fall-is-longest
        when: decoy != 0
        text: By the definition of $T_f$, the plan fails at exactly the time $T_f$.
        why: $T_f$ is the longest fall. Other plans, and other starts, fail sooner.
      - name: risk-taken-as-probability
        when: decoy != 1
        text: The plan is certain to fail, so $\rho = 1$.
        why: $\rho$ is discounted. It is 1 only on a failure state.
      - name: doomed-reward-negative
        when: decoy != 2
        text: A doomed agent has nothing to gain, so $G \le 0$.
        why: Doomed states can pay rewards, as they do on this map.
  - type: number
    ask: What is the bound, in this world?
    answer: case.lemma_2_bound
    mistakes:
      - name: doomed-reward-ignored
        answer: -p * delay
        feedback: You took $R_{X_U} = 0$. Here the slopes pay more than the failure states do.
      - name: sum-one-short
        answer: case.sup_vp
        feedback: The sum in the bound has $T_f + 1$ terms.
        credit: 0.5
  - type: number
    ask: What is the true $\sup_{X_U} V_p$?
    answer: case.sup_vp
    mistakes:
      - name: bound-taken-as-exact
        answer: case.lemma_2_bound
        feedback: That is the bound. Follow the best doomed plan step by step. What does it earn at the moment of failure?
      - name: penalty-not-discounted
        answer: case.sup_vp + p * delay - p
        feedback: The penalty arrives only after the slide, so it is discounted.
hints:
  - The proof has five lines. After the first, the return and the risk are bounded separately.
  - Here $R_{X_U} = << pay >>$, and $T_f$ is the largest number on the map.
  - A slow slide earns more and pays later, so it is the best doomed plan. Start it from the top of the slope.
solution: |
  Once we know that the plan fails at some $t \le T_f$, the return and the risk are bounded independently, so those lines
  may be interleaved. Note where $R_{X_U} \ge 0$ is used: with a negative bound, a longer sum would be *lower*.

  Here $R_{X_U} = << case.r_xu >>$ and $T_f = << case.t_f >>$, so the bound is

  $$
  << pay >> \cdot \frac{1 - << gamma >>^{<< depth + 1 >>}}{1 - << gamma >>} - << p >> \cdot << gamma >>^{<< depth >>}
  = << case.lemma_2_bound >>.
  $$

  The best doomed plan slides slowly from the top. It earns << pay >> in each of << depth >> steps, and then fails:

  $$
  << pay >> \cdot \frac{1 - << gamma >>^{<< depth >>}}{1 - << gamma >>} - << p >> \cdot << gamma >>^{<< depth >>}
  = << case.sup_vp >>.
  $$

  The slack, << case.lemma_2_bound - case.sup_vp >>, is one term. The bound allows a reward of $R_{X_U}$ at the failure
  state itself, which in this world pays 0.
explorer: case
