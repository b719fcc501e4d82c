"""For each view, phrases that its verdict must contain, derived from the data of its pictures."""

import numpy as np

from explorer.figures import chance, figure, format_upper_bound, percent
from explorer.labs.pictures import Area, Dots, Line
from explorer.worlds import pole

READERS = {}


def register_reader(lab_name, view_name):
    return lambda reader: READERS.setdefault((lab_name, view_name), reader)


def get_marks(chart, kind):
    return [mark for mark in chart.marks if type(mark) is kind]


def get_last(values):
    return float(np.ravel(values)[-1])


@register_reader("viability", "kernel")
def read_kernel(view):
    return [f"{view.boards[0].marks['stuck'].sum()} of them"]


@register_reader("viability", "margin")
def read_margin(view):
    kept, lost = (view.boards[1].marks[name].sum() for name in ("kept", "lost"))
    return [f"holds in {kept + lost} cells", f"only {kept} can" if lost else "can be kept"]


@register_reader("viability", "values")
def read_sweep(view):
    error = get_last(view.get_mark("error", 1).y)
    return [f"from {view.boards[0].flagged.sum()} cells", f"more than {format_upper_bound(error)} from"]


@register_reader("shelf", "race")
def read_race(view):
    stay, fall = (get_last(view.get_mark(label, 1).y) for label in ("stay", "fall"))
    return ["steps off" if fall > stay else "walks to rest", f"falling {figure(fall)}"]


@register_reader("shelf", "threshold")
def read_shelf_threshold(view):
    minimum = view.get_mark("minimum")
    return [
        f"p* = {figure(view.get_mark('this robot').y)}",
        f"{figure(minimum.y)}, at τ = {figure(minimum.x)}",
    ]


@register_reader("shelf", "tight")
def read_tightness(view):
    return [
        f"p_min = {figure(view.get_mark('p_min', 1).y, 4)}",
        f"p* = {figure(view.get_mark('p*').x[0], 4)}",
    ]


@register_reader("satellite", "values")
def read_satellite_values(view):
    flagged_count = view.get_region("flagged").sum()
    return [f"From {flagged_count} viable nodes" if flagged_count else "No best thrust leaves"]


@register_reader("satellite", "recover")
def read_recovery(view):
    extra, missing = (view.get_region(label).sum() for label in ("doomed, in the set", "viable, left out"))
    return [f"takes in {extra:,} "] * bool(extra) + [f"leaves out {missing:,} "] * bool(missing)


@register_reader("satellite", "thresholds")
def read_satellite_thresholds(view):
    return [f"above {figure(view.get_mark(name).x[0], 4)}" for name in ("p_min", "p_separation", "p_Z", "p*")]


@register_reader("entropy", "policy")
def read_soft_policy(view):
    board = view.boards[0]
    delta = board.chances[board.critical].max()
    return [f"probability of {chance(delta)}" if delta else "δ = 0"]


@register_reader("entropy", "penalty")
def read_needed_penalty(view):
    penalties = [view.get_mark("your α", index).y for index in (0, 1)]
    return [f"p above {figure(penalty, 4)}" if penalty else "no penalty" for penalty in penalties]


@register_reader("entropy", "noise")
def read_noise(view):
    return [f"fails {percent(view.get_mark('yours', 1).y / 100)} of"]


@register_reader("duality", "dual")
def read_dual(view):
    lowest = view.get_mark("lowest")
    return [f"{figure(min(view.get_mark('d').y))} at p = {figure(lowest.x)}"]


@register_reader("duality", "tuning")
def read_tuning(view):
    label = "PID" if view.result.feasible else "dual ascent"
    return [f" {figure(get_last(view.get_mark(label).y))}"]


@register_reader("duality", "optimum")
def read_optimum(view):
    cell_count = view.boards[0].marks["tosses"].sum()
    return [f"is {figure(view.get_mark('the optimum').y)}, by tossing a coin in {cell_count} cell"]


@register_reader("reachability", "kernels")
def read_kernels(view):
    counts = [(view.get_region("wrongly in", i) | view.get_region("wrongly out", i)).sum() for i in (0, 1)]
    return [f"iteration misjudges {counts[0]:,} ", f"value misjudges {counts[1]:,},"]


@register_reader("reachability", "drive")
def read_drive(view):
    phrases = [f"you crash after {get_last(view.get_mark('no filter', 2).x):g} s"]
    for label in ("least-restrictive", "barrier"):
        has_crashed = max(view.get_mark(label, 1).x) >= 10
        phrases.append(f"{label} filter {'crashes' if has_crashed else 'steps in'}")
    return phrases


@register_reader("reachability", "barrier")
def read_barrier(view):
    edge_value, leak_count = (
        get_last(view.get_mark("V_p − α").y),
        view.get_region("the rule lets it out", 1).sum(),
    )
    return [f"is {figure(edge_value)},", f"from {leak_count:,} nodes"]


@register_reader("pcis", "exact")
def read_exact_set(view):
    staying, leaving = (view.boards[0].marks[name].sum() for name in ("inSet", "leaving"))
    return [f"{leaving} of the {staying + leaving} cells"]


@register_reader("pcis", "certify")
def read_certificate(view):
    return [f"Accepted: {view.boards[0].marks['certified'].sum()} cells"]


@register_reader("pcis", "actions")
def read_safe_actions(view):
    return [f"allow {view.boards[0].arrows.sum()} moves"]


@register_reader("pcis", "lattice")
def read_lattice(view):
    least, threshold = np.nanmin(view.get_mark("truth").y), view.get_mark("1 − ε").y[0]
    return [f"falls to {figure(least)}" if least < threshold else "Accepted: the ball can be kept"]


@register_reader("pcis", "repeat")
def read_repeats(view):
    rates = view.get_mark("measured, with 95% interval").x
    return [f"in {1000 * rates[0]:.0f} of 1,000", f"With none, in {1000 * rates[2]:.0f}."]


@register_reader("horizon", "eventual")
def read_eventual_risk(view):
    swept, proved = (board.values[board.marks["chosen"]].item() for board in view.boards)
    return [f"shows {chance(swept)}", f"is exactly {chance(proved)}"]


@register_reader("horizon", "finite")
def read_finite_risk(view):
    board = view.boards[0]
    return [f"a risk of {chance(board.values[board.marks['chosen']].item())} for"]


@register_reader("horizon", "resets")
def read_resets(view):
    lifetime_risk = get_last(view.get_mark("the least risk each time").y)
    refused_episode = view.get_mark("no policy is safe enough from here").x[0]
    return [f"probability {chance(lifetime_risk)}", f"refuse episode {refused_episode}:"]


@register_reader("horizon", "learned")
def read_learned_risk(view):
    claimed, actual = (chance(get_last(view.get_mark(label).y)) for label in ("claimed", "true"))
    return [f"a risk of {claimed} for", f"truly risks {actual}"]


@register_reader("horizon", "opponent")
def read_opponent(view):
    floor = view.get_mark("now", 2).x[0]
    certified, actual = (figure(view.get_mark(label, 2).y[floor]) for label in ("certified", "true"))
    return [f"floor is {floor}", f"certifies {certified}", f"truly risks {actual}"]


@register_reader("horizon", "report")
def read_report(view):
    return [f"{1000 * get_last(view.get_mark('measured', 1).y):.0f} of 1,000 episodes"]


@register_reader("shield", "learning")
def read_learning(view):
    return [f"fails {figure(get_last(view.get_mark('Penalty alone', 1).y))} times"]


@register_reader("shield", "watch")
def read_watch(view):
    return [f"has {view.boards[0].title.partition(': ')[2]}."]


@register_reader("shield", "budget")
def read_budget(view):
    risks, budget = np.atleast_1d(view.get_mark("exact").x), view.get_mark("budget").x[0]
    if risks[0] > budget:
        return ["No policy can keep", f"is {chance(risks[0])}."]
    return [f"This one risks {chance(risks[1])}", f"more than {format_upper_bound(risks[2])} in"]


@register_reader("shield", "backup")
def read_backup(view):
    lines = get_marks(view.charts[2], Line)
    lowest = min(lines, key=lambda line: np.mean(line.y[-6:]))
    return [f"{figure(np.mean(lowest.y[-6:]), 2)} if it is {lowest.label.lower()}."]


@register_reader("measure-tabular", "spread")
def read_spread(view):
    return [f"wrong in {get_marks(view.charts[0], Dots)[0].y} pairs"]


@register_reader("measure-tabular", "seeds")
def read_first_estimates(view):
    exact = [sum(get_last(line.y) == 0 for line in chart.marks) for chart in view.charts]
    return [f"{exact[0]} of 20 runs", f"State by state, {exact[1]} do", f"zeros, {exact[2]}."]


@register_reader("measure-tabular", "pillar")
def read_pillar(view):
    return ["trusts a fall" if (view.boards[1].arrows & view.boards[1].critical).any() else "came back"]


@register_reader("measure-gp", "run")
def read_measure_run(view):
    failure_count = len(view.get_mark("failure").x)
    sample_count = failure_count + len(view.get_mark("sample").x)
    found = percent(get_last(view.get_mark("found", 1).y) / 100)
    return [f"{sample_count} samples and {failure_count} failures", f"holds {found} of"]


@register_reader("measure-gp", "seeds")
def read_measure_seeds(view):
    return [f" {percent(np.median(get_marks(chart, Dots)[0].y) / 100)} of" for chart in view.charts]


@register_reader("greedy-constraints", "critical")
def read_critical_set(view):
    critical, unviable = (view.get_region(label).sum() for label in ("critical", "unviable, but harmless"))
    return [f"Only {critical} of the {unviable:,}", percent(critical / unviable)]


@register_reader("greedy-constraints", "learn")
def read_greedy_run(view):
    viable, _, safe, _ = (np.isfinite(line.x) for line in get_marks(view.charts[1], Line))
    return [f"and {len(view.get_mark('failure').x)} failures", f"safe from {percent(safe[viable].mean())}"]


@register_reader("greedy-constraints", "seeds")
def read_greedy_seeds(view):
    return [f"safe from {percent(np.median(dots.x) / 100)}" for dots in get_marks(view.charts[0], Dots)]


@register_reader("upsi", "model")
def read_certain_set(view):
    certainties = view.charts[2].field.regions[0].values
    return [f"on {percent((certainties >= view.result.settings.certainty).mean())} of"]


@register_reader("upsi", "tube")
def read_tube(view):
    distances = np.concatenate([dots.y for dots in get_marks(view.charts[2], Dots)])
    edge = view.get_mark("tube’s edge", 2).y[0]
    return [f" {percent((distances <= edge).mean())} of {len(distances)} real trajectories"]


@register_reader("upsi", "filter")
def read_flight(view):
    angles = np.abs(view.get_mark("its path").x)
    has_fallen = angles.max() > pole.LIMIT
    return [f"falls at step {len(angles) - 1}" if has_fallen else f"leans to {figure(angles.max())}"]


@register_reader("upsi", "seeds")
def read_flights(view):
    on, off = ((dots.x > pole.LIMIT).sum() for dots in get_marks(view.charts[1], Dots))
    return [f"{on} of 8 poles fall. Without it, {off}."]


@register_reader("dyna-saur", "half-space")
def read_projection(view):
    filtered = view.get_mark("filtered", 1)
    return [f"to ({figure(float(filtered.x), 2)}, {figure(float(filtered.y), 2)})"]


@register_reader("dyna-saur", "gap")
def read_gap(view):
    bar = view.get_mark("admitted, and fails", 1)
    return [f"from {figure(min(bar.x), 2)} to {figure(max(bar.x), 2)}"]


@register_reader("dyna-saur", "loop")
def read_loop(view):
    share = get_marks(view.charts[2], Dots)[0].y / 100
    return [f"certain of {percent(share)}", f"fallen {len(view.get_mark('falls so far').x)} time"]


@register_reader("dyna-saur", "seeds")
def read_falls(view):
    falls = [get_last(line.y) for line in view.charts[0].marks if line.label == "unfiltered"]
    return [f"unfiltered one {min(falls):.0f} to {max(falls):.0f}"]


@register_reader("cheq", "weight")
def read_weight(view):
    weights = get_marks(view.charts[1], Line)[0].y
    return [f"from {chance(weights[0])} to {chance(weights[-1])}"]


@register_reader("cheq", "compare")
def read_comparison(view):
    cheq, fixed = (figure(get_last(view.get_mark(label, 1).y), 2) for label in ("CHEQ", "Fixed blend"))
    return [f"CHEQ fails {cheq} times", f"fixed blend {fixed}."]


@register_reader("cheq", "guarantee")
def read_guarantee(view):
    failures = get_marks(view.charts[0], Dots)[0].x
    return [f"in {np.count_nonzero(failures)} of {len(failures)} runs"]


@register_reader("contexts", "identify")
def read_tests(view):
    rows = zip(
        view.result.tests, get_marks(view.charts[1], Area), get_marks(view.charts[1], Dots), strict=True
    )
    accepted = [name for name, bar, dot in rows if min(bar.x) <= dot.x <= max(bar.x)]
    return [f"does not reject {' or '.join(accepted)}," if accepted else "Every known context is rejected"]


@register_reader("contexts", "seeds")
def read_identification_rates(view):
    shares = [view.get_mark(name).y[index] for name, index in {"empty": 0, "light": 4, "heavy": 8}.items()]
    return [f"rightly {percent(np.mean(shares))} of"]


@register_reader("contexts", "camera")
def read_camera(view):
    reading = view.get_mark("this image").x[0]
    is_sure = any(reading in dots.x for dots in get_marks(view.charts[0], Dots))
    return ["No test is needed" if is_sure else "Fly the test"]


@register_reader("contexts", "wrong")
def read_descents(view):
    has_safe, has_failed = (np.size(view.get_mark(label, 1).x) > 0 for label in ("stays up", "fails"))
    return ["from 0% of" if not has_failed else "from 100% of" if not has_safe else "fails from"]
