lesson: learning-behind-a-shield
cards:
  - id: penalty-while-learning
    front: Why does even a huge penalty not keep a Q-learner safe while it learns?
    back: It learns of the penalty only by failing, and its random moves ignore what it has learned.

  - id: preemptive-or-post-posed
    front: How does a preemptive shield differ from a post-posed one?
    back: The first gives the learner a menu of safe moves. The second replaces an unsafe move after it is proposed.

  - id: backup-breeds-reliance
    front: A post-posed shield's backup is the learner's best safe move. What does the learner come to think of unsafe moves?
    back: That they are as good as the best. It goes on proposing them, and needs the shield for good.

  - id: own-risk-is-not-enough
    front: Why is it not enough to admit each move whose own risk is within the budget?
    back: That risk supposes that the safest moves follow. Many such moves add up.

  - id: budget-to-spend
    front: What does a risk-budget shield have to spend, and what does a move cost?
    back: The budget less the start's least risk. A move costs what it adds to its state's least risk.
