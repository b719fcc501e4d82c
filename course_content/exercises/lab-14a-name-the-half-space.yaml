id: name-the-half-space
title: Name the half-space
level: practice
lesson: a-filter-that-learns
explorer_shows: nothing
variables:
  size: between(0.6, 0.95, 0.05)
  w1: pick(0.6, 0.8)
  w2: 1.4 - w1
  a1: between(-0.9, -0.1, 0.1)
  a2: between(0.6, 1, 0.1)
  b: (2 * size - 1) * 1.4
  push: b - w1 * a1 - w2 * a2
  p1: (b - w2) / w1
require:
  - push > 0.1 and a2 + push * w2 > 1.08 and abs(p1) > 0.05
question: |
  The filter policy gives $u = (<< size * w1 >>,\ << size * w2 >>)$. Actions lie in $[-1, 1]^2$, and the proposed one is $a = (<< a1 >>,\ << a2 >>)$.
parts:
  - type: number
    ask: What is the offset $b$?
    answer: b
    mistakes:
      - name: wrong-norm
        answer: 2 * size - 1
        feedback: Multiply by $\lVert w\rVert_1$, the sum of the sizes of its coordinates.
  - type: number
    ask: What is the first coordinate of the filtered action?
    answer: p1
    mistakes:
      - name: clipped-afterwards
        answer: a1 + push * w1
        feedback: That projection leaves the box, and clipping it afterwards leaves the half-space.
        credit: 0.25
hints:
  - $\lVert u\rVert_2 = << size >>$.
  - Move along $w$. Once a coordinate reaches the box, it stays there, and only the other goes on.
solution: |
  $w = (<< w1 >>, << w2 >>)$, so $b = (2 \cdot << size >> - 1) \cdot 1.4 = << b >>$.

  Moving straight to the line would take the second coordinate to << a2 + push * w2 >>. So it stops at 1, and the first is $(b - << w2 >>)/<< w1 >> = << p1 >>$.
  [Drag such a case](lab:dyna-saur?u1=0.4&u2=0.7&a1=-0.9&a2=0.9).
