id: doomed-cells
title: Find the doomed cells
level: easy
lesson: kernel
explorer_shows: all
maps:
  sketch: |
    S......G
    .??????.
    .?~~~~?.
    ?~~~~~~?
    %XX%XXX%
variables:
  case: solve(scatter(scatter(sketch, "?", "~~~."), "%", "XX."))
  slopes: case.cells("~")
  first: |
    [x for x in case.doomed if case.time_to_failure(x) == 1]
  no_sideways: |
    [x for x in slopes if all([case.tile((row, x[1])) in "~X" for row in range(x[0], 5)])]
  escape: pick([x for x in no_sideways if x in case.kernel] or [case.start])
require:
  - case.t_f >= 2
  - escape != case.start
question: |
  On a slope there is no “up”, and an action that starts on a slope is followed by a slide of one row down, unless it
  has already ended in failure. A move off the map stays where it is, and then slides.

  Work upward from the failure cells, one round at a time.
parts:
  - type: paint
    ask: Paint every doomed cell, and no other.
    board:
      case: case
    answer: case.doomed
    mistakes:
      - name: every-slope-is-doomed
        answer: slopes
        feedback: You painted every slope. A slope is viable if one of its actions, slide included, ends on a viable cell.
      - name: stopped-after-one-round
        answer: first
        feedback: |
          These cells fail at the very next step. A cell whose every action leads to one of *them* is doomed as well.
      - name: no-steering-on-slopes
        when: no_sideways != slopes
        answer: no_sideways
        feedback: You let the agent slide straight down. It can still move left or right before each slide.
hints:
  - A floor cell is always viable, since the agent can stay there. Only slopes can be doomed.
  - |
    From a slope you can reach four cells: down and left, straight down, down and right, and two down. Start with the
    lowest row of slopes. If all four are failure cells, or cells that you have painted, paint this one too.
solution: |
  Round 1 removes << counted(len(first), "slope") >> from which every action fails at once. Later rounds remove
  << len(case.doomed) - len(first) >> more, from which every action ends in failure or on a cell that was removed before.
  Round << case.t_f + 1 >> removes nothing, so $T_f = << case.t_f >>$.

  The other << counted(len(slopes) - len(case.doomed), "slope") >> can get away. From row << escape[0] >>, column
  << escape[1] >>, for one, “<< case.viable_actions(escape)[0] >>” ends on a viable cell. (Rows and columns count from 0.)
explorer: case
