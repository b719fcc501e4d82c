import json
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

import explorer
from explorer.cli.main import main
from tests.harness import COMMAND, ROOT


def solve(*arguments):
    return CliRunner().invoke(main, ["solve", *map(str, arguments)])


def test_json_is_strict_and_is_what_python_gives():
    result = solve("trapdoor", "--discount", "0,6", "--slip", 0.3, "--living-cost", "1e0", "--json")
    printed = json.loads(result.stdout, parse_constant=pytest.fail)
    analysis = explorer.analyse(explorer.load_world("trapdoor"), discount=0.6, slip=0.3)
    assert printed == analysis.to_dict()
    assert printed["unsafe_penalties"][-1][1] is None
    assert (
        printed["values"][2][0] is printed["optimal_actions"][2][0] is printed["safety_measure"][2][0] is None
    )
    assert all(hasattr(analysis, key) for key in printed)


def test_the_report_shows_verdict_board_and_table():
    text = solve().stdout
    for part in ["Unsafe at p = 1.", "S!↓", "G →o", "3.026431", "5.94601", "7.340753", "(3, 0) (3, 1)"]:
        assert part in text


def test_a_negative_cost_is_a_value_and_not_an_option():
    assert json.loads(solve("--living-cost", "-1e-1", "--json").stdout)["r_xu"] == 0.1


def test_a_large_map_gives_the_rest_and_says_what_is_missing(tmp_path):
    (tmp_path / "map.txt").write_text("\n".join(["S" + "." * 99, *["." * 100] * 40, "X" * 100]))
    result = solve(tmp_path / "map.txt", "--slip", 0.1)
    assert result.exit_code == 0
    assert "p_min was not computed" in result.stdout
    assert "too large to draw" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--discount", 1], "Discount must be from 0.001 to 0.999, not 1"),
        (["--discount", 0], "Discount must be from 0.001"),
        (["--slip", "nan"], "Slip must be a number, not 'nan'"),
        (["--penalty", -1], "Penalty must be from 0 to 1e12"),
        (["--penalty", "inf"], "It must be a finite number"),
        (["--penalty", "1,000"], "ambiguous: write 1000 or 1.000"),
        (["--goal-reward", "lots"], "Goal reward must be a number"),
        (["nowhere"], "no map file or built-in world 'nowhere'"),
        (["--cost", 1], "No such option"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, complaint):
    result = solve(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


@pytest.mark.parametrize(
    "settings", [{"slip": float("nan")}, {"slip": "0.1"}, {"penalty": 10**400}, {"gamma": 0.9}]
)
def test_python_refuses_bad_settings(settings):
    with pytest.raises(ValueError, match=f"(?i){next(iter(settings))}"):
        explorer.analyse(explorer.load_world("cliff"), **settings)


def test_a_busy_port_gets_advice():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run(
            [*COMMAND, "--no-browser", "--port", str(port)],
            capture_output=True,
            text=True,
            cwd=ROOT,
            timeout=60,
        )
    assert result.returncode == 2
    assert f"Port {port} is already in use" in result.stderr
    assert "--port" in result.stderr
    assert "Traceback" not in result.stderr


def test_solving_does_not_import_panel():
    code = "import sys, explorer.cli.main; print({'panel', 'bokeh'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).strip() == "set()"
