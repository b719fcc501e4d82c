"""What holds for every lab."""

import json
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError
from explorer.bundled import ASSETS
from explorer.labs.catalogue import all_labs
from explorer.labs.pictures import Axis
from explorer.labs.result import Progress
from explorer.labs.settings import Choice, Count, Keys, Slider, Start, Whole
from explorer.ui.labs import jobs
from explorer.ui.labs.figure import COLOURS
from explorer.ui.labs.frames import frame_steps, progress_report
from explorer.ui.labs.ticks import ticks
from explorer.ui.lanes import Busy
from explorer.ui.scales import stops
from tests.labs.brief import few_seeds
from tests.strategies import maps

LABS = all_labs()
VIEWS = [(name, view) for name, lab in LABS.items() for view in lab.views]


def texts(setting):
    if isinstance(setting, Count):
        return st.sampled_from([*setting.ends, *range(setting.ends[0], 5)])
    if isinstance(setting, Slider):
        return st.sampled_from([text for _, text in stops(setting)]) | st.sampled_from(setting.bounds)
    if isinstance(setting, Choice):
        return st.sampled_from(list(setting.options))
    if isinstance(setting, Start):
        return st.sampled_from(["S", "0", "3", "1,1"])
    if isinstance(setting, Keys):
        return st.text(list(setting.keys), max_size=150)
    return st.sampled_from(list(setting.options)) | maps().map("-".join)


def queries(lab):
    return st.fixed_dictionaries(
        {}, optional={name: texts(one) for name, one in lab.settings.declared().items()}
    )


def another_value(setting):
    if isinstance(setting, Start):
        return "0"
    if isinstance(setting, Slider):
        return setting.ends[0] + 1 if isinstance(setting, Whole) else stops(setting)[2][1]
    options = setting.keys if isinstance(setting, Keys) else setting.options
    return next(option for option in options if option != setting.write(setting.default))


def frame_of(lab, view, query):
    result = lab.run(query, is_local=False)
    for count, step in enumerate(frame_steps(lab, view, result)):
        if isinstance(step, Progress) and count in (0, 1, 7, 100):
            assert ("sketch" in json.loads(progress_report(lab, view, result.settings, step))) == bool(
                step.draft
            )
        assert isinstance(step, str) or 0 <= step.share <= 1
    return json.loads(step)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_any_settings_are_drawn_and_their_link_restores_them(name, view):
    lab = LABS[name]
    learns_at_length = "seed" in lab.views[view].controls and lab.views[view].needs and lab.scaled_down

    @settings(max_examples=3 if learns_at_length else 12)
    @given(queries(lab))
    def check(query):
        assert_drawn_and_restored(lab, view, query | few_seeds(lab))

    check()


def assert_drawn_and_restored(lab, view, query):
    try:
        frame = frame_of(lab, view, query)
    except InputError as error:
        refusal = str(error)
    else:
        refusal = None
        words = " ".join([*frame["verdict"].values(), *(text for _, text in frame["figures"])])
        assert not {"nan", "None", "inf"} & set(words.replace(".", " ").replace("inf V", "").split())
        for picture in (one for one in frame["pictures"] if one["kind"] == "chart"):
            used = {
                colour
                for one in picture["models"].values()
                for colour in one.get("data", {}).get("colour", [])
            }
            assert used <= set(COLOURS)
        link = {key: text for key, text in frame["link"].items() if text is not None}
        followed, faults = lab.follow_link(link)
        assert not faults
        assert frame_of(lab, followed.get("view", next(iter(lab.views))), followed) == frame
    assert refusal is None or any(
        why in refusal for why in ("rewards of its own", "viable start", "start cannot")
    )


@pytest.mark.parametrize("name", LABS)
def test_a_lab_has_all_its_parts(course, name):
    lab, lesson = LABS[name], course.lesson_of_lab(name)
    assert lab.question.endswith("?")
    assert lesson.predictions
    assert sum(exercise.is_marked for exercise in course.exercises_of(lesson.id)) >= 2
    assert len(course.cards_of(lesson.id)) >= 4
    assert (ASSETS / f"templates/labs/icons/{name}.svg").is_file()
    offered = {key for view in lab.views.values() for key in [*view.controls, *view.more]}
    assert offered == set(lab.settings.declared())
    for one in lab.tries:
        assert lab.follow_link(query := dict(parse_qsl(one.query))) == (query, {})


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_a_view_offers_every_setting_that_changes_it(name, view):
    lab = LABS[name]
    shown = lab.views[view]
    others = {
        key: another_value(one)
        for key, one in lab.settings.declared().items()
        if key not in [*shown.controls, *shown.more]
    }
    plain, changed = frame_of(lab, view, few_seeds(lab)), frame_of(lab, view, few_seeds(lab) | others)
    assert [plain[key] for key in ("verdict", "pictures", "figures")] == [
        changed[key] for key in ("verdict", "pictures", "figures")
    ]


@given(st.floats(-1e9, 1e9), st.floats(1e-3, 1e9), st.booleans())
def test_an_axis_has_a_few_distinct_ticks(start, span, is_log):
    axis = Axis.around(
        "",
        abs(start) + 1e-6 if is_log else start,
        abs(start) + span if is_log else start + span,
        is_log=is_log,
    )
    found = ticks(axis)
    assert 2 <= len(set(found.values())) == len(found) <= 9


class TestJobs:
    @pytest.fixture(autouse=True)
    def one_step_to_a_slice(self, monkeypatch):
        monkeypatch.setattr(jobs, "SECONDS_IN_A_SLICE", 0)
        self.jobs, self.done = jobs.Jobs(), []

    def ask(self, wish, page="a", visitor="me"):
        def steps():
            for step in range(2):
                self.done.append((wish, step))
                yield Progress("Counting", step / 2)
            yield f"frame {wish}"

        return self.jobs.advance(visitor, page, wish, steps)

    def test_work_goes_on_only_while_it_is_asked_for_and_is_then_shared(self):
        assert [self.ask(1).share, self.done] == [0, [(1, 0)]]
        assert [self.ask(1).share, self.ask(1)] == [0.5, "frame 1"]
        assert self.ask(1, visitor="you") == "frame 1"
        assert self.done == [(1, 0), (1, 1)]

    def test_a_new_wish_replaces_only_its_own_pages_job(self):
        for wish, page in [(1, "a"), (2, "b"), (3, "a"), (2, "b"), (1, "a")]:
            self.ask(wish, page)
        assert self.done == [(1, 0), (2, 0), (3, 0), (2, 1), (1, 0)]

    def test_one_visitor_cannot_fill_the_table(self):
        for page in range(jobs.MOST_UNFINISHED["visitor"]):
            self.ask(1, str(page))
        with pytest.raises(Busy):
            self.ask(1, "one more")
        assert self.ask(1, visitor="you").share == 0
