"""What docs/lecture.md quotes is what its links show."""

import re
from urllib.parse import parse_qsl

import numpy as np

from explorer.classroom.poll_questions import PROMPTS, about_a_case, case_of
from explorer.cliff.journeys import intended_path, run
from explorer.cliff.regimes import current_regime
from explorer.cliff.verdict import safe_ranges
from explorer.figures import figure
from tests.harness import ROOT

PLAN = (ROOT / "docs/lecture.md").read_text("utf-8").replace("\\*", "*")
STEPS = re.findall(r"<http://localhost:5006/([^?>]*)\?([^>]*)> (.*)", PLAN)
"""The path, the query and the words of each row."""


class Shown:
    def __init__(self, query, typed=""):
        self.analysis = it = case_of(f"{query}&{typed}").analysis
        self.p, self.p_min, self.p_z, self.p_star = map(
            figure, (it.settings["penalty"], it.p_min, it.p_z, it.p_star)
        )
        self.flagged, self.regime = len(it.unsafe_states), current_regime(it)
        self.outcome, self.falls = intended_path(it).outcome, run(it, np.random.default_rng(0)).falls[-1]


def giving_up(query):
    it = Shown(query)
    yield f"At p = {it.p}, {it.flagged} cells are flagged and {it.falls} of 100 fall"
    yield f"p_min is {it.p_min}"


def first_poll(query):
    (truth,) = about_a_case(PROMPTS[dict(parse_qsl(query))["prompt"]], query).truth
    yield f"p_min is {figure(float(truth))}"


def tie(query):
    it = Shown(query)
    assert 0 < it.falls < 100
    yield f"one of {len(it.analysis.optimal_actions[3][0])} best moves at S"
    yield f"At 3.1 the agent {Shown(query, 'penalty=3.1').outcome}"


def unproved(query):
    it = Shown(query)
    regimes = [Shown(query, typed).regime for typed in ("", "penalty=6", "penalty=8")]
    assert regimes == ["safe, not proved", "(Zb) holds", "theorem holds"]
    yield f"{it.p} is safe, but not proved. (Zb) proves it above p_Z = {it.p_z}"
    yield f"the theorem above p* = {it.p_star}"


def short_sight(query):
    it, patient = Shown(query), Shown(query, "discount=0.98")
    assert patient.analysis.unsafe_penalties == []
    yield f"At {it.analysis.settings['discount']}, p_min is {it.p_min} and p* is {it.p_star}"
    yield f"At 0.98 no penalty is needed, and p* is {patient.p_star}"


def past_p_star(query):
    it = Shown(query)
    yield f"With slip {it.analysis.settings['slip']}, p = {it.p} is above p* = {it.p_star}"
    yield f"{it.flagged} cells are flagged and p_min is {it.p_min}"
    yield f"Without slip, p_min is {Shown(query, 'slip=0').p_min}"


def second_poll(query):
    question = about_a_case(PROMPTS[dict(parse_qsl(query))["prompt"]], query)
    assert question.ask.replace("$", "") in PLAN
    yield f"It is {question.options[int(question.truth[0])].lower()} from {Shown(query).flagged} viable cell"


def trapdoor(query):
    it = Shown(query)
    yield f"At {it.p} the agent takes the slide, and {it.outcome}"
    (safe_range,) = safe_ranges(it.analysis.unsafe_penalties)
    yield f"At 50 it is {Shown(query, 'penalty=50').regime}: only {safe_range} is"


def test_each_figure_is_the_solvers():
    rows = [giving_up, first_poll, tie, unproved, short_sight, past_p_star, second_poll, trapdoor]
    for quotes, (_, query, words) in zip(rows, STEPS, strict=True):
        for quote in quotes(query):
            assert re.search(re.escape(quote) + r"(?!\.?\d)", words), quote


def test_its_exercises_and_lessons_are_in_the_course(course):
    marks = {"all": "Explorer shows it", "some": "Explorer shows part", "perhaps": "Explorer may show it"}
    offered = {(one.title, marks.get(one.can_be_read_off, "")) for one in course.exercises.values()}
    afterwards = PLAN.partition("## Afterwards")[2]
    _, *assigned = re.findall(r"^\| (.+?) \|.*\| ?(.*?) \|$", afterwards, re.M)
    assert len(assigned) == 4
    assert set(assigned) <= offered
    to_read = re.findall(r"\*(.+?)\*", afterwards.partition("The lessons")[2])
    assert set(to_read) <= {lesson.title for lesson in course.lessons.values()}
