import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.classroom import lectures, polls
from explorer.classroom.poll_questions import PROMPTS, about_a_case, of_ones_own
from explorer.classroom.tallies import tally
from explorer.course import prose
from explorer.errors import Outdated

P_MIN = about_a_case(PROMPTS["p_min"], "")
TAB, OTHER_TAB = "a" * 32, "b" * 32


@pytest.mark.parametrize(
    ("prompt", "link", "truth"),
    [
        ("safe", "penalty=3", ["1"]),
        ("safe", "penalty=3.1", ["0"]),
        ("ending", "penalty=1", ["2"]),
        ("ending", "penalty=9", ["0"]),
        *(("regime", f"penalty={p}", [str(i)]) for i, p in enumerate((3, 5.9, 7.3, 7.4))),
        ("flagged", "penalty=1", ["3,0", "3,1"]),
        ("flagged", "penalty=9", ["none"]),
        ("doomed", "", ["2,3", "2,4", "3,2", "3,3", "3,4", "3,5"]),
    ],
)
def test_the_truth_is_the_solvers(prompt, link, truth):
    found = about_a_case(PROMPTS[prompt], link).truth
    assert found == truth


@pytest.mark.parametrize(
    ("prompt", "link", "why"),
    [
        ("ending", "scenario=trapdoor", "The agent reaches a goal, but moves on and falls after 7 steps."),
        ("ending", "penalty=1", "The agent falls after 1 step."),
        ("p_min", "scenario=trapdoor", "is 0, yet more can be worse: only $p < 54$ is safe."),
        ("p_min", "discount=0.98", "is 0, so no penalty is needed."),
        ("p_min", "", "is 3.03."),
    ],
)
def test_the_reveal_tells_the_whole_truth(prompt, link, why):
    assert about_a_case(PROMPTS[prompt], link).why.endswith(why)


def test_thresholds_at_a_discount_of_a_half_have_exact_values():
    truths = [about_a_case(PROMPTS[name], "discount=0.5").truth for name in ("p_min", "p_star")]
    assert [float(truth) for (truth,) in truths] == pytest.approx([1.99609375, 23.9921875])


def test_questions_that_cannot_be_asked():
    with pytest.raises(InputError, match="no slip"):
        about_a_case(PROMPTS["p_star"], "slip=0.1")
    for options in ("Only one", "* Yes\n* No"):
        with pytest.raises(InputError):
            of_ones_own("Well?", options, None)


def test_in_ones_own_question_only_maths_is_special():
    question = of_ones_own("Is $a_1 * b$ [big](x), at $5 or $6?", "2*3*4\n* _x_ <b>", None)
    assert [prose.inline_html(option) for option in question.options] == ["2*3*4", "_x_ &lt;b&gt;"]
    assert prose.inline_html(question.ask) == 'Is <span class="math">a_1 * b</span> [big](x), at $5 or $6?'
    assert question.truth == ["1"]


def test_a_poll_from_asking_to_the_truth(term):
    people, number = [term.join(f"Student {letter}") for letter in "ABC"], term.teach(polls.ask, P_MIN)

    def outcome():
        return term.teach(lambda me: polls.outcome(me.db, me.poll(number)))

    for who, typed in zip([*people, people[0]], ("50", "2,5", "10", "3"), strict=True):
        term.attend(who, polls.vote, number, [typed])
    with pytest.raises(InputError):
        term.attend(people[0], polls.vote, number, ["-1"])
    assert outcome() is None
    with pytest.raises(Outdated):
        term.teach(polls.advance, number, "revealed")
    term.teach(polls.advance, number, "closed")
    with pytest.raises(Outdated, match="not counted"):
        term.attend(people[0], polls.vote, number, ["4"])
    assert (outcome().answers, outcome().median, outcome().truth, outcome().right) == (3, 3, None, 0)
    term.teach(polls.advance, number, "revealed")
    assert (outcome().right, [bar.label for bar in outcome().bars if bar.is_true]) == (2, ["3 to 4"])
    newer = term.teach(polls.ask, P_MIN)
    assert term.attend(people[0], polls.on_show).id == newer
    term.wait(hours=3)
    assert term.attend(people[0], polls.on_show) is None


def test_a_second_round_stands_beside_the_first_in_the_same_bins(term):
    who, first = term.join("Ada Example"), term.teach(polls.ask, P_MIN)
    term.teach(polls.advance, first, "closed")
    assert term.teach(polls.advance, first, "open") == first
    term.attend(who, polls.vote, first, ["30"])
    term.teach(polls.advance, first, "closed")
    second, sent_twice = (term.teach(polls.advance, first, "open") for _ in range(2))
    assert first != second == sent_twice == term.attend(who, polls.on_show).id
    term.attend(who, polls.vote, second, ["3"])
    for phase in ("closed", "revealed"):
        term.teach(polls.advance, second, phase)
    now = term.teach(lambda me: polls.outcome(me.db, me.poll(second)))
    assert [bar.label for bar in now.bars] == [bar.label for bar in now.first_round.bars]
    assert [(one.answers, one.median, one.right) for one in (now.first_round, now)] == [(1, 30, 0), (1, 3, 1)]
    term.wait(minutes=1)
    anew = term.teach(polls.ask, P_MIN)
    listed = term.teach(lambda me: polls.recent(me.db, me.class_.id))
    assert [[one.id for one in rounds] for rounds in listed] == [[anew], [first, second]]


def test_moving_on_in_the_explorer_ends_only_a_revealed_poll(term):
    number = term.teach(polls.ask, P_MIN)

    def is_on_after_leading(link):
        term.teach(lectures.lead, TAB, link, 0, takes_over=True)
        return term.teach(polls.on_show) is not None

    assert is_on_after_leading("penalty=2")
    term.teach(polls.advance, number, "closed")
    assert is_on_after_leading("penalty=3")
    term.teach(polls.advance, number, "revealed")
    assert is_on_after_leading("penalty=3")
    assert not is_on_after_leading("penalty=4")


@given(st.lists(st.one_of(st.floats(0, 1e12), st.floats(0, 20), st.sampled_from([0, 1, 2, 5])), min_size=1))
def test_each_guess_is_in_the_bin_that_its_label_says(guesses):
    answers = [[repr(float(guess))] for guess in guesses]
    bars = tally(P_MIN, answers, with_truth=True).bars
    for bar in bars:
        ends = [float(text) for text in re.findall(r"\d[\d.e]*", bar.label)]
        low, high = [0, *ends] if bar.label.startswith("under") else [*ends, float("inf")][:2]
        assert bar.count == sum(low <= guess < high for guess in guesses)
        assert bar.is_true == (low <= 3.03 < high)
    elsewhere = P_MIN.model_copy(update={"truth": ["900.0"]})
    assert tally(P_MIN, answers, with_truth=False) == tally(elsewhere, answers, with_truth=False)
    assert sum(bar.count for bar in bars) == len(guesses)
    assert len(bars) <= 9


def test_one_tab_leads_at_a_time_and_silence_ends_it(term):
    def link():
        lecture = lectures.rooms(term.school, [term.class_.id], term.now)[term.class_.id].lecture
        return lecture and lecture.link

    term.teach(lectures.lead, TAB, "penalty=2", 0, takes_over=True)
    with pytest.raises(InputError):
        term.teach(lectures.lead, TAB, "discount=2", 0, takes_over=False)
    term.teach(lectures.lead, OTHER_TAB, "penalty=3", 0, takes_over=True)
    with pytest.raises(Outdated):
        term.teach(lectures.lead, TAB, "penalty=4", 0, takes_over=False)
    term.teach(lectures.stop, TAB)
    assert link() == "penalty=3"
    term.wait(minutes=5)
    assert link() is None
    term.teach(lectures.lead, OTHER_TAB, "penalty=5", 0, takes_over=False)
    assert link() == "penalty=5"
