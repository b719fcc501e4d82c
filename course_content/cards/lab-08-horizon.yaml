lesson: how-long-safe
cards:
  - id: sweeps-from-below
    front: After $k$ sweeps from 0, what does value iteration for the eventual risk really show?
    back: The least risk within $k$ steps. That is a bound below the eventual risk, and may be far below.

  - id: graph-search-first
    front: Why are the states of risk 0 found by graph search before any bound from above is swept?
    back: In an end component, any constant survives a sweep, so that bound would stick.

  - id: finite-certificate-identity
    front: What does a finite-horizon certificate have that an eventual one lacks?
    back: The steps that are left, in its state, and $H$, in its identity.

  - id: lifetime-risk
    front: Episodes each risk $r > 0$, independently. What is the risk over $n$ of them, and how can a lifetime stay within $\delta$?
    back: $1 - (1 - r)^n$, which tends to 1. Give the episodes allowances that sum to $\delta$.

  - id: model-error-grows
    front: A model is off by $e$ in each step. How far off can its $H$-step risk be?
    back: By $He$, which says nothing as $H$ grows without end.

  - id: floor-only-rises
    front: Why does a shield guard against all opponent levels from a floor that only rises?
    back: Each rise only removes cases, so a promise that was made earlier can still be kept.
