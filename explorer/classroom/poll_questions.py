"""What a poll can ask about a case, each with the solver's answer."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from explorer.classroom.texts import line
from explorer.cliff.analysis import Analysis, analyse
from explorer.cliff.journeys import Ending, intended_path
from explorer.cliff.regimes import Regime, current_regime, theorem_applies
from explorer.cliff.state import state_from
from explorer.cliff.verdict import safe_ranges
from explorer.course.cases import Case
from explorer.errors import InputError
from explorer.figures import counted, figure
from explorer.store.class_records import PollKind, PollQuestion
from explorer.worlds.grid import Cell

NONE = "none"
"""The answer that no penalty will do, or that no cell belongs."""
MOST_OPTIONS = 8
_MATHS_OR_MARKUP = re.compile(r"(?P<maths>\$[^$\s](?:[^$]*[^$\s])?\$)|[\\`*_\[\]<&$]")
_ENDINGS = {
    Ending.ARRIVES: "It never falls, and reaches a goal or a dock",
    Ending.IDLES: "It never falls, but reaches no goal or dock",
    Ending.FALLS: "It falls, even if it reaches a goal first",
}
_REGIMES = {
    Regime.UNSAFE: "It is unsafe",
    Regime.UNPROVED: "It is safe, but (Zb) fails",
    Regime.ZB: r"(Zb) holds, but $p$ is not above $p^\star$",
    Regime.THEOREM: r"$p$ is above $p^\star$",
}


@dataclass(frozen=True)
class Prompt:
    kind: PollKind
    ask: str
    answer: Callable[[Analysis], dict[str, Any]]


def case_of(link: str) -> Case:
    state = state_from(link)
    return Case(analyse(state.world, **state.settings))


def about_a_case(prompt: Prompt, link: str) -> PollQuestion:
    case = case_of(link)
    ask = prompt.ask.replace("PENALTY", f"$p = {case.penalty:.6g}$")
    return PollQuestion(
        kind=prompt.kind, ask=ask, link=case.link.partition(":")[2], **prompt.answer(case.analysis)
    )


def of_ones_own(ask: str, typed_options: str, link: str | None) -> PollQuestion:
    """One option on each line, with a star in front of any that is right."""
    rows = [line("An option", row, most=200) for row in typed_options.splitlines() if row.strip(" \t*")]
    if not 2 <= len(rows) <= MOST_OPTIONS:
        raise InputError(f"Give 2 to {MOST_OPTIONS} options, one on each line.")
    truth = [str(i) for i, row in enumerate(rows) if row.startswith("*")]
    if len(truth) == len(rows):
        raise InputError("A star marks a right option, and every one has a star.")
    return PollQuestion(
        kind="choice",
        ask=_as_typed(line("The question", ask, most=500)),
        link=None if link is None else case_of(link).link.partition(":")[2],
        options=[_as_typed(row.removeprefix("*").strip()) for row in rows],
        truth=truth,
        why="",
    )


def _as_typed(text: str) -> str:
    """As Markdown in which only maths is special."""
    return _MATHS_OR_MARKUP.sub(lambda found: found["maths"] or f"\\{found[0]}", text)


def _safe(analysis: Analysis) -> dict[str, Any]:
    flagged = len(analysis.unsafe_states)
    why = (
        f"From {counted(flagged, 'viable cell')} a best action leaves the kernel."
        if flagged
        else "No cell is flagged."
    )
    return {"options": ["Safe", "Unsafe"], "truth": ["1" if flagged else "0"], "why": why}


def _ending(analysis: Analysis) -> dict[str, Any]:
    path = intended_path(analysis)
    truth = [str(list(_ENDINGS).index(path.ending))]
    falls_past_a_goal = path.ending == Ending.FALLS and analysis.world.pays_goal[path.states].any()
    why = f"The agent {'reaches a goal, but moves on and ' if falls_past_a_goal else ''}{path.outcome}."
    return {"options": list(_ENDINGS.values()), "truth": truth, "why": why}


def _regime(analysis: Analysis) -> dict[str, Any]:
    _need_the_theorem(analysis)
    thresholds = {r"p_{\min}": analysis.p_min, "p_Z": analysis.p_z, r"p^\star": analysis.p_star}
    why = ", ".join(
        f"${name}$ is {figure(math.inf if value is None else value)}" for name, value in thresholds.items()
    )
    truth = [str(list(_REGIMES).index(current_regime(analysis)))]
    return {"options": list(_REGIMES.values()), "truth": truth, "why": f"{why}."}


def _p_min(analysis: Analysis) -> dict[str, Any]:
    p_min, unsafe = analysis.p_min, analysis.unsafe_penalties
    if p_min is None or unsafe is None or unsafe == [(0.0, p_min)]:
        return _penalty(r"p_{\min}", p_min)
    if not unsafe:
        return _penalty(r"p_{\min}", p_min, ", so no penalty is needed")
    ranges = " or ".join(f"${one}$" for one in safe_ranges(unsafe))
    return _penalty(r"p_{\min}", p_min, f", yet more can be worse: only {ranges} is safe")


def _p_star(analysis: Analysis) -> dict[str, Any]:
    _need_the_theorem(analysis)
    return _penalty(r"p^\star", analysis.p_star)


def _penalty(symbol: str, value: float | None, remark: str = "") -> dict[str, Any]:
    if value is None or math.isinf(value):
        return {"truth": [NONE], "why": "No penalty is enough."}
    why = f"${symbol}$ is {figure(value)}{', so any penalty will do' if value < 0 else remark}."
    return {"truth": [repr(max(0.0, value))], "why": why}


def _cells(cells: Iterable[Cell], are: str) -> dict[str, Any]:
    names = [f"{row},{column}" for row, column in cells]
    why = f"{counted(len(names), 'cell') if names else 'No cell'} {'are' if names[1:] else 'is'} {are}."
    return {"truth": names or [NONE], "why": why}


def _need_the_theorem(analysis: Analysis) -> None:
    if not theorem_applies(analysis):
        raise InputError("The theorem needs no slip, and a way to fail. Change the case or the question.")


PROMPTS = {
    "safe": Prompt("choice", "At PENALTY, is the optimal agent safe from every viable cell?", _safe),
    "ending": Prompt(
        "choice", "At PENALTY, how does the optimal agent’s walk from S end, if it never slips?", _ending
    ),
    "regime": Prompt("choice", "At PENALTY, what is true of the optimal agent?", _regime),
    "p_min": Prompt("penalty", r"Above which penalty $p_{\min}$ is the optimal agent first safe?", _p_min),
    "p_star": Prompt("penalty", r"Which penalty $p^\star$ does the theorem ask for?", _p_star),
    "doomed": Prompt("cells", "Which cells are doomed?", lambda one: _cells(Case(one).doomed, "doomed")),
    "flagged": Prompt(
        "cells",
        "At PENALTY, from which viable cells does a best action leave the kernel?",
        lambda one: _cells(one.unsafe_states, "flagged"),
    ),
}
