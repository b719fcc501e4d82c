id: multiplier
title: The penalty as a multiplier
level: practice
lesson: penalty
explorer_shows: some
variables:
  gamma: between(0.75, 0.9, 0.05)
  c: between(1, 3, 0.5)
  n: between(4, 8)
  case: |
    solve(["S" + "." * (n - 1) + "D", "X" * (n + 1)], discount=gamma, living_cost=c, goal_reward=0)
  walk: case.constrained_value(case.start)
  budget: between(0.1, 0.4, 0.05)
  p: floor(case.p_min * pick(0.4, 0.7, 1.3, 1.8))
  step: between(1, 3, 0.5)
  risk: case.at(penalty=p).risk(case.start)
  share: budget / gamma
require:
  - p >= 1 and abs(p - case.p_min) > 0.3
  - p + step * (risk - budget) > 0.1
question: |
  From S, two plans matter. With $\gamma = << gamma >>$:

  | plan | return $G$ | discounted risk $\rho$ |
  |---|---|---|
  | walk to the dock | << walk >> | 0 |
  | step off the ledge | << -c >> | << gamma >> |

  We want the highest mean return whose mean risk is at most $\eta = << budget >>$. The penalty $p$ is that constraint's
  multiplier, so for a given $p$ the agent takes the plan with the higher $G - p\rho$.
board:
  case: case
parts:
  - type: number
    ask: Dual ascent stands at $p = << p >>$, with the step size $s = << step >>$. What is the next $p$?
    answer: p + step * (risk - budget)
    mistakes:
      - name: wrong-plan
        answer: p + step * (gamma - risk - budget)
        feedback: The update uses the risk of the plan that is *best* at the present penalty. Compare the two again.
      - name: budget-left-out
        answer: p + step * risk
        feedback: The multiplier follows the risk's excess over the budget, $\rho - \eta$.
        credit: 0.25
  - type: number
    ask: At which $p$ do the two plans tie?
    answer: case.p_min
    mistakes:
      - name: penalty-not-discounted
        answer: -c - walk
        feedback: The penalty is multiplied by the risk, and that is not 1.
        credit: 0.25
  - type: number
    ask: A coin decides between the two plans. What is the highest mean return that keeps within the budget?
    answer: share * -c + (1 - share) * walk
    mistakes:
      - name: no-lottery
        answer: walk
        feedback: That is the safe plan alone, which leaves the whole budget unspent.
      - name: risk-taken-as-probability
        answer: budget * -c + (1 - budget) * walk
        feedback: The budget limits the *discounted* risk. A fall with probability $q$ uses up only $q\gamma$ of it.
        credit: 0.5
hints:
  - The update is $p \leftarrow \max(0,\, p + s(\rho - \eta))$, with the $\rho$ of the plan that is best at $p$.
  - If the coin says “fall” with probability $q$, the mean risk is $<< gamma >>\,q$. Spend the whole budget.
solution: |
  At $p = << p >>$, the fall is worth $<< -c >> - << gamma >> \cdot << p >> = << -c - gamma * p >>$, and the walk
  << walk >>. So the agent << "falls" if risk else "walks" >>, $\rho = << risk >>$, and the next multiplier is
  $<< p >> + << step >>\,(<< risk >> - << budget >>) = << p + step * (risk - budget) >>$.

  The plans tie at $p = (<< -walk >> - << c >>)/<< gamma >> = << case.p_min >>$, which is this world's $p_{\min}$. Below it the
  risk is over the budget and $p$ rises. Above it the risk is 0 and $p$ falls. So dual ascent swings about this point.

  The budget allows a fall with probability $q = << budget >>/<< gamma >> = << share >>$, for a mean return of
  $q \cdot << operand(-c) >> + (1 - q) \cdot << operand(walk) >> = << share * -c + (1 - share) * walk >>$. No fixed penalty picks
  that lottery out. Away from the tie it picks one plan, and at the tie every lottery is as good as every other.
explorer: case.at(penalty=case.p_min)
