id: skip-the-test
title: When to skip the test
level: practice
lesson: which-world-today
explorer_shows: nothing
variables:
  p: between(0.9, 0.98, 0.02)
  margin: between(0.2, 0.4, 0.05)
  n: pick(200, 400, 500)
  sure: pick(0.75, 0.8)
  skip: between(0.5, 0.8, 0.1)
  wrong: between(0.01, 0.04, 0.01)
  level: pick(0.05, 0.1)
  needed: n * (margin / (p - sure)) ** 2
require:
  - margin > 1.15 * (p - sure)
question: |
  For one image, a classifier gives the context *light* a probability of << p >>, with a margin of << margin >>, from << n >> labelled images. The test flight is
  skipped if the probability less its margin is at least << sure >>. Take the margin to fall as one over the root of the number of images.
parts:
  - type: number
    ask: About how many labelled images in all would let it skip the test for this image?
    answer: needed
    mistakes:
      - name: margin-falls-linearly
        answer: n * margin / (p - sure)
        feedback: Halving the margin takes four times the images.
  - type: number
    ask: Later it skips a share << skip >> of the tests, and is wrong in a share << wrong >> of those. A flown test is wrong in a share << level >>. What share of all flights gets the wrong context?
    answer: skip * wrong + (1 - skip) * level
    mistakes:
      - name: tests-never-err
        answer: skip * wrong
        feedback: The flown tests can be wrong too.
hints:
  - The margin may be << p - sure >> at most.
  - Weigh each rate of error by how often that way is used.
solution: |
  The margin must shrink by the factor << margin / (p - sure) >>, which takes its square times as many images: << needed >>.

  The share that is wrong is $<< skip >> \cdot << wrong >> + << 1 - skip >> \cdot << level >> = << skip * wrong + (1 - skip) * level >>$. [Add images, and see](lab:contexts?view=camera&labelled=500).
