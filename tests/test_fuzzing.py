"""Every parser gives a result or an InputError, in bounded time and memory.

The inputs are seeded, and run in a child process under caps. FUZZ_EXAMPLES sets how many each parser gets,
and FUZZ_SEED which. `python -m tests.test_fuzzing NAME` runs one parser, and prints its report.
"""

import io
import json
import math
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlencode

import openpyxl
import psutil
import pytest

from explorer.classroom.roster_files import WORDS, RosterOptions, read_roster, read_table
from explorer.classroom.spreadsheets import ENCODINGS
from explorer.cliff.state import ExplorerState, state_from
from explorer.course import prose, transfer
from explorer.course.catalogue import Course
from explorer.course.checking import check_course
from explorer.course.formulas import Formula, Template
from explorer.course.sources import Place, Written
from explorer.course.variables import Computed, Dice, _functions
from explorer.errors import InputError
from explorer.labs.catalogue import all_labs
from explorer.store.database import open_folder
from explorer.typed_numbers import read_number
from explorer.worlds.text import BUILT_IN, built_in, load_world, parse_map
from tests.course.samples import NOW, documented_course, documented_parts, exercise, with_part, write_course
from tests.harness import ROOT

resource = pytest.importorskip("resource")

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 0)), os.environ.get("FUZZ_SEED", "0")
CPU_SECONDS, MORE_BYTES = 10, 2**30
"""For one input, and beyond what the imports take."""

ODD = [
    *"\0\ud800\ufeff\u200b\u2028\x85\xa0\r\n\t\x1c İßſ²½٣\U0001f600\"'`\\,;:|#%&=*-+.$<>[]{}()!?",
    *["", "nan", "inf", "-1", "0", "1e999", "1e-999", "9" * 30, "9" * 5000, "null", "true", "[]", "{}"],
    *["&a ", "*a", "<<", ">>", "$$", ":::", "```", "\n---\n", "%00", "%ff", "\\ud800", "\\u0000"],
]
NUMBER_PIECES = [*"0129.,' +-*/^()eE%x√π²⁻=≈V", "exp", "ln", "sqrt", "1,234", "308", "m/s"]
PLACE = Place(Path("fuzz"))
COURSE = documented_course() | {"course.yaml": "id: alone\ntitle: Alone\n"}
LESSON, CARDS = "lessons/65-ledge.md", "cards/65-ledge.yaml"
COURSE[LESSON] = COURSE[LESSON].replace("(term:viable)", "(lab:shelf?tau=2)")
PARTS = {f"exercises/{kind}.yaml": with_part(part) for kind, part in documented_parts().items()}
PROGRESS = (ROOT / "tests/data/progress-1.json").read_text("utf-8")
ROSTERS = [
    'Student,ID,SIS User ID,Section\n Points Possible,,,\n"Example, Ada",11,0071,A\n"Müller, José",12,,B\n',
    "Spring;;\n\nFirst name;Surname;Email;Group\nAda;Example;a@b.edu;1\nAda;Example;a@b.edu;2\nTotal;2\n",
    "Name\nExample, Ada\nJosé Müller\n",
]


def mutated(dice, text):
    pieces = re.findall(r"\w+|\W" if dice.random() < 0.7 else r".*\n|.+", text) or [""]
    for _ in range(dice.choice([1, 1, 2, 4])):
        i, other = dice.randrange(len(pieces)), dice.choice(pieces)
        odd, piece = dice.choice(ODD), pieces[i]
        pieces[i] = dice.choice(
            [odd, odd + piece, "", other, other + piece, piece[:50] * dice.choice([2, 300])]
        )
    return "".join(pieces)


def as_bytes(text):
    return text.encode(errors="surrogatepass")


def some_map(dice):
    width, height = dice.choice([1, 2, 5, 30, 31]), dice.choice([1, 3, 20, 21])
    cells = dice.choices(".FGD~Xh#", k=width * height)
    cells[dice.randrange(len(cells))] = "S"
    between = dice.choice(["", "", ",", " ", ";", "\t"])
    rows = [between.join(cells[i : i + width]) for i in range(0, len(cells), width)]
    text = dice.choice(["\n".join(rows), "\n".join(rows), repr(rows), repr(list(map(list, rows)))])
    return dice.choice([text, mutated(dice, text), mutated(dice, str(built_in(dice.choice([*BUILT_IN]))))])


def generate_workbook(dice):
    """A valid archive with one mutated XML member, or else an archive with a damaged byte."""
    workbook = openpyxl.Workbook()
    for row in [["Name", "ID"], ["Ada", 71], [True, NOW.date()]]:
        workbook.active.append(row)
    workbook.save(saved := io.BytesIO())
    if dice.random() < 0.2:
        content = bytearray(saved.getvalue())
        content[dice.randrange(len(content))] ^= 0xFF
        return bytes(content)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(packed := io.BytesIO(), "w") as target:
        chosen = dice.choice([*source.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(name, as_bytes(mutated(dice, text) if name == chosen else text))
    return packed.getvalue()


def generate_roster(dice):
    options = {
        "encoding": dice.choice([*ENCODINGS]),
        "header_line": dice.randrange(5),
        "columns": {field: dice.randrange(5) for field in dice.sample([*WORDS], k=dice.randint(1, 4))},
        "section_separator": dice.choice(["sentence", "comma", "semicolon", "none"]),
    }
    return mutated(dice, dice.choice(ROSTERS)), {key: options[key] for key in options if dice.random() < 0.25}


def parse_roster(given):
    content, options = given if isinstance(given, tuple) else (given, {})
    content = as_bytes(content) if isinstance(content, str) else content
    read_roster(read_table(content, RosterOptions(**options)))


def generate_gym_name(dice):
    options = ['desc=["SF","HG"]', "reward_schedule=(1,-1,0)", "is_slippery=false", "success_rate=0.5"]
    return "gym:FrozenLake-v1," + mutated(dice, ",".join(dice.sample(options, k=2)))


def some_number(dice):
    pieces = "".join(dice.choices(NUMBER_PIECES, k=dice.choice([1, 2, 3, 5, 9, 190])))
    return dice.choice([pieces, mutated(dice, dice.choice(["0.5", "V = -1,5e3", "2(1+√3)/0.9^2", "1 000%"]))])


def some_query(dice, keys):
    def value(key):
        if key in ("map", "world") and dice.random() < 0.7:
            return some_map(dice).replace("\n", "-")
        plain = ["0", "1", "0.5", "7", "1,2", "999", "lake", "zb", "gym:FrozenLake-v1"]
        return dice.choice([some_number(dice), dice.choice(ODD), dice.choice(plain), dice.choice(plain)])

    query = "&".join(f"{key}={value(key)}" for key in dice.choices(keys, k=dice.randint(1, 4)))
    return dice.choice([query, mutated(dice, query)])


def some_lab_link(dice):
    name, lab = dice.choice([*all_labs().items()])
    query = some_query(dice, ["view", *lab.settings.declared()])
    return name, dice.choice([query, f"{dice.choice(lab.tries).query}&{query}"])


def some_answer(dice):
    kind = dice.choice([*posed_parts()])
    others = [some_number(dice), dice.choice(ODD), str(dice.randrange(6)), "1,1", "impossible"]
    return kind, dice.choices([*posed_parts()[kind].model, *others], k=dice.choice([0, 1, 1, 2, 5]))


def some_formula(dice, depth=3):
    if depth == 0 or dice.random() < 0.2:
        atoms = "0 1 -1 2.5 9999 10**9 1e308 inf None true 'a' '' 'up' 'S.G' [] (0,0) [1,2] case x range"
        return dice.choice(atoms.split())
    function = dice.choice(
        [*sorted(_functions(3).keys() - {"lab"}), "between", "pick", "scatter", "shuffled"]
    )
    method = dice.choice(["tile", "after", "risk", "cells", "margin_kernel", "chance_of_failure", "value"])
    operator = dice.choice(["+", "-", "*", "/", "//", "%", "**", "<<", "<", "in", "and", "|"])
    calls = [
        f"{name}({', '.join('@' * dice.randint(1, 3))})" for name in (function, function, f"case.{method}")
    ]
    forms = [
        "[@, @]",
        "(@)[@]",
        "[@ for x in @]",
        "{@: @}",
        "(@).join(@)",
        "(@).replace(@, @)",
        'f"{(@):{(@)}}"',
    ]
    form = dice.choice(
        [*calls, f"(@ {operator} @)", dice.choice([*forms, "max(@, key=@)", "case.at(slip=@)"])]
    )
    return re.sub("@", lambda _: some_formula(dice, depth - 1), form)


def some_course(dice):
    name, text = dice.choice([*(COURSE | PARTS).items(), *[(LESSON, COURSE[LESSON])] * 3])
    return {name: mutated(dice, text)}


def some_progress(dice):
    if dice.random() < 0.3:
        return mutated(dice, PROGRESS)
    inner = whole = json.loads(PROGRESS)
    while True:
        key = dice.choice([*inner] if isinstance(inner, dict) else range(len(inner)))
        if not (inner[key] and isinstance(inner[key], dict | list)) or dice.random() < 0.15:
            break
        inner = inner[key]
    moments = ["1970-01-01T00:00:00Z", "2999-12-31T23:59:59-23:59", "0001-01-01T00:00:00+23:59"]
    odd = [None, [], {}, [[]], 10**30, -1, 0.5, math.nan, {"A": [10**400, 0]}, [inner[key]], inner[key]]
    inner[key] = dice.choice([dice.choice(ODD), dice.choice(moments), dice.choice(odd)])
    return json.dumps(whole)


@cache
def posed_parts():
    return {name: exercise(text).variant(0).parts[0] for name, text in PARTS.items()}


@cache
def fixed_values():
    return {"case": posed_parts()["exercises/paint.yaml"].board.case, "x": 3}


def read_map(text):
    world = parse_map(text)
    assert parse_map(str(world)) == world


def read_link(query):
    state = ExplorerState()
    state.follow_link(dict(parse_qsl(query, keep_blank_values=True)))
    link = state.link()
    assert state_from(urlencode({key: text for key, text in link.items() if text})).link() == link


def read_lab_link(link):
    lab = all_labs()[link[0]]
    values, _ = lab.follow_link(dict(parse_qsl(link[1], keep_blank_values=True)))
    assert lab.follow_link(values) == (values, {})


def read_typed(text):
    assert math.isfinite(read_number(text))


def read_answer(answer):
    part = posed_parts()[answer[0]]
    part.mark(part.read(answer[1])).model_dump_json()


def read_formula(text):
    spec = Computed.model_construct(maps=fixed_values(), variables={"it": Formula(text, PLACE)})
    spec.scope(None, dice=Dice("")).fill(Template(Written("<< it >>", PLACE))).encode()


def read_course(files):
    with tempfile.TemporaryDirectory() as folder:
        files = {name: as_bytes(text) for name, text in (COURSE | files).items()}
        if faults := check_course(write_course(Path(folder), files), seeds=1).faults:
            raise InputError("\n".join(why for _, why in faults))


@cache
def scratch_store():
    folder = tempfile.TemporaryDirectory()
    return open_folder(Path(folder.name)), folder


def read_progress(text):
    incoming, (store, _) = transfer.read_export(as_bytes(text)), scratch_store()
    with suppress(GeneratorExit), store.writing(store.first_learner()) as notebook:
        transfer.merge(notebook, incoming, Course("none", "None"), NOW)
        try:
            transfer.read_export(transfer.export(notebook))
        except InputError as error:
            raise AssertionError(error) from None
        raise GeneratorExit  # Rolls back, so that the next input is new too.


PARSERS = {
    "map": (some_map, read_map, 300),
    "link": (lambda dice: some_query(dice, [*ExplorerState().link()]), read_link, 100),
    "lab-link": (some_lab_link, read_lab_link, 100),
    "number": (some_number, read_typed, 1000),
    "answer": (some_answer, read_answer, 300),
    "roster": (generate_roster, parse_roster, 200),
    "workbook": (generate_workbook, parse_roster, 30),
    "gym-name": (generate_gym_name, load_world, 100),
    "formula": (some_formula, read_formula, 500),
    "markdown": (lambda dice: mutated(dice, COURSE[LESSON]), lambda it: prose.render(prose.parse(it)), 50),
    "course": (some_course, read_course, 20),
    "progress": (some_progress, read_progress, 50),
}
"""What makes an input, what reads it, and how many it gets by default."""


def in_lesson(text):
    return {LESSON: COURSE[LESSON] + "\n" + text}


def with_variables(formulas):
    return {CARDS: COURSE[CARDS] + "variables:\n" + "".join(f"  {line}\n" for line in formulas)}


def progress_with(**fields):
    whole = json.loads(PROGRESS)
    return json.dumps(whole | {"sheets": [whole["sheets"][0] | fields]})


def labelled(labels):
    return progress_with(statement=json.loads(PROGRESS)["sheets"][0]["statement"] | {"labels": labels})


def known_inputs():
    """Limits, and faults that were found. Each has its parser, and its refusal, or None if it is read."""
    squares = ["v0: 10**300", *(f"v{i + 1}: v{i} * v{i}" for i in range(30))]
    return [
        ("map", "S" + "." * 999_999, None),
        ("map", "S" + "." * 1_000_000, "too large"),
        ("map", "S" + " " * 8_000_000, "too large"),
        ("map", "[" + "]" * 4_000_000 + " " * 3_000_000 + "x", "unknown character"),
        ("map", "S" + "," * 7_000_000, None),
        ("roster", '"\nName\nAda\n"', "Choose the column"),
        ("roster", "Name,ID\nAda,1" + "," * 5_000_000, None),
        ("roster", "Name" + ",a" * 16_384 + "\nAda", "columns"),
        ("roster", "Name,ID\n" + "Ada,1\n" * 20_025, "too many rows"),
        ("formula", "round(1, -10**9)", "400 digits"),
        ("formula", "significant(1, 2 * 10**9)", "400 digits"),
        ("formula", "f'{1:2000000000}'", "999 at most"),
        ("formula", "'%2000000000d' % 1", "takes numbers"),
        ("formula", "('a' * 99999).replace('a', 'b' * 99999)", "100,000 characters"),
        ("formula", "('a' * 99999).join(['a'] * 99999)", "100,000 characters"),
        ("formula", "scatter('?' * 99999, '?', ['a' * 99999])", "100,000 characters"),
        ("formula", "listed(['a' * 99999] * 99999)", "5,000,000 values"),
        ("formula", "sorted(['ab'] * 99999, key=('b' * 99990).join)", "5,000,000 values"),
        ("formula", "len(sum([[1]] * 99999, []))", None),
        ("formula", "[1 for a.b in [1]]", "only names"),
        ("formula", "case.after((0, 0), 2.5)", "no action"),
        ("formula", r"'\ud800'", "text that can be shown"),
        ("formula", "1+" * 990 + "1", "too many terms"),
        ("formula", "between(0, 1e300, 1e-300)", "fewer steps"),
        ("markdown", "$$a\n\n" * (50_000 if EXAMPLES else 500), None),
        ("course", with_variables(squares), "too large"),
        ("course", with_variables(f"v{i}: 1" for i in range(1001)), "at most 1000"),
        ("course", in_lesson("<< 'a' * 99999 >>" * 6), "formulas filled in"),
        ("course", in_lesson("$" + "a+" * 5000 + "a$"), "10,000 characters"),
        ("course", in_lesson(r"$$\begin{alignat}{999999999}a\end{alignat}$$"), "cannot be typeset"),
        ("course", {CARDS: "a: !%ed%a0%80 b"}, "tags"),
        ("course", {CARDS: "a: &a [1]\nb: [*a, *a]"}, "aliases"),
        ("course", {CARDS: "#\u2028" + COURSE[CARDS].replace("a ledge", "#1")}, "follows a #"),
        ("progress", progress_with(attempts=[{}] * 1_000_000), "damaged"),
        ("progress", labelled({"A": [10**15, 0]}), "damaged"),
        ("progress", labelled(dict.fromkeys(range(4001), 0)), "4,000 labels"),
        ("progress", transfer.FORMAT + "[" * 10_000_001, "too much"),
        ("progress", f'["{transfer.FORMAT}",' + "[" * 100_000, "damaged"),
    ]


class TooSlow(BaseException):
    pass


def _interrupt(*_):
    raise TooSlow


def outcome(read, given):
    """The refusal, or None. Any other exception is a fault."""
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        read(given)
    except InputError as error:
        return str(error).encode().decode()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def fuzz(name):
    make, read, count = PARSERS[name]
    cases = [(given, why) for parser, given, why in known_inputs() if parser == name]
    cases += [(make(Random(f"{SEED} {name} {i}")), ...) for i in range(EXAMPLES or count)]
    faults, refused, slowest = {}, 0, (0, "")
    for given, why in cases:
        start = time.process_time()
        try:
            refusal = outcome(read, given)
            refused += refusal is not None
            assert refusal != ""
            assert why is ... or (why in (refusal or "") if why else refusal is None), refusal
        except (Exception, TooSlow) as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            faults.setdefault(f"{error!a:.100} in {where.name}:{where.lineno}", f"{given!a:.1500}")
        slowest = max(slowest, (round(time.process_time() - start, 2), f"{given!a:.80}"))
    return {"inputs": len(cases), "refused": refused, "slowest": slowest, "faults": faults}


@pytest.fixture(scope="module")
def reports():
    command = [sys.executable, "-m", "tests.test_fuzzing"]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=ROOT, env=one_thread, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return dict(map(json.loads, done.stdout.splitlines()))


@pytest.mark.parametrize("name", PARSERS)
def test_it_gives_a_result_or_a_refusal(reports, name):
    assert reports[name]["faults"] == {}
    assert reports[name]["refused"] < reports[name]["inputs"]


def test_short_rows_do_not_swell_a_table():
    assert len(prose.parse("|a" * 256 + "\n" + "|-" * 256 + "\n" + "a\n" * 256)) < 2000


def test_the_search_for_closing_dollars_is_bounded():
    kinds = [prose.parse("$$\n" + "a\n\n" * count + "$$")[0].type for count in (49, 50)]
    assert kinds == ["math_block", "paragraph_open"]


if __name__ == "__main__":
    # The solver may have to be compiled, which is no input's fault.
    all_labs(), posed_parts(), read_course({}), read_formula("case.at(slip=0.1).p_min")
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MORE_BYTES,) * 2)
    # A loop inside C never sees the alarm.
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 120 + EXAMPLES,) * 2)
    signal.signal(signal.SIGPROF, _interrupt)
    for name in sys.argv[1:] or PARSERS:
        print(json.dumps([name, fuzz(name)]), flush=True)
