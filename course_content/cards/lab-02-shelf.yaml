lesson: on-the-shelf
cards:
  - id: worth-of-a-rate
    front: With the discount $e^{-t/\tau}$, what is a reward rate of 1 worth if it lasts a time $T$?
    back: $\tau\,(1 - e^{-T/\tau})$.

  - id: shelf-short-sighted
    front: Why does $p^\star$ on the shelf explode as $\tau$ goes to 0?
    back: At the edge, the robot feels only $e^{-T_f/\tau}$ of the penalty.

  - id: shelf-far-sighted
    front: What does $p^\star$ on the shelf tend to as $\tau$ grows?
    back: $L/v + T_f$, the walk that a fall spares plus the reward that it earns.

  - id: shelf-tight
    front: Which three facts make the theorem's bound exact on the shelf?
    back: There is only one way to fall, and it earns the top rate throughout. And the best doomed state lies next to the worst viable one.
