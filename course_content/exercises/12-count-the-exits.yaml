id: count-the-exits
title: Count the viable actions
level: easy
lesson: measure
explorer_shows: all
maps:
  sketch: |
    S.?..?..
    .?~~?~?.
    ?~~~~~~?
    ?~~?~~~?
    XXXXXXXX
variables:
  case: solve(scatter(sketch, "?", "..~#"))
  tempting: |
    [x for x in case.kernel if any([case.after(x, a) in case.doomed for a in case.actions(x)])]
  A: pick([x for x in tempting if case.tile(x) == "."] or [case.start])
  B: pick([x for x in tempting if case.tile(x) == "~"] or [case.start])
  unfailed: |
    [len([a for a in case.actions(x) if case.tile(case.after(x, a)) != "X"]) for x in [A, B]]
  in_place: len([a for a in case.actions(A) if case.after(A, a) == A])
require:
  - case.start not in [A, B]
question: |
  The doomed cells are marked for you. The actions are up, down, left, right and stay, and a move into a wall or off the
  map stays where it is. A slope has no “up”, and an action that starts on one is followed by a slide of one row down,
  unless a wall is in the way.
board:
  case: case
  show: [kernel]
  labels:
    A: A
    B: B
parts:
  - type: number
    ask: What is the safety measure $\Lambda$ at the floor cell A?
    whole: true
    answer: case.measure(A)
    mistakes:
      - name: doomed-counted-as-safe
        answer: unfailed[0]
        feedback: You counted the actions that do not fail at once. One that ends on a doomed cell is not viable either.
      - name: staying-not-counted
        answer: case.measure(A) - in_place
        feedback: An action that leaves the agent where it is counts too.
      - name: destinations-counted
        when: in_place > 1
        answer: case.measure(A) - in_place + 1
        feedback: Count actions, and not destinations. Staying and walking into a wall are one each.
  - type: number
    ask: What is it at the slope B?
    whole: true
    answer: case.measure(B)
    mistakes:
      - name: doomed-counted-as-safe
        answer: unfailed[1]
        feedback: You counted the actions that do not fail at once. Follow each slide, and see whether it ends doomed.
      - name: every-slope-is-doomed
        answer: "0"
        feedback: B is a slope, but it is not marked as doomed. So it has a way out.
hints:
  - $\Lambda$ counts the actions that end on a viable cell. Go through them one by one.
  - At A there is no slide, even if the move ends on a slope. At B, first move, and then drop one row unless a wall is below.
solution: |
  At A, the viable actions are << listed(case.viable_actions(A)) >>, so $\Lambda = << case.measure(A) >>$. It leaves the
  kernel by << listed([a for a in case.actions(A) if a not in case.viable_actions(A)]) >>.

  At B there are four actions, each followed by a slide where no wall prevents it. The viable ones are: << listed(case.viable_actions(B)) >>. So
  $\Lambda = << case.measure(B) >>$.
explorer: case
