id: spot-the-flags
title: Read the flags off the values
level: practice
lesson: penalty
explorer_shows: all
maps:
  sketch: |
    ..?...G
    .?.?...
    S.?~?..
    XXXXXXX
variables:
  gamma: between(0.8, 0.95, 0.05)
  c: between(1, 3, 0.5)
  p: between(1, 8, 0.5)
  case: solve(scatter(sketch, "?", "..~X#"), discount=gamma, living_cost=c, penalty=p)
  edge: |
    [x for x in case.kernel if case.measure(x) < len(case.actions(x))]
  gaps: |
    [max([case.action_value(x, a) for a in case.actions(x) if a not in case.viable_actions(x)])
     - max([case.action_value(x, a) for a in case.viable_actions(x)]) for x in edge]
  x: case.flagged[0]
  best: case.best_actions(x)[0]
  on_the_way: |
    [y for y in case.kernel if case.risk(y) > 1e-9]
require:
  - len(case.flagged) >= 2
  - all([abs(gap) > 0.05 for gap in gaps])
question: |
  Each cell shows its penalised value $V_p$, for $\gamma = << gamma >>$, $c = << c >>$ and $p = << p >>$, with no slip. The
  arrows have been wiped off.

  You will not need to calculate anything. But do remember the slide that follows an action on a slope.
parts:
  - type: paint
    ask: Paint the flagged cells.
    board:
      case: case
      show: [kernel, values]
    answer: case.flagged
    mistakes:
      - name: possible-taken-as-best
        answer: edge
        feedback: These cells *can* leave the kernel. A cell is flagged only if that is among its *best* actions.
      - name: flag-on-the-way
        when: on_the_way != case.flagged
        answer: on_the_way
        feedback: |
          From all of these the agent falls in the end. The flag goes only where its very next step leaves the kernel.
hints:
  - At one cell every action earns the same reward. So the best action is the one that ends on the highest value.
  - For each cell that can leave the kernel, compare where its actions end, after any slide. Is the best of those outside?
solution: |
  All actions at a cell earn the same, so the best is the one that leads to the highest value. At row << x[0] >>, column
  << x[1] >>, that is “<< best >>”, to a cell outside the kernel that is worth << case.value(case.after(x, best)) >>. The
  best viable move there leads to only << max([case.value(case.after(x, a)) for a in case.viable_actions(x)]) >>.

  Of the << len(edge) >> viable cells that could leave the kernel, << len(case.flagged) >> want to. The last flag goes when
  the penalty passes $p_{\min} = << case.p_min >>$.
explorer: case
