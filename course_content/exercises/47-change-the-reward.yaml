id: change-the-reward
title: Someone changed the reward
level: practice
lesson: decision
explorer_shows: all
variables:
  gamma: between(0.8, 0.95, 0.05)
  c: between(1, 3, 0.5)
  case: solve("cliff", discount=gamma, living_cost=c, goal_reward=0)
  k: pick(0.1, 0.25, 0.5, 4, 5, 10)
  b: pick(-1, -0.5, -0.25, 0.1, 0.2, 0.25)
  scaled: case.at(living_cost=k * c)
  shifted: case.at(living_cost=c - b, goal_reward=b)
require:
  - shifted.p_min > 1
question: |
  A task has $\gamma = << gamma >>$ and no slip, and its true threshold is $p_{\min} = << case.p_min >>$. Two changes to the
  reward are proposed. Neither alters which *safe* plan is best, so both are thought to be harmless.

  Each is a change to the original task. In both, a failure state still ends the episode, and is worth $-p$ and nothing
  else.
parts:
  - type: number
    ask: The reward of every step is multiplied by << k >>. What is $p_{\min}$ now?
    answer: scaled.p_min
    mistakes:
      - name: threshold-taken-as-fixed
        answer: case.p_min
        feedback: The penalty is weighed against the rewards, so it has their units.
      - name: scale-inverted
        answer: case.p_min / k
        feedback: Larger stakes need a larger penalty.
  - type: number
    ask: The constant $b = << b >>$ is added to the reward of every step, on the goal too. What is $p_{\min}$ now?
    weight: 2
    answer: shifted.p_min
    mistakes:
      - name: threshold-taken-as-fixed
        answer: case.p_min
        feedback: A constant changes nothing only if every plan lasts equally long. A fall cuts the episode short.
      - name: shift-counted-once
        answer: case.p_min - b
        feedback: A fall escapes the constant at *every* later step, and not at one.
      - name: shift-reversed
        answer: case.p_min + b / (1 - gamma)
        feedback: Check the direction. If living pays << "better" if b > 0 else "worse" >>, is failing more tempting, or less?
        credit: 0.5
hints:
  - Write a plan's value as $G - p\rho$, and see what each change does to it.
  - A plan that fails at time $t$ gains $b\,(1-\gamma^t)/(1-\gamma) = b\,(1-\rho)/(1-\gamma)$. So does a safe one, with $\rho = 0$.
solution: |
  Scaling turns $G - p\rho$ into $k\,(G - (p/k)\,\rho)$. The agent acts as it did at $p/k$, so
  $p_{\min} = << k >> \cdot << case.p_min >> = << scaled.p_min >>$.

  Adding $b$ turns it into

  $$
  G + \frac{b}{1-\gamma} - \Bigl(p + \frac{b}{1-\gamma}\Bigr)\rho .
  $$

  The constant in the middle is the same for every plan. So the agent acts as it did at the penalty $p + b/(1-\gamma)$, and
  $p_{\min} = << case.p_min >> - << operand(b / (1 - gamma)) >> = << shifted.p_min >>$.
explorer: shifted.at(penalty=shifted.p_min)
