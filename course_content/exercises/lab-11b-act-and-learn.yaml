id: act-and-learn
title: Act cautiously, learn optimistically
level: practice
lesson: feeling-for-the-edge
explorer_shows: nothing
variables:
  m1: between(-0.1, 0.5, 0.02)
  m2: between(-0.1, 0.5, 0.02)
  m3: between(-0.1, 0.5, 0.02)
  m4: between(-0.1, 0.5, 0.02)
  s: shuffled([0.05, 0.1, 0.15, 0.2])
  m: '[m1, m2, m3, m4]'
  margin: pick(0.05, 0.1)
  hopeful: '[i for i in range(4) if m[i] > 0.5 * s[i]]'
  careful: '[i for i in range(4) if m[i] - 1.5 * s[i] > margin]'
  widest: max([0] + [s[i] for i in careful])
  chosen: 1 + s.index(widest) if careful else 0
require:
  - 2 <= len(careful) < len(hopeful) < 4 and widest < 0.2
  - all([abs(m[i] - 0.5 * s[i]) > 0.004 and abs(m[i] - 1.5 * s[i] - margin) > 0.004 for i in range(4)])
question: |
  The learner has just arrived at a state with four actions. An action is optimistic if its mean is over 0.5 deviations above 0, and
  cautious if it is over 1.5 deviations above $\lambda = << margin >>$.

  | action | mean | deviation |
  |---|---|---|
  | 1 | << m1 >> | << s[0] >> |
  | 2 | << m2 >> | << s[1] >> |
  | 3 | << m3 >> | << s[2] >> |
  | 4 | << m4 >> | << s[3] >> |
parts:
  - type: number
    ask: What is the target for the pair that led here, as a share of the actions?
    answer: len(hopeful) / 4
    mistakes:
      - name: cautious-target
        answer: len(careful) / 4
        feedback: Targets come from the optimistic set.
  - type: number
    ask: Which action does it take next? Give its number, from 1 to 4.
    whole: true
    answer: chosen
    mistakes:
      - name: caution-ignored
        answer: 1 + s.index(0.2)
        feedback: That is the most uncertain action of all, but it is not cautious.
hints:
  - Work out the mean less 0.5 deviations, and the mean less 1.5 deviations, for each action.
  - Among the cautious actions, it takes the one that it knows least about.
solution: |
  The optimistic actions are << listed([show(i + 1) for i in hopeful]) >>, so the target is << len(hopeful) / 4 >>.

  The cautious ones are << listed([show(i + 1) for i in careful]) >>. Of those, action << chosen >> has the largest deviation. [See the two sets](lab:measure-gp?sample=10).
