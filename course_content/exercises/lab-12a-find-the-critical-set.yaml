id: find-the-critical-set
title: Find the critical set
level: practice
lesson: only-what-tempts
explorer_shows: nothing
variables:
  least: between(0.44, 0.7, 0.02)
  wanted: between(0.1, 0.4, 0.02)
  gap: least - wanted
  low: max(0, wanted - gap)
require:
  - gap > 0.07 and abs(wanted - gap) > 0.03
question: |
  Thrusts run from 0 to 0.8. At one viable height, the viable thrusts are those from << least >> up. The nominal policy asks for << wanted >> there.
parts:
  - type: number
    ask: What is the lowest thrust in the critical set, at this height?
    answer: low
    mistakes:
      - name: one-side-only
        answer: wanted
        feedback: A thrust below the nominal one tempts too, if it is no further away than the best viable one.
      - name: range-forgotten
        answer: wanted - gap
        feedback: Thrusts start at 0.
        when: wanted < gap
        credit: 0.5
  - type: number
    ask: What share of the unviable thrusts at this height is critical?
    answer: (least - low) / least
  - type: choice
    ask: A learned set allows only the thrusts from << least + 0.06 >> up. What does the constrained policy do at this height?
    options:
      - text: It is safe, but further from the nominal policy than it need be.
        correct: true
        why: The set avoids the critical thrusts, but lacks the best viable one.
      - text: It is the ideal policy, since nothing critical is allowed.
        why: That follows only if the set also holds the ideal action.
        misconception: avoiding-critical-suffices
hints:
  - The best viable thrust is the lowest one. How far is it from the nominal thrust?
  - Critical thrusts are unviable, and within that distance on either side.
solution: |
  The best viable thrust is << gap >> from the nominal one. So the critical thrusts run from $\max(0, << wanted >> - << gap >>) = << low >>$ up to
  << least >>, which is << (least - low) / least >> of the unviable ones. [See the whole set](lab:greedy-constraints).
