lesson: certified-sets
cards:
  - id: safety-predecessor
    front: Which states are in the $N$-step safety predecessor of $\Omega$?
    back: Those of $\Omega$ from which some policy stays in $\Omega$ for $N$ steps, with probability $1 - \varepsilon$ or more.

  - id: why-a-lower-bound
    front: Why does a recursion on plain estimates certify too much?
    back: Its maximum picks the move whose samples were luckiest.

  - id: data-for-each-stage
    front: Why does each stage of the learned recursion get its own data?
    back: A confidence bound needs a target that is independent of its data, and each stage's target is computed from the later stages.

  - id: grow-then-certify
    front: What happens if a set is certified on the data that grew it?
    back: It always passes, since it is their fixed point. The guarantee is lost.

  - id: lipschitz-margin
    front: On a lattice with cells of width $h$, what is taken off at each stage, and why?
    back: $Lh/2$, so that what holds at a cell's centre holds at its edges too.
