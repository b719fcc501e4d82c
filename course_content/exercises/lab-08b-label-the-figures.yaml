id: label-the-figures
title: Label the figures
level: practice
lesson: how-long-safe
explorer_shows: nothing
variables:
  episodes: pick(20, 25, 40)
  W: pick(50, 80, 100)
  first: between(5, 20)
  second: between(22, 45)
  q: between(0.3, 0.6, 0.05)
  n: between(20, 40, 5)
  rate: 2 / episodes
  steps: 2 * (W + 1) - first - second
  brier: rate * (1 - q) ** 2 + (1 - rate) * q ** 2
question: |
  A shield's model gives an eventual risk of $q = << q >>$. You watch << episodes >> episodes, for << W >> steps each. Two
  of them fail, at steps << first >> and << second >>. The step of a failure is unsafe, and so is every later one in the window.
parts:
  - type: number
    ask: What is the unsafe-timestep rate?
    answer: steps / (episodes * W)
    mistakes:
      - name: episodes-for-steps
        answer: rate
        feedback: That is the unsafe-episode rate. Count steps.
      - name: entries-only
        answer: 2 / (episodes * W)
        feedback: The steps after a failure are unsafe too.
        credit: 0.25
  - type: number
    ask: What is the episode-window Brier score of $q$?
    answer: brier
    mistakes:
      - name: gap-of-the-means
        answer: (q - rate) ** 2
        feedback: Square the gap for each episode first, and then take the mean.
        credit: 0.25
  - type: number
    ask: If the unsafe-episode rate were the true risk of a window, what is the chance of a failure in << n >> more of them?
    answer: 1 - (1 - rate) ** n
  - type: choice
    ask: Far fewer episodes failed than $q$ says. What follows?
    options:
      - text: Nothing about $q$.
        correct: true
        why: The other failures may come after the window. Only a rate *above* $q$ could count against it.
      - text: The model is too pessimistic.
        why: It may be, but a window cannot show that.
        misconception: window-validates-eventual-risk
hints:
  - An episode that fails at step $t$ has $<< W >> - t + 1$ unsafe steps.
  - An episode adds $(1 - q)^2$ to the Brier sum if it failed, and $q^2$ if it did not.
solution: |
  The two failures make << steps >> unsafe steps out of << episodes * W >>, a rate of << steps / (episodes * W) >>. The
  unsafe-episode rate is $2/<< episodes >> = << rate >>$.

  The Brier score is $<< rate >> \cdot << 1 - q >>^2 + << 1 - rate >> \cdot << q >>^2 = << brier >>$.

  Over << n >> more windows, the chance of a failure is $1 - << 1 - rate >>^{<< n >>} = << 1 - (1 - rate) ** n >>$.
  [The lab's report](lab:horizon?view=report) keeps these labels apart.
