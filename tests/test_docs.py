"""The examples in the manual run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

import explorer
from explorer.cli.main import main
from explorer.labs import catalogue
from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CODE = re.compile(r"(`+).*?\1", re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples(page):
    text = page.read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    )
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("module", [explorer, catalogue])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_the_commands_that_end_by_themselves():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"^safe-rl-explorer ((?:solve|lab)\b[^\[\n]*)$", manual, re.MULTILINE)
    assert len(lines) >= 8
    for line in lines:
        result = CliRunner().invoke(main, shlex.split(line, comments=True))
        assert (result.exit_code, bool(result.stdout)) == (0, True), line


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs/solving.md").read_text("utf-8")
    assert [name for name in explorer.__all__ if f"`{name}" not in page] == []


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links():
    links = [
        (page.parent / path if path else page, anchor)
        for page in PAGES
        for path, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", CODE.sub("", page.read_text("utf-8"))
        )
    ]
    assert links
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path.name, anchor) for path, anchor in links if anchor and anchor not in anchors(path)] == []
