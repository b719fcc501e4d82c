import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import InputError
from explorer.worlds.editing import painted, resized
from explorer.worlds.grid import Tile
from explorer.worlds.text import MOST_CHARACTERS
from tests.strategies import maps, world_of

ROWS = ("S.G#", "D~~.", "XXXX")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffS.G#\r\nD~~.\r\nXXXX\r\n",
        "S.G#\rD~~.\rXXXX",
        "s.g#\nd~~.\nxxxx",
        "SFG#\nD~~f\nHhXX",
        "\n\n  S . G #  \n\n  D ~ ~ .\n  X X X X\n \n",
        "S\t.\tG\t#\nD\u00a0~\u00a0~\u00a0.\nX X X X",
        '"S",".","G","#"\n"D","~","~","."\n"X","X","X","X"',
        "S,.,G,#\nD,~,~,.\nX,X,X,X\n,,,\n",
        ";;;;;\n;S;.;G;#;\n;D; ~; ~; .;\n;X;X;X;X;",
        "S,\t.,\tG,\t#\nD,\t~,\t~,\t.\nX,\tX,\tX,\tX",
        "S.G#\n\t\tD~~.\n\t\tXXXX",
        "S  .  G  #\nD  ~  ~  .\nX  X  X  X",
        '["S.G#",\n "D~~.",\n "XXXX"]\n',
        "desc = (\n    'S.G#',\n    'D~~.',\n    'XXXX',\n)",
        '"S.G#", "D~~.", "XXXX"',
        '"S.G#", "D~~.",\n"XXXX"',
        "S.G#;D~~.;XXXX",
        "[S,.,G,#; D,~,~,.; X,X,X,X]",
        '["S,.,G,#", "D,~,~,.", "X,X,X,X"]',
        "[['S', '.', 'G', '#'],\n ['D', '~', '~', '.'], ['X', 'X', 'X', 'X']]",
    ],
)
def test_maps_as_people_save_them(text, tmp_path):
    (tmp_path / "map.txt").write_bytes(text.encode())
    assert explorer.parse_map(text).rows == explorer.load_world(tmp_path / "map.txt").rows == ROWS


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("S..\n\n..\n", "Line 3 has 2 cells, but line 1 has 3"),
        ("S..\n. ?.", r"Line 2, column 3: unknown character '\?'"),
        ("S…\nXXXX", "Line 1, column 2.*horizontal ellipsis"),
        ("My map\nS.X", "Line 1, column 1: unknown character 'M'"),
        ("...\nXXX", "no start"),
        ("S..\n.s.", "Line 2 has a second start S; the first is on line 1"),
        ("SS", "Line 1 has a second start"),
        ("S,,G\nX,X", "Line 1 has an empty cell"),
        (",S,G\nX,X,", "Line 1 has an empty cell"),
        ("S\t\t\tG\nX\t\t\tX", "Line 1 has an empty cell"),
        ("\tS\tG\nX\tX\t", "Line 1 has an empty cell"),
        ("#######\n#S X G#\n#     #\n#######", "Line 2 .* no empty cell"),
        ("S   G\nX   X", "Line 1 has an empty cell"),
        ("S .   G\nX X   X", "Line 1 has an empty cell"),
        (" S.\nXX ", "Line 1 has an empty cell"),
        ("S,G\n,\nX,X", "Line 2 has an empty cell"),
        ("S,F,G;H,H,H", "two kinds of separator"),
        ("S F G; H H H", "two kinds of separator"),
        ('"S F", "H G"', "two kinds of separator"),
        ("SFF FHF FFG", "one row to a line"),
        ("S..,..G\nXXX,XXX", "one row to a line"),
        ('["SFF", "FH"]', "Row 2 has 2 cells, but row 1 has 3"),
        (["S  G", "X  X"], "Row 1 has an empty cell"),
        ([["S", "", "G"]], "Row 1 has an empty cell"),
        (None, "a string, or a list of rows"),
        (b"S.G", "a string, or a list of rows"),
        (np.zeros((2, 2)), "a string, or a list of rows"),
        pytest.param("S" + "." * 1_000_000, "too large.*1,000,000 cells", id="cells"),
        pytest.param("S" + " " * MOST_CHARACTERS, "too large.*characters", id="characters"),
    ],
)
def test_a_bad_map_is_refused_with_cause_and_place(text, complaint):
    with pytest.raises(InputError, match=complaint):
        explorer.parse_map(text)


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    for path, complaint in [
        ("clif", "Built in: cliff"),
        (tmp_path, "Cannot read"),
        (np.zeros((2, 2)), "not a ndarray"),
        (["SF", "HG"], "use parse_map"),
    ]:
        with pytest.raises(InputError, match=complaint):
            explorer.load_world(path)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_file_is_read_in_any_usual_encoding(encoding, tmp_path):
    (tmp_path / "map.txt").write_text("\n".join(map("\xa0".join, ROWS)), encoding)
    assert explorer.load_world(tmp_path / "map.txt").rows == ROWS


@given(maps(), st.sampled_from([list, tuple, lambda rows: [list(row) for row in rows]]))
def test_a_list_of_rows_equals_its_printed_form(rows, convert):
    assert explorer.parse_map(convert(rows)) == explorer.parse_map(repr(convert(rows))) == world_of(rows)


def test_the_description_array_of_a_lake_is_read():
    assert explorer.parse_map(np.asarray(["SF", "HG"], dtype="c")).rows == ("S.", "XG")


@given(maps(), st.sampled_from([",", ";", "\t"]), st.data())
def test_a_blank_cell_never_shifts_a_tile(rows, delimiter, data):
    blanked = [["" if tile == "." and data.draw(st.booleans()) else tile for tile in row] for row in rows]
    try:
        world = explorer.parse_map("\n".join(map(delimiter.join, blanked)))
    except InputError:
        assert any("" in row for row in blanked)
    else:
        # Blank rows, and blank columns at either edge, are a spreadsheet's padding.
        filled_rows = [row for row in blanked if any(row)]
        columns = [index for index in range(len(rows[0])) if any(row[index] for row in filled_rows)]
        assert list(map(list, world.rows)) == [row[columns[0] : columns[-1] + 1] for row in filled_rows]


@given(st.text("SsGD~X#.Fh,; \t\r\n\x00\x1cé\ufeff", max_size=30))
def test_any_text_gives_a_solvable_world_or_a_message(text):
    try:
        world = explorer.parse_map(text)
    except InputError:
        return
    assert explorer.analyse(world).kernel_size >= 1


@given(maps(), st.sampled_from(Tile), st.integers(0, 5), st.integers(0, 3))
def test_painting_changes_one_cell_and_keeps_one_start(rows, tile, row, column):
    world = world_of(rows)
    cell = (row % world.shape[0], column % world.shape[1])
    if cell != world.start:
        edited = painted(world, tile, cell)
        assert edited == world_of(edited.rows)
        assert edited.rows[cell[0]][cell[1]] == tile
        assert sum(map(str.__ne__, str(world), str(edited), strict=True)) <= 1 + (tile == Tile.START)


def test_resizing_keeps_the_bottom_left_corner_and_the_start():
    assert resized(world_of(ROWS), 4, 5).rows == (".....", "S.G#.", "D~~..", "XXXX.")
    assert resized(world_of(ROWS), 2, 3).rows == ("S~~", "XXX")
