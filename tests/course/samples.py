"""Small pieces of course, written as an author would write them."""

import re
import textwrap
from datetime import UTC, datetime
from pathlib import Path

from explorer.course.exercises import Exercise
from explorer.course.sources import Place, Written
from explorer.course.specs import read_spec
from tests.harness import ROOT

NOW = datetime(2027, 3, 1, 9, tzinfo=UTC)

SUM = """
id: sum
title: A sum
level: easy
lesson: ledge
variables:
  a: between(10, 9000)
question: Let $a = << a >>$.
parts:
  - type: number
    ask: What is $2a$?
    answer: 2 * a
    mistakes:
      - name: added-two
        answer: a + 2
        feedback: Multiply.
        credit: 0.25
hints: [First hint., Second hint.]
solution: It is << 2 * a >>.
"""


def exercise(text=SUM):
    return read_spec(Exercise, Written(text, Place(Path("sample.yaml"))))


def with_part(part):
    """An exercise on the cliff world, with this one part."""
    head = SUM[: SUM.index("variables:")] + 'variables:\n  case: solve("cliff")\nquestion: Q\nsolution: S\n'
    return head + "parts:\n  - " + textwrap.indent(textwrap.dedent(part).strip(), "    ").lstrip() + "\n"


def documented_parts():
    """By type, the examples of docs/questions.md."""
    blocks = re.findall(
        r"```yaml\n(type: (\w+)\n.*?)```", (ROOT / "docs/questions.md").read_text("utf-8"), re.S
    )
    return {kind: block for block, kind in blocks}


def documented_course():
    """By file name, the example course of docs/authoring.md."""
    manual = (ROOT / "docs/authoring.md").read_text("utf-8")
    return {
        name: text for name, _, text in re.findall(r"^`(\S+)`\n\n(`{3,})\w+\n(.*?)^\2$", manual, re.S | re.M)
    }


def write_course(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
