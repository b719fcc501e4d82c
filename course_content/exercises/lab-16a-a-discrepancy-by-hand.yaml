id: discrepancy-by-hand
title: A discrepancy by hand
level: practice
lesson: which-world-today
explorer_shows: nothing
variables:
  xx: between(0.7, 0.95, 0.05)
  yy: between(0.7, 0.95, 0.05)
  near: between(0.3, 0.5, 0.05)
  far: between(0.05, 0.2, 0.05)
  shuffles: pick(99, 199, 499)
  above: between(2, 12)
  mmd: xx + yy - (near + 3 * far) / 2
question: |
  There are two stored flights, A and B, and two new ones, C and D. Their likenesses are $k(A,B) = << xx >>$, $k(C,D) = << yy >>$ and $k(B,C) = << near >>$.
  Each of the other three mixed pairs has << far >>.
parts:
  - type: number
    ask: What is the estimate of $\mathrm{MMD}^2$?
    answer: mmd
    mistakes:
      - name: mixed-pairs-once
        answer: xx + yy - (near + 3 * far) / 4
        feedback: The mean over the mixed pairs is taken off twice.
  - type: number
    ask: In a larger test, << above >> of << shuffles >> shuffles give a value at least as large as the real one. Counting the real one among them, what is the p-value?
    answer: (above + 1) / (shuffles + 1)
    mistakes:
      - name: real-one-left-out
        answer: above / shuffles
        feedback: Add the real value to both counts.
        credit: 0.5
  - type: choice
    ask: Against another context, the p-value is 0.4. What does that show?
    options:
      - text: That these flights cannot tell the two apart.
        correct: true
        why: More flights might.
      - text: That the ship is in that context.
        why: A load that is merely close gives such values too.
        misconception: not-rejected-means-equal
hints:
  - Within each group there is one pair. Between them there are four.
  - The p-value is the share of all the values, the real one included, that are at least as large.
solution: |
  The mixed pairs average << (near + 3 * far) / 4 >>, so $\mathrm{MMD}^2 = << xx >> + << yy >> - 2 \cdot << (near + 3 * far) / 4 >> = << mmd >>$.
  The p-value is $<< above + 1 >>/<< shuffles + 1 >> = << (above + 1) / (shuffles + 1) >>$. [Fly such a test](lab:contexts).
