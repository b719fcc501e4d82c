id: race-on-the-pillar
title: A race on the pillar
level: practice
lesson: zeros-spread
explorer_shows: nothing
variables:
  stays: between(1, 3)
  trusted: between(stays, stays + 3)
  others: between(0, 9)
  ways: 1 if stays == 1 else (trusted + 2) / 2 if stays == 2 else (trusted + 2) * (trusted + 3) / 6
  lost: 1 / ((trusted + 1) * ways)
require:
  - stays > 1 or trusted > 1
question: |
  A world has one safe state, with << stays + trusted + others >> actions. Of those, << stays >> stay there, and the rest fail. The first estimate is positive for
  << trusted >> of the failing actions, and 0 for every other action. Each sample picks an action evenly at random.
parts:
  - type: number
    ask: What is the true measure $\Lambda$ of that state?
    whole: true
    answer: stays
  - type: number
    ask: What is the probability that the estimate ends at 0 for every action?
    answer: lost
    mistakes:
      - name: one-fall-is-enough
        answer: trusted / (trusted + stays)
        feedback: The count reaches 0 only when *every* trusted fall has been tried.
        when: trusted > 1
  - type: choice
    ask: Which first estimate rules that out?
    options:
      - text: One that is positive for every action that stays.
        correct: true
        why: Those copy a count that they keep positive themselves.
      - text: Any whose count is at least $\Lambda$.
        why: This one has such a count.
        misconception: statewise-optimism-suffices
hints:
  - One sample of staying, while the count is still positive, saves it for good.
  - Only the order in which the trusted falls and the stays are *first* tried matters, and each order is equally likely.
solution: |
  $\Lambda = << stays >>$. The estimate is lost if every trusted fall is tried before any stay. Of the equally likely ways to place << counted(stays, "stay") >> among those
  << trusted + stays >> first tries, just one has them last. There are << (trusted + 1) * ways >> ways, so the probability is << lost >>.
  [The pillar](lab:measure-tabular?view=pillar) is the smallest case.
