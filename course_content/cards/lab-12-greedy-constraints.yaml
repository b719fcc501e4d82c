lesson: only-what-tempts
cards:
  - id: critical-set
    front: What is the critical set of a nominal policy?
    back: The unviable pairs, at viable states, that are at least as close to its action as the best viable action is.
  - id: admissible-constraint
    front: When does a constraint that holds the ideal actions give the ideal policy?
    back: Exactly when it avoids the critical set. Other unviable pairs do no harm.
  - id: greed-explores
    front: Why does a greedy learner of constraints need no bonus for exploring?
    back: While its constraint holds the ideal action, any unviable action that it takes is critical, which is just what it must learn.
  - id: greed-needs-coverage
    front: What does a greedy learner of constraints never find out about?
    back: States that its episodes do not reach. Its coverage comes from the starts.
