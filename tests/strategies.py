"""Random maps and settings. Round settings are favoured, because they are the ones that tie."""

from hypothesis import strategies as st

import explorer


def world_of(rows):
    return explorer.parse_map("\n".join(rows))


@st.composite
def maps(draw, most_rows=6, most_columns=4):
    height, width = draw(st.integers(1, most_rows)), draw(st.integers(1, most_columns))
    random = draw(st.randoms(use_true_random=True))
    tiles = random.choices(random.choice(["....~~XG#D", "..~~~~XXG#", ".....X", "~~~X#.G"]), k=height * width)
    tiles[random.randrange(len(tiles))] = "S"
    return ["".join(tiles[row * width : (row + 1) * width]) for row in range(height)]


SLIPS = st.sampled_from([0.1, 0.3, 0, 0.5, 1e-6, 0.01, 0.9, 0.999, 1])
PENALTIES = st.sampled_from([1, 0, 0.01, 2, 10, 100, 1e6])


def rules(slips=SLIPS):
    """Every setting but the penalty."""
    return st.fixed_dictionaries(
        {
            "discount": st.sampled_from([0.9, 0.5, 0.05, 0.6, 0.99, 0.999]),
            "slip": slips,
            "living_cost": st.sampled_from([1, 0, 3, -1, -0.25, 0.05]),
            "goal_reward": st.sampled_from([1, 0, 5, -1, -2]),
        }
    )
