id: prove-theorem-1
title: Prove that (Zb) implies safety
level: hard
lesson: threshold
explorer_shows: nothing
variables:
  gamma: between(0.7, 0.9, 0.05)
  c: between(1, 3, 0.5)
  reward: between(0.5, 2, 0.5)
  world: solve("cliff", discount=gamma, living_cost=c, goal_reward=reward)
  p: ceil(world.p_z * between(1.5, 3, 0.25))
  case: world.at(penalty=p)
  gap: case.zb_right - case.zb_left
  decoy: between(0, 2)
require:
  - world.p_z > 1
  - gap > 1
question: |
  The dynamics are deterministic, and (Zb) holds:

  $$
  \underbrace{R_{Q_U} + \gamma \sup_{X_U} V_p}_{\text{left}} < \underbrace{R_{Q_V} + \gamma \inf_{X_V} V}_{\text{right}} .
  $$

  Let $x$ be a viable state, and let $a$ be an action with $f(x,a) \in X_U$.

  **Claim.** $a$ is not a best action at $x$.

  Your proof says more than the claim does: it also gives the least amount by which $a$ must lose. For the second part, take the cliff world with
  $\gamma = << gamma >>$ and $p = << p >>$, where $R_{Q_U} = << case.r_qu >>$, $R_{Q_V} = << case.r_qv >>$,
  $\sup V_p = << case.sup_vp >>$ and $\inf V = << case.inf_v >>$.
parts:
  - type: order
    ask: Build the proof. More than one order is right.
    weight: 2
    steps:
      - id: unsafe-bound
        text: $a$ earns at most $R_{Q_U}$ and ends in $X_U$, so $Q_p(x,a) \le \text{left}$.
      - id: safe-action
        text: As $x$ is viable, some action $a'$ leads to a state $y \in X_V$.
      - id: no-penalty
        text: The best safe plan from $y$ pays no penalty, so $V_p(y) \ge V(y)$.
        after: [safe-action]
      - id: safe-bound
        text: $a'$ earns at least $R_{Q_V}$, so with that bound on $V_p(y)$, $Q_p(x,a') \ge \text{right}$.
        after: [no-penalty]
      - id: conclude
        text: By (Zb), $Q_p(x,a) < Q_p(x,a')$, so $a$ is not a best action.
        after: [unsafe-bound, safe-bound]
    distractors:
      - name: penalised-below-constrained
        text: A penalty can only lower a value, so $V_p(y) \le V(y)$.
        why: $V$ is the best of the *safe* plans only. $V_p$ has those and more to choose from.
      - name: doomed-taken-as-failed
        when: decoy != 0
        text: $a$ ends in $X_U$, so $V_p(f(x,a)) = -p$.
        why: Only a failure state is worth $-p$. A doomed state earns rewards first, and pays later.
      - name: every-action-viable
        when: decoy != 1
        text: As $x$ is viable, every action other than $a$ leads to $X_V$.
        why: Viability promises one such action, and no more.
      - name: circular-proof
        when: decoy != 2
        text: The optimal policy is safe, so it takes $a'$ at $x$.
        why: That is what is to be proved.
  - type: number
    ask: By at least how much does the proof show that $Q_p(x,a)$ falls short of $V_p(x)$?
    answer: gap
    mistakes:
      - name: step-rewards-left-out
        answer: gamma * (case.inf_v - case.sup_vp)
        feedback: That compares the two futures. The first step's rewards differ too.
        credit: 0.25
      - name: discount-left-out
        answer: case.r_qv + case.inf_v - case.r_qu - case.sup_vp
        feedback: Both values come one step after the rewards, so both are multiplied by $\gamma$.
        credit: 0.5
  - type: explain
    ask: Suppose that the two sides were equal. Which part of the conclusion would survive, and which would not?
    model: |
      We would still have $Q_p(x,a) \le Q_p(x,a')$, so *some* best action would be viable, and a safe optimal policy would
      exist. But $a$ could tie with $a'$. An optimal agent might then take it, so we could not say that *every* optimal
      policy is safe.
    checklist:
      - A viable action is still among the best.
      - An action that leaves the kernel could tie with it.
      - Safety asks that every best action be viable, so a tie is unsafe.
hints:
  - The proof has five lines. One bounds $Q_p(x,a)$ from above, three bound a safe rival from below, and one compares.
  - The right side mentions $V$, but $Q_p$ is built from $V_p$. One line must carry you from one to the other.
  - For the second part, $V_p(x) \ge Q_p(x,a') \ge \text{right}$.
solution: |
  The proof traps the two actions on either side of (Zb):

  $$
  Q_p(x,a) \le \text{left} < \text{right} \le Q_p(x,a') \le V_p(x).
  $$

  The bound on $a$ stands alone, so it may come anywhere before the last line. The bound on $a'$ needs $a'$ to exist, and
  then needs $V_p \ge V$.

  Here the left side is $<< case.r_qu >> + << gamma >> \cdot << operand(case.sup_vp) >> = << case.zb_left >>$, and the right
  side is $<< case.r_qv >> + << gamma >> \cdot << operand(case.inf_v) >> = << case.zb_right >>$. So every action that leaves
  the kernel loses by at least << gap >>. That is useful in practice: estimates of $Q_p$ that are wrong by less than half
  of this still pick viable actions.
explorer: case
