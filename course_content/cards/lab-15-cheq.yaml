lesson: handing-over
cards:
  - id: cheq-blend
    front: Which action does CHEQ apply?
    back: $(1 - \lambda)\,a_{\text{prior}} + \lambda\,a_{\text{RL}}$.
  - id: cheq-weight
    front: What sets CHEQ’s weight?
    back: The spread of its critics, through a falling straight line that is clipped at both ends.
  - id: fixed-blend
    front: What is the drawback of a fixed blend of a prior and a learner?
    back: One weight must serve everywhere. A small one limits the return, and a large one exposes the untrained learner.
  - id: agreement-is-not-knowledge
    front: Why does CHEQ guarantee nothing?
    back: Critics can agree and be wrong, and the prior may be too late or too weak.
