lesson: feeling-for-the-edge
cards:
  - id: two-sets
    front: What does the Gaussian-process learner use each of its two sets for?
    back: It acts in the cautious set, and takes its targets from the optimistic one.
  - id: which-action-to-try
    front: Which action does the learner of the measure try?
    back: The cautious one with the largest variance. If there is none, the likeliest to be viable.
  - id: smooth-edges
    front: Which edges of the viable set can be found with few failures?
    back: Those where the measure shrinks gradually. A sudden edge gives no warning.
  - id: confidence-is-the-priors
    front: Does $\gamma_{\text{caut}} = 0.99$ mean that 99% of the cautious set is viable?
    back: No. The probability is that of the learner’s own prior, on targets that are mostly its own guesses.
