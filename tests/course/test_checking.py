import re
import subprocess

import pytest
from click.testing import CliRunner

from explorer.cli.main import main
from explorer.course.catalogue import load_course
from explorer.course.checking import check_course
from explorer.course.exercises import Exercise
from tests.course.samples import documented_course, documented_parts, with_part, write_course
from tests.harness import COMMAND, ROOT

LESSON, EXERCISE, CARDS = "lessons/65-ledge.md", "exercises/50-step-off.yaml", "cards/65-ledge.yaml"
ALONE = documented_course() | {"course.yaml": "id: alone\ntitle: Alone\n"}
ALONE[LESSON] = ALONE[LESSON].replace("[viable](term:viable)", "viable")
for kind, part in documented_parts().items():
    ALONE[f"exercises/{kind}.yaml"] = (
        with_part(part)
        .replace("id: sum", f"id: {kind}")
        .replace('"cliff"', '"cliff", discount=between(0.8, 0.9, 0.01)')
    ).replace("question: Q", "question: Take << case.discount >>.")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_the_built_in_course_passes():
    done = subprocess.run([*COMMAND, "check"], cwd=ROOT, capture_output=True, encoding="utf-8")
    counts = "22 lessons, 4 reference pages, 51 exercises, 121 cards, 55 terms, 5,100 variants, 0 errors\n"
    assert (done.returncode, done.stdout, done.stderr) == (0, counts, "")


def test_the_manuals_course_adds_to_the_built_in_one(tmp_path):
    changed = {"cards/10-kernel.yaml": "lesson: kernel\ncards: []"}
    report = check_course(write_course(tmp_path, documented_course() | changed), seeds=1)
    assert report.faults == []
    assert report.counts.startswith("23 lessons, 4 reference pages, 52 exercises, 114 cards, 56 terms")
    assert report.course.path[6].id == "ledge"


def test_the_manuals_questions_pass_as_an_editor_may_save_them(tmp_path):
    saved = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in ALONE.items()}
    saved[EXERCISE] = saved[EXERCISE].replace(": practice", ": Practice").replace(": number", ": NUMBER")
    result = run(
        "check", write_course(tmp_path, saved | {"_drafts/x.md": "", "cards/.swap": "", "README.md": ""})
    )
    assert (result.exit_code, result.output) == (
        0,
        "1 lesson, 0 reference pages, 7 exercises, 1 card, 1 term, 700 variants, 0 errors\n",
    )


def test_a_copy_is_a_whole_course_and_overwrites_nothing(tmp_path, course):
    assert run("copy-course", tmp_path / "copy").exit_code == 0
    assert load_course(tmp_path / "copy").exercises.keys() == course.exercises.keys()
    assert run("copy-course", tmp_path / "copy").exit_code == 2


# A file, what is changed in it, and the message. The fault must be on the line that holds the change's end.
FAULTS = [
    (EXERCISE, "level: practice", "level: tough", "'easy', 'medium', 'hard' or 'practice'"),
    (EXERCISE, "hints:", "hnits:", "no key 'hnits'"),
    (EXERCISE, "id: step-off", "id: Step off", "lower-case letters"),
    (EXERCISE, "level: practice", "level: practice\nlevel: easy", "given twice"),
    (EXERCISE, "  p: between", "\tp: between", "not valid YAML"),
    (EXERCISE, "ask: What", "ask: Now: what", "not valid YAML"),
    (EXERCISE, "ask: What", "ask: *a", "not valid YAML|aliases"),
    (EXERCISE, "type: number", "type: numeric", "needs a type"),
    (EXERCISE, "credit: 0.5", "credit: 1", "less than 1"),
    (EXERCISE, "answer: -1 - p", "answer: -1 - q", "no variable 'q'"),
    (EXERCISE, "answer: -1 - p", "answer: p ^ 2", r"\*\*"),
    (EXERCISE, "answer: -1 - p", "answer: 1 / (p - p)", "division by zero"),
    (EXERCISE, "answer: -1 - p", "answer: 999999 ** 999999", "range"),
    (EXERCISE, "answer: -1 - p", "answer: case.start", "must give a finite number"),
    (EXERCISE, "answer: -1 - p", "answer: case.analysis", "no property 'analysis'"),
    (EXERCISE, "answer: -1 - p", "answer: open('x')", "no function 'open'"),
    (EXERCISE, "answer: -1 - p", "answer: -1 - gamma * p", "same number as the answer"),
    (EXERCISE, 'solve("cliff"', 'solve("/etc/hosts"', "unknown character"),
    (EXERCISE, "and $c = 1$", r"and $\gama$", "Undefined control sequence"),
    (EXERCISE, "and $c = 1$", "and << p", "no >>"),
    (LESSON, "every cell is", "every\ncell is $x", "no partner"),
    (LESSON, "term:ledge", "term:legde", "Did you mean ledge"),
    (LESSON, "every cell", "[every](lesson:gone) cell", "no lesson 'gone'"),
    (LESSON, "every cell", "[every](notes.md) cell", "must start with"),
    (LESSON, "every cell", "[every](explorer:slip=2) cell", "Slip must be"),
    (LESSON, "every cell", "![every](images/none.png) cell", "no image"),
    (LESSON, "It takes a", "It << case.p_mni >> a", "Did you mean p_min"),
    (LESSON, "show: [values", "show: [valeus", "Input should be"),
    (LESSON, "controls: [penalty]", "controls: [speed]", "no control 'speed'"),
    (LESSON, "discount=0.8", "discount=1.8", "Discount must be"),
    (LESSON, "On this", "::: reveal", "straight after a predict"),
    (LESSON, "On this", "::: aside", "opens a box"),
    (CARDS, "stay where", "stay #1 where", "follows a #"),
    (CARDS, "Why is a ledge viable?", r'"$\times$"', "double quotes"),
    (CARDS, "lesson: ledge", "lesson: gone", "no lesson 'gone'"),
    (CARDS, "  - id: ledge-viable", "---", "second document"),
    (CARDS, "back: The", "back:The", "not valid YAML"),
    (LESSON, "XXXXXX", "XXXXX", "not as long"),
    (LESSON, "ledge: |", "ledge:", "join these rows"),
    (LESSON, "```board", "```boards", "Did you mean board"),
    (LESSON, "every cell", r"\(x\) cell", "between . signs"),
    (EXERCISE, "  Here", "  ::: reveal", "only in the body of a lesson"),
    (EXERCISE, "0.95, 0.05)", "0.95)", "a step that fits"),
    (EXERCISE, "A: (3, 1)", "A: (9, 9)", "open cell"),
    (CARDS, "where it is.", "where it is.\n  - {id: ledge-viable, front: a, back: b}", "already used"),
    ("exercises/order.yaml", "      - id: unfailed", "      - id: stay", "used twice"),
    ("exercises/design.yaml", "possible: case.p_min < case.p_z", "possible: false", "meets the goal"),
]


@pytest.mark.parametrize(("name", "old", "new", "why"), FAULTS, ids=lambda text: ascii(text[-18:]))
def test_a_fault_is_named_with_its_file_and_line(tmp_path, name, old, new, why):
    text = ALONE[name]
    line = (text[: text.index(old)] + new).count("\n") + 1
    files = {one: ALONE[one] for one in ("course.yaml", LESSON, "glossary/ledge.yaml")}
    result = run("check", write_course(tmp_path, files | {name: text.replace(old, new, 1)}))
    *faults, counts = result.output.splitlines()
    assert result.exit_code == 2
    assert counts.endswith(("error", "errors"))
    assert [
        fault for fault in faults if fault.startswith(f"{tmp_path / name}:{line}: ") and re.search(why, fault)
    ], faults


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        (EXERCISE, ALONE[EXERCISE].replace("p > case.p_min", "p > 99"), "None of 400 draws"),
        (
            EXERCISE,
            ALONE[EXERCISE].replace("2, 20", "9, 9").replace("0.95", "0.7"),
            "only 1 different question",
        ),
        (EXERCISE, ALONE[EXERCISE].replace("lesson: ledge", "lesson: gone"), "no lesson 'gone'"),
        (
            "exercises/design.yaml",
            ALONE["exercises/design.yaml"].replace(") / 2", ") * 2"),
            "model answer does not",
        ),
        (
            "exercises/design.yaml",
            ALONE["exercises/design.yaml"].replace("2 * case", "0.99 * case"),
            "earns full marks",
        ),
        (
            "exercises/order.yaml",
            ALONE["exercises/order.yaml"].replace("[stay, ", "[done, "),
            "wait for each other",
        ),
        (CARDS, "", "nothing here"),
        (CARDS, "- a list", "key: value"),
        (CARDS, "a: " + "[" * 5000, "nest"),
        (CARDS, "é".encode("latin-1"), "not UTF-8"),
        (CARDS, "#" * 300_000, "256 kB"),
        (LESSON, "# No heading", "between two ---"),
        ("exercises/notes.txt", "", "must end in"),
        ("exercise/one.yaml", "", "not read here"),
    ],
    ids=range(14),
)
def test_a_fault_of_a_whole_file_is_named(tmp_path, name, content, why):
    files = {one: ALONE[one] for one in ("course.yaml", LESSON, "glossary/ledge.yaml")}
    result = run("check", write_course(tmp_path, files | {name: content}))
    assert result.exit_code == 2
    assert re.search(rf"^{re.escape(str(tmp_path / name))}:\d+: .*{why}", result.output, re.M), result.output


def test_no_variant_is_drawn_while_a_file_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.delattr(Exercise, "variant")
    report = check_course(write_course(tmp_path, ALONE | {CARDS: "a: b: c"}))
    assert [place.file for place, _ in report.faults] == [tmp_path / CARDS]
    assert report.counts.endswith("0 variants, 1 error")


def test_a_paint_part_is_told_to_bring_its_own_board(tmp_path):
    text = with_part("type: Paint\nask: Paint.\nanswer: case.flagged") + "board:\n  case: case\n"
    [(_, why)] = check_course(write_course(tmp_path, ALONE | {EXERCISE: text})).faults
    assert "A paint part needs its own board" in why


def test_a_broken_course_is_not_served(tmp_path):
    for why, files in [("no course.yaml", {}), ("65-ledge.md:1: ", ALONE | {LESSON: "x"})]:
        result = run(
            "--no-browser",
            "--port",
            0,
            "--data-dir",
            tmp_path / "data",
            "--course",
            write_course(tmp_path, files),
        )
        assert result.exit_code == 2
        assert why in result.output


def test_a_course_named_before_the_command_is_the_one_that_is_checked(tmp_path):
    write_course(tmp_path, {"course.yaml": "id: ["})
    result = CliRunner().invoke(main, ["--course", str(tmp_path), "check"])
    assert (result.exit_code, str(tmp_path) in result.output) == (2, True)
