id: keep-a-margin
title: Keep a margin
level: practice
lesson: measure
explorer_shows: some
maps:
  sketch: |
    S.......
    .%~#%~#.
    .?.??.X.
    .?X?%X?.
variables:
  case: solve(scatter(scatter(sketch, "?", "XXX."), "%", "##~"))
  margin: pick(2, 2, 3)
  wide: |
    [x for x in case.kernel if case.measure(x) > margin]
  kept: case.margin_kernel(margin)
  lost: |
    [x for x in wide if x not in kept]
require:
  - len(lost) > 0
question: |
  The number in each cell is its safety measure $\Lambda$. The operator wants $\Lambda > << margin >>$ at every step, for
  ever, starting now.

  A slope has no “up”. An action that starts on one is followed by a slide of one row down, unless a wall or the map's
  edge is below.
parts:
  - type: paint
    ask: Paint the cells from which the agent can do that.
    board:
      case: case
      show: [measure]
    answer: kept
    mistakes:
      - name: margin-not-invariant
        answer: wide
        feedback: These cells have the margin *now*. From some of them, every action leads to a cell that does not.
      - name: strictness-ignored
        answer: |
          [x for x in case.kernel if case.measure(x) >= margin]
        feedback: The measure must be *above* << margin >>, and it must be able to stay there.
hints:
  - Start with the cells that have $\Lambda > << margin >>$. Then remove any that has no action leading to one of them.
  - On the floor, the agent can stay where it is. So look at the slopes.
solution: |
  There are << len(wide) >> cells with $\Lambda > << margin >>$. A floor cell among them keeps its margin by staying put, but a
  slope has to move on. The slope at row << lost[0][0] >>, column << lost[0][1] >> has $\Lambda = << case.measure(lost[0]) >>$,
  yet none of its actions leads to a cell that can keep the margin.

  Without << "that cell" if len(lost) == 1 else "the " + show(len(lost)) + " cells like it" >>, << len(kept) >> are left. They are the kernel of $\{\Lambda > << margin >>\}$.
explorer: case
