terms:
  - id: value-iteration
    term: Value iteration
    lesson: two-iterations
    meaning: Updating every state's value from those of its successors, again and again. Each sweep multiplies the largest error by $\gamma$ or less.

  - id: p-separation
    term: Separating penalty, $p_{\text{separation}}$
    lesson: reading-the-kernel
    meaning: The infimum of the penalties at which every value outside the kernel is below every value inside it.

  - id: temperature
    term: Temperature, $\alpha$
    lesson: soft-policies
    meaning: The reward for each unit of the policy's entropy. Near 0 the policy is greedy. When it is large, entropy, now and later, matters more than reward.

  - id: critical-action
    term: Critical action
    lesson: soft-policies
    meaning: An action that leads from a viable state out of the kernel.

  - id: delta-safety
    term: Delta-safety
    lesson: soft-policies
    meaning: A policy is $\delta$-safe if it gives no critical action a probability above $\delta$.

  - id: dynamic-indicator
    term: Dynamic indicator
    lesson: soft-policies
    meaning: A cost that is never negative, and whose discounted sum is positive for the unsafe policies and no others. Failure is one, and so is any sure warning of it.

  - id: dual-function
    term: Dual function
    lesson: risk-budgets
    meaning: $d(p) = V_p + p\,\eta$, at the start. Its lowest value is the best return within the risk budget $\eta$.

  - id: occupancy
    term: Occupancy
    lesson: risk-budgets
    meaning: The expected discounted number of times that a policy takes each action at each state.

  - id: reachability-value
    term: Reachability value
    lesson: five-ways
    meaning: The least distance to failure that is still to come, under the best control and the worst disturbance.

  - id: safety-filter
    term: Safety filter
    lesson: five-ways
    meaning: A rule that takes a proposed action and, only if it has to, puts a safe one in its place.

  - id: barrier-function
    term: Barrier function
    lesson: five-ways
    meaning: A smooth function $h$ that is 0 on the edge of a safe set and positive inside, where some input always keeps $\dot h \ge -\kappa h$.

  - id: safety-predecessor
    term: Safety predecessor, $Q^N_\varepsilon(\Omega)$
    lesson: certified-sets
    meaning: The states of $\Omega$ from which some policy stays in $\Omega$ for $N$ steps, with probability $1 - \varepsilon$ or more.

  - id: pcis
    term: Probabilistic controlled invariant set
    lesson: certified-sets
    meaning: A set that is its own safety predecessor. From each of its states, it can be kept for $N$ steps with probability $1 - \varepsilon$ or more.

  - id: lower-confidence-bound
    term: Lower confidence bound
    lesson: certified-sets
    meaning: An estimate less a margin, so that on all but a stated share of data sets it is below the truth.

  - id: eventual-risk
    term: Eventual risk, $q$
    lesson: how-long-safe
    meaning: The least probability, over all policies, of ever failing. It has no discount and no horizon.

  - id: end-component
    term: End component
    lesson: how-long-safe
    meaning: A set of states that some policy never leaves, and within which it can reach each from each.

  - id: finite-horizon-certificate
    term: Finite-horizon certificate
    lesson: how-long-safe
    meaning: The least probability of failing within $H$ steps, for each state and each number of steps left. It says nothing of step $H + 1$.

  - id: preemptive-shield
    term: Preemptive shield
    lesson: learning-behind-a-shield
    meaning: A shield that tells the agent which moves are safe, before it chooses.

  - id: post-posed-shield
    term: Post-posed shield
    lesson: learning-behind-a-shield
    meaning: A shield that checks the agent's choice, and replaces an unsafe move by a backup.

  - id: risk-budget-shield
    term: Risk-budget shield
    lesson: learning-behind-a-shield
    meaning: A shield that carries along what is left of a budget for the probability of failing, and refuses any move that would overspend it.

  - id: gaussian-process
    term: Gaussian process
    lesson: feeling-for-the-edge
    meaning: A belief about a function, in which nearby values are correlated. After any observations, it gives each point a mean and a deviation.

  - id: cautious-set
    term: Cautious set
    lesson: feeling-for-the-edge
    meaning: The pairs whose measure is above a margin, with a high probability under the learner’s belief.

  - id: critical-set
    term: Critical set
    lesson: only-what-tempts
    meaning: For a nominal policy, the unviable pairs at viable states that are at least as close to its action as the best viable action is.

  - id: aleatoric
    term: Aleatoric uncertainty
    lesson: tubes-and-doubt
    meaning: The world’s own noise, which no amount of data removes.

  - id: epistemic
    term: Epistemic uncertainty
    lesson: tubes-and-doubt
    meaning: What a model does not know for lack of data. An ensemble shows it as disagreement.

  - id: certain-set
    term: Certain set
    lesson: tubes-and-doubt
    meaning: The pairs at which a learned model’s epistemic uncertainty is small enough for it to be trusted.

  - id: control-prior
    term: Control prior
    lesson: handing-over
    meaning: A controller that is known to work, if not well, and that a learner starts from or leans on.

  - id: mmd
    term: Maximum mean discrepancy
    lesson: which-world-today
    meaning: 'A distance between two distributions, estimated from samples alone: how much more alike they are within each than between the two.'
