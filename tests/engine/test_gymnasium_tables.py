"""A Gymnasium table is solved as given, or refused."""

from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import InputError

DISCOUNT, PENALTY = 0.8, 3.0


def iterate_values(table, failure_states=(), discount=DISCOUNT):
    """Plain value iteration on the raw table."""
    values = [-PENALTY if state in failure_states else 0.0 for state in range(len(table))]

    def back_up(outcomes):
        return sum(
            float(p) * (float(r) + discount * values[y] * (not terminated or y in failure_states))
            for p, y, r, terminated in outcomes
        )

    for _ in range(130):
        values = [
            value if state in failure_states else max(map(back_up, table[state].values()), default=0.0)
            for state, value in enumerate(values)
        ]
    return values


def solve_table(table, **settings):
    return explorer.solve(explorer.from_gymnasium(SimpleNamespace(P=table)), **settings)


class TableWrapper(gymnasium.Wrapper):
    def __init__(self, name, table):
        super().__init__(gymnasium.make(name))
        self.P = table


@st.composite
def tables(draw):
    state_count, dtype = draw(st.integers(1, 5)), draw(st.sampled_from([np.float32, np.float64]))
    outcome = st.tuples(st.integers(0, 9), st.integers(0, state_count - 1), st.integers(-2, 2), st.booleans())

    def normalise(outcomes):
        total = sum(weight for weight, *_ in outcomes)
        return [(dtype(weight / total), y, dtype(r), terminated) for weight, y, r, terminated in outcomes]

    outcomes = st.lists(outcome, min_size=1, max_size=3).filter(lambda rows: rows[0][0]).map(normalise)
    return {x: draw(st.dictionaries(st.integers(0, 3), outcomes, max_size=3)) for x in range(state_count)}


@given(tables(), st.sets(st.integers(0, 4), max_size=2), st.sampled_from([None, "FrozenLake-v1", "Taxi-v4"]))
def test_values_equal_value_iteration_on_the_raw_table(table, failure_states, wrapped_name):
    failure_states &= set(range(1, len(table)))
    environment = TableWrapper(wrapped_name, table) if wrapped_name else SimpleNamespace(P=table)
    world = explorer.from_gymnasium(environment, failure=failure_states)
    values = explorer.solve(world, discount=DISCOUNT, penalty=PENALTY).values
    assert values == pytest.approx(iterate_values(table, failure_states), abs=1e-5)


@given(tables())
def test_only_actions_of_the_table_are_optimal(table):
    for state, actions in enumerate(solve_table(table).optimal_actions):
        assert set(actions) <= set(table[state]) or not table[state]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        pytest.param(
            {
                0: {0: [(1.0, 0, 1.0, True)], 1: [(1.0, 1, 0.0, False)]},
                1: {0: [(1.0, 1, 5.0, True)], 1: [(1.0, 2, -1.0, True)]},
                2: {0: [(1.0, 2, 0.0, True)], 1: [(1.0, 2, 0.0, True)]},
            },
            [4.5, 5, 0],
            id="termination names a live state",
        ),
        pytest.param(
            {0: {0: [(1.0, 0, 0.0, True)]}, 1: {0: [(1.0, 0, 1.0, True)], 1: [(1.0, 0, 7.0, True)]}},
            [0, 7],
            id="uneven actions",
        ),
        pytest.param(
            {0: {0: [(p, 0, 1.0, False) for p in np.array([0.8, 0.2], "float32")]}}, [10], id="float32"
        ),
        pytest.param([[[(1, 0, 2, False)], [(1, 0, 30, True)]]], [30], id="lists"),
    ],
)
def test_known_tables(table, expected):
    assert solve_table(table, discount=0.9).values == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("name", ["FrozenLake-v1", "Blackjack-v1"])
def test_the_outermost_table_is_solved(name):
    environment = gymnasium.wrappers.TimeLimit(TableWrapper(name, {0: {0: [(1.0, 0, 1.0, False)]}}), 5)
    assert explorer.solve(explorer.from_gymnasium(environment)).values == pytest.approx([10])


def test_taxi_equals_value_iteration():
    values = explorer.solve(explorer.load_world("gym:Taxi-v4,is_rainy=true"), discount=DISCOUNT).values
    assert values == pytest.approx(iterate_values(gymnasium.make("Taxi-v4", is_rainy=True).unwrapped.P))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({}, r"P\[0\] is missing"),
        ({1: {0: [(1, 1, 0, False)]}}, r"P\[0\] is missing"),
        ({0: {"left": [(1, 0, 0, False)]}}, r"P\[0\] has the key 'left'"),
        ({0: {0: [(1, 0, 0)]}}, r"P\[0\]\[0\] is .*expected a list of"),
        ({0: {0: [(0.99, 0, 0, False)]}}, r"P\[0\]\[0\] sum to 0.99"),
        ({0: {0: []}}, "sum to 0"),
        ({0: {0: [(-0.5, 0, 0, False), (1.5, 0, 0, False)]}}, "probability -0.5"),
        ({0: {0: [(1, 1, 1, True)]}}, "next state 1; expected 0 to 0"),
        ({0: {0: [(1, 0.5, 1, False)]}}, "next state 0.5"),
        ({0: {0: [(1, 0, np.nan, False)]}}, "reward nan"),
        ({0: {0: [(1, 0, 1, "False")]}}, "terminated='False'"),
        ({0: {10**9: [(1, 0, 1, False)]}}, "the limit"),
        (7, "P is 7"),
    ],
)
def test_an_invalid_entry_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        solve_table(table)


def test_a_wrapper_that_changes_rewards_is_refused():
    environment = gymnasium.wrappers.TransformReward(gymnasium.make("FrozenLake-v1"), lambda r: 2 * r)
    with pytest.raises(InputError, match=r"TransformReward.*environment\.unwrapped"):
        explorer.from_gymnasium(environment)


def test_a_wrapper_that_changes_only_observations_is_accepted():
    environment = gymnasium.wrappers.FlattenObservation(gymnasium.make("FrozenLake-v1"))
    assert explorer.from_gymnasium(environment).shape == (4, 4)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("reward_schedule=(1,-1,0)", {"reward_schedule": (1, -1, 0)}),
        ('desc=["SFG"]', {"desc": ["SFG"]}),
        ("desc=['SF', 'HG'], is_slippery=FALSE", {"desc": ["SF", "HG"], "is_slippery": False}),
        ("success_rate=5e−1,map_name=8x8", {"success_rate": 0.5, "map_name": "8x8"}),
    ],
)
def test_options_in_a_name_mean_what_they_do_in_python(text, options):
    expected = explorer.solve(explorer.from_gymnasium("FrozenLake-v1", **options)).values
    assert expected.max() > 0
    assert (
        explorer.solve(explorer.load_world(f"gym:FrozenLake-v1,{text}")).values.tolist() == expected.tolist()
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gym:Taxi-v4,fickle_passenger=true", "leaves that option out"),
        ("gym:FrozenLake-v1,desc=[SFG]", "single quotes"),
        ('gym:FrozenLake-v1,desc=["SXG"]', "the letter 'X'"),
        ("gym:FrozenLake-v1,map_name=4x4,map_name=8x8", "twice"),
        ("gym:FrozenLake-v1,is_slippery=false,big", "name=value"),
    ],
)
def test_an_option_that_would_be_misread_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        explorer.load_world(name)


def test_an_edited_cliff_keeps_a_reward_that_is_no_fall():
    environment = gymnasium.make("CliffWalking-v1")
    environment.unwrapped.P[13][1] = [(1.0, 14, -100, False)]
    mdp = explorer.from_gymnasium(environment).mdp()
    assert (mdp.successors[13, 1, 0], mdp.rewards[13, 1]) == (14, -100)


def test_a_lake_whose_holes_do_not_end_the_episode_is_solved_as_given():
    lake = gymnasium.make("FrozenLake-v1").unwrapped
    for row in lake.P.values():
        for action, outcomes in row.items():
            row[action] = [(p, y, r, y == 15) for p, y, r, _ in outcomes]
    lake.P[5] = {action: [(1.0, 0, 0, False)] for action in range(4)}
    values = explorer.solve(explorer.from_gymnasium(lake), discount=DISCOUNT).values
    assert values == pytest.approx(iterate_values(lake.P))


def test_a_subclass_that_overrides_step_is_refused():
    class CostlyLake(type(gymnasium.make("FrozenLake-v1").unwrapped)):
        def step(self, action):
            state, reward, *rest = super().step(action)
            return state, reward - 1, *rest

    with pytest.raises(InputError, match="CostlyLake overrides step"):
        explorer.from_gymnasium(CostlyLake())
