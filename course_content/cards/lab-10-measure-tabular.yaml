lesson: zeros-spread
cards:
  - id: measure-update
    front: How is the estimate of a pair’s measure updated?
    back: To 0 after a failure. Otherwise, to the number of actions with a positive estimate at the next state.
  - id: only-failures-are-truth
    front: Why are failures the informative samples, when the measure is learned?
    back: They are the only sight of the truth. Every other sample copies an estimate.
  - id: two-conditions
    front: Which two conditions make the tabular estimate end at $\Lambda$?
    back: Every pair is tried again and again, and every viable pair starts above 0.
  - id: statewise-optimism
    front: Why is $\hat\Lambda(x) \ge \Lambda(x)$ not enough to start from?
    back: The count may rest on unviable pairs. Once they go to 0, a viable loop copies that 0 for ever.
