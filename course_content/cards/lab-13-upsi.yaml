lesson: tubes-and-doubt
cards:
  - id: two-uncertainties
    front: In an ensemble, where do the aleatoric and the epistemic variance come from?
    back: The first from each member’s own variance, and the second from the spread of their means.
  - id: certain-set
    front: What is UPSi’s certain set?
    back: 'The pairs where $\operatorname{tr}(G)/n \ge \xi$, with $G = \Sigma_a(\Sigma_a + \Sigma_e)^{-1}$: most of the uncertainty there is noise.'
  - id: what-a-plan-must-meet
    front: What must the tube of a plan do, for UPSi to accept its first input?
    back: Keep to the limits on states and inputs, stay in the certain set, and end in the terminal set.
  - id: certainty-margin
    front: Why must a tube’s centre be *more* certain than $\xi$?
    back: The certainty can fall by $\ell_G\,d$ between the centre and the tube’s edge.
  - id: why-certainty
    front: Tubes allow for noise already. What is the certainty constraint for?
    back: They do not allow for a wrong model, and a planner seeks out its mistakes.
