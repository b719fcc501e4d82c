id: grow-a-tube
title: Grow a tube
level: practice
lesson: tubes-and-doubt
explorer_shows: nothing
variables:
  A: between(1.1, 1.5, 0.1)
  K: -between(0.6, 1, 0.1)
  w: between(0.02, 0.05, 0.01)
  ell: between(2, 5, 0.5)
  xi: pick(0.3, 0.4, 0.5)
  F: A + K
  r: w * (1 + F + F ** 2)
  need: xi + ell * r * sqrt(1 + K ** 2)
require:
  - need < 0.97
question: |
  With a state of one coordinate, a tube is an interval, and its shape $P$ is its half-width squared. The model is $x' = << A >>\,x + u + w$, with $|w| \le << w >>$, and it is linear, so there is no error from linearising.
  The plan adds the feedback $K = << K >>$ times the distance from the tube's centre. The tube starts as a point.
parts:
  - type: number
    ask: What is its half-width after three steps?
    answer: r
    mistakes:
      - name: feedback-left-out
        answer: w * (1 + A + A ** 2)
        feedback: The feedback acts on the distance too.
  - type: number
    ask: The certainty has the Lipschitz constant $\ell_G = << ell >>$, and $\xi = << xi >>$. How certain must the centre be at that step?
    answer: need
    follows: xi + ell * given[0] * sqrt(1 + K ** 2)
    mistakes:
      - name: input-left-out
        answer: xi + ell * r
        feedback: The input varies across the tube as well, by $|K|$ times its half-width.
        credit: 0.5
hints:
  - A half-width $r$ becomes $|A + K|\,r + |w|_{\max}$.
  - The pair is within $d = \sqrt{r^2 + (Kr)^2}$ of the centre.
solution: |
  Each step multiplies the half-width by $<< A >> - << -K >> = << F >>$, and adds << w >>. After three, it is << r >>.

  Then $d = << r * sqrt(1 + K ** 2) >>$, so the centre needs $<< xi >> + << ell >>\,d = << need >>$. [See the margin along a plan](lab:upsi?view=tube).
