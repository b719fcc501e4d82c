import pytest
from playwright.sync_api import expect

from explorer.course.catalogue import load_course
from tests.browser.test_look import DESK, PHONE, serious_findings
from tests.harness import Server

COURSE = load_course()
FOLDED = "details:not([open]) > :not(summary)"
UNSET = f".katex-error, main .math:not(.set, {FOLDED}, {FOLDED} *)"


@pytest.fixture(scope="module")
def url():
    """A server of its own, since these tests open every reveal."""
    with Server() as server:
        yield server.url


def test_every_page_is_typeset_and_fits_a_phone(study, url):
    it = study("learn", url=url, size=PHONE)
    lessons = [f"learn/{name}" for name in [*COURSE.lessons, "glossary"]]
    for path in [
        "learn",
        "practise",
        "cards",
        "progress",
        *lessons,
        *(f"practise/{name}" for name in COURSE.exercises),
    ]:
        it.page.goto(url + path)
        it.reveal_all()
        expect(it.page.locator(UNSET), path).to_have_count(0)
        assert it.page.evaluate("document.documentElement.scrollWidth") == PHONE[0], path
        assert it.page.evaluate("[...document.images].every((image) => image.naturalWidth)"), path


@pytest.mark.parametrize(
    ("path", "size"),
    [
        ("learn/threshold?theme=dark", DESK),
        ("learn/walkthrough", PHONE),
        ("practise/prove-lemma-2", DESK),
        ("practise/break-the-guarantee?theme=dark", PHONE),
        ("cards?projector=1", DESK),
        ("progress", DESK),
    ],
)
def test_no_serious_accessibility_finding(study, url, path, size):
    it = study(path, url=url, size=size)
    it.reveal_all()
    assert serious_findings(it.page) == []
    if path.startswith("practise"):
        it.give_up()
        assert serious_findings(it.page) == []


def test_the_look_follows_from_page_to_page(study, url):
    it = study("learn?projector=1", url=url)
    it.button("Dark theme").click()
    it.go("Explore")
    for name in ("Dark theme", "Projector"):
        expect(it.button(name)).to_have_attribute("aria-pressed", "true")
