import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import explorer
from explorer.cli.main import main
from explorer.labs.catalogue import all_labs
from tests.harness import ROOT
from tests.labs.brief import few_seeds

CASES = json.loads((ROOT / "tests/data/labs.json").read_text("utf-8"))


def lab(*arguments):
    return CliRunner().invoke(main, ["lab", *map(str, arguments)])


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: "-".join([case["lab"], *map(str, case["settings"].values())])
)
def test_reference_figures(case):
    result = lab(case["lab"], *(f"{key}={value}" for key, value in case["settings"].items()), "--json")
    printed = json.loads(result.stdout, parse_constant=pytest.fail)
    assert {key: printed[key] for key in case["expect"]} == pytest.approx(case["expect"], rel=case["rtol"])


def test_no_name_lists_the_labs_in_teaching_order():
    names = [
        "viability",
        "shelf",
        "satellite",
        "entropy",
        "duality",
        "reachability",
        "pcis",
        "horizon",
        "shield",
    ]
    assert [line.split()[0] for line in lab().stdout.splitlines()][:9] == names
    assert [one["name"] for one in json.loads(lab("--json").stdout)][:9] == names


@pytest.mark.parametrize("name", all_labs())
def test_the_command_prints_what_python_gives(name):
    few = few_seeds(all_labs()[name])
    words = [name, *(f"{key}={value}" for key, value in few.items())]
    result = explorer.lab(name, **few)
    printed = json.loads(lab(*words, "--json").stdout, parse_constant=pytest.fail)
    assert printed == result.to_dict()
    assert explorer.lab(name, **printed["settings"]).to_dict() == printed
    report, manual = " ".join(lab(*words).stdout.split()), lab(name, "--help").stdout
    assert all(view.verdict(result).headline in report for view in all_labs()[name].views.values())
    assert all(f"\n{key} " in manual for key in [*printed["settings"], *printed] if key != "settings")


def test_settings_are_read_as_people_type_them():
    clean = lab("shelf", "fall_time=0.5", "tau=1.5", "--json").stdout
    assert lab("Shelf", "Fall-Time=1/2", "TAU=1,5", "--json").stdout == clean


def test_a_world_can_be_a_file_or_a_line(tmp_path):
    (path := tmp_path / "ledge.csv").write_text("s;.;g\r\nx;x;x\r\n")
    assert (
        lab("viability", f"world={path}", "--json").stdout
        == lab("viability", "world=S.G-XXX", "--json").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cliff"], "There is no lab 'cliff'. The labs are viability,"),
        (["shelf", "tua=1"], "Did you mean tau?"),
        (["shelf", "tau", "=", "1"], "name=value"),
        (["shelf", "tau=1", "tau=2"], "given twice"),
        (["shelf", "tau=0"], "Time constant must be from 0.05"),
        (["shelf", "tau=long"], "must be a number"),
        (["satellite", "grid=10x10"], "Choose from 301x241, 401x301"),
        (["viability", "round=1.5"], "whole number"),
        (["viability", "world=nowhere"], "no map file or built-in world"),
        (["viability", "world=..G-XXX"], "no start"),
        (["entropy", "world=gym:FrozenLake-v1"], "needs certain moves"),
        (["duality", "world=gym:CliffWalking-v1", "living_cost=2"], "rewards of its own"),
        (["duality", "world=S" + "." * 2500], "takes 2,500 states"),
        (["horizon", "start=40"], "the last cell is 4,7, or number 39"),
        (["horizon", "world=lake", "start=1,6"], "it is a wall"),
        (["horizon", "start=-1"], "a row and a column"),
        (["pcis", "confidence=95"], "Confidence must be from 0.01"),
        (["shield", "seeds=1"], "Seeds must be from 2"),
        (["reachability", "drive=go"], "of the letters b (brake)"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(arguments, cause):
    result = lab(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_server_starts_without_importing_a_lab_scipys_solvers_or_gymnasium():
    code = (
        "import sys, explorer.cli.main, explorer.ui.server;"
        "from explorer.course.catalogue import load_course; load_course(); print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True
    ).stdout.split()
    assert [name for name in modules if name.startswith("explorer.labs.")] == ["explorer.labs.catalogue"]
    assert not {"scipy.optimize", "gymnasium"} & set(modules)
