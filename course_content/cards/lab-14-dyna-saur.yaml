lesson: a-filter-that-learns
cards:
  - id: u-names-a-half-space
    front: What do the direction and the length of Dyna-SAuR’s $u$ say?
    back: 'The direction is the half-space’s normal. The length is how strict it is: near 0 it admits almost all, and at 1 almost nothing.'
  - id: no-half-space
    front: Give a set of viable actions that no half-space represents.
    back: $[-\tfrac12, \tfrac12]$ in $[-1, 1]$. A half-space always keeps one end of the box.
  - id: filter-reward
    front: What is Dyna-SAuR’s filter policy rewarded for?
    back: Each step that stays safe and certain, in the model. It pays a little for being strict.
  - id: certain-set-grows
    front: Why does the certain set grow in a Dyna loop with a filter?
    back: The policy presses against the filter, so real data arrive at the edge of what is known.
