import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.class_page import ClassPage
from tests.browser.course_page import CoursePage
from tests.browser.explorer_page import ExplorerPage
from tests.browser.lab_page import LabPage
from tests.harness import Host, Server, launch_chromium
from tests.people import Person

expect.set_options(timeout=15_000)
_REFUSED = re.compile("status of (400|422)")  # Chromium logs a file or an answer that could not be read.


@pytest.fixture(scope="package")
def server():
    with Server() as running:
        yield running
    assert not [line for line in running.output if "Traceback" in line or "ERROR" in line], "".join(
        running.output
    )


@pytest.fixture(scope="package")
def host():
    with Host() as running:
        running.instructor = Person(running.port).welcome(running.first_link)
        yield running
    assert "Traceback" not in "".join(running.output), "".join(running.output)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, is_light=True)


@pytest.fixture
def open_page(browser):
    """Every test that opens a page also checks that it stayed local and raised no error."""
    contexts, problems = [], []

    def open_(url, size=(1280, 720), may_lose_connection=False, person=None, **options):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        if person:
            cookies = person.cookies.items()
            contexts[-1].add_cookies(
                [
                    {"name": name, "value": value, "domain": "localhost", "path": "/"}
                    for name, value in cookies
                ]
            )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on(
            "request", lambda r: urlsplit(r.url).hostname in (None, "localhost") or problems.append(r.url)
        )
        if not may_lose_connection:
            page.on(
                "console",
                lambda line: (
                    line.type not in ("error", "warning")
                    or _REFUSED.search(line.text)
                    or problems.append(line.text)
                ),
            )
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(open_page, server):
    def open_explorer(query="", size=(1280, 720), url=server.url, **options):
        explorer = ExplorerPage(open_page(f"{url}?{query}", size, **options))
        expect(explorer.verdict).to_contain_text("p_min")
        return explorer

    return open_explorer


@pytest.fixture
def study(open_page, server):
    return lambda path, url=server.url, **options: CoursePage(open_page(url + path, **options))


@pytest.fixture
def attend(open_page, host):
    return lambda person, path="class", url=host.url, **options: ClassPage(
        open_page(url + path, person=person, **options)
    )


@pytest.fixture
def lab(open_page, server):
    return lambda path, url=server.url, **options: LabPage(open_page(f"{url}labs/{path}", **options)).drawn()
