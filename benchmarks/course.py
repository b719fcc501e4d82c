"""The course's pages in headless Chromium, with an empty store and with a very full one."""

import tempfile
import time
import uuid
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np
from playwright.sync_api import sync_playwright

from explorer.course.catalogue import load_course
from explorer.course.reviewing import reschedule
from explorer.store.database import open_folder
from explorer.store.records import Attempt, Review, Sheet
from tests.browser.course_page import CoursePage
from tests.harness import Server, launch_chromium

STORED = 100_000
ATTEMPTS_ON_A_SHEET = 2

# Something counts as painted at the first task after the rendering step that follows it.
PROBE = """
const whenPainted = (record) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = () => record(performance.now())
  port2.postMessage(0)
})
addEventListener("load", () => document.fonts.ready.then(() => whenPainted((now) => (window.openedAt = now))))
window.next = (selector) => {
  const old = document.querySelector(selector)
  window.took = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const watcher = new MutationObserver(() => {
        if (document.querySelector(selector) === old) return
        watcher.disconnect()
        whenPainted((now) => resolve(now - timeStamp))
      })
      watcher.observe(document.body, { childList: true, subtree: true })
    }, { once: true, capture: true })
  })
}
"""


def _fill(folder, course):
    """All of it belongs to the one learner, which is the worst case."""
    start = datetime.now(UTC) - timedelta(days=400)
    variants = [exercise.variant(seed) for seed in range(5) for exercise in course.exercises.values()]
    marked = [(one, [part.mark(part.read(part.model)) for part in one.parts]) for one in variants]
    sheets = []
    for i, (variant, marks) in enumerate(islice(cycle(marked), STORED // ATTEMPTS_ON_A_SHEET)):
        at, entered = start + timedelta(minutes=i), [part.model for part in variant.parts]
        attempts = [Attempt(at=at, entered=entered, marks=marks, score=i % 4 / 4)] * ATTEMPTS_ON_A_SHEET
        facts = {"statement": variant.statement, "seed": i, "fingerprint": "older", "attempts": attempts}
        sheets.append(Sheet(uid=uuid.uuid4().hex, exercise=variant.exercise.id, opened_at=at, **facts))
    cards = enumerate(islice(cycle(course.cards), STORED))
    with closing(open_folder(folder)) as store, store.writing(store.first_learner()) as notebook:
        notebook.add_sheets(sheets)
        notebook.add_reviews(
            Review(card=card, at=start + timedelta(minutes=i), rating=1 + i % 3) for i, card in cards
        )
        for card in course.cards:
            reschedule(notebook, card)


def _opening(page, url):
    """Milliseconds from the navigation to the painted first screen, with its maths, boards and fonts."""
    page.goto(url, wait_until="commit")
    time.sleep(0.7)  # Polling the page while it loads would take a core from it.
    return page.wait_for_function("window.openedAt").json_value()


def _press(page, key, replaced):
    page.evaluate("next", replaced)
    page.keyboard.press(key)
    time.sleep(0.15)
    return page.evaluate("took")


def _submissions(page, url, folder, course):
    """Two wrong answers and a right one to each exercise, sent by the Enter key on Submit."""
    wrong, right = [], []
    for exercise in course.exercises.values():
        page.goto(f"{url}practise/{exercise.id}")
        variant = exercise.variant(_current_seed(folder, exercise))
        answers = [[one.entered for one in part.wrong_answers()] or [part.model] for part in variant.parts]
        tries = [[choices[i % len(choices)] for choices in answers] for i in range(2)]
        for entered in [*tries, [part.model for part in variant.parts]]:
            page.evaluate(_ENTER, entered)
            page.get_by_role("button", name="Submit").focus()
            time.sleep(0.15)
            (wrong if entered in tries else right).append(_press(page, "Enter", "#mark-0"))
    return wrong, right


_ENTER = """async (entered) => {
  const script = document.querySelector("script[src$='course/page.js']")
  const { fill } = await import(new URL("fields.js", script.src))
  await Promise.all([...document.querySelectorAll("fieldset")].map((part, i) => fill(part, entered[i])))
}"""


def _current_seed(folder, exercise):
    with closing(open_folder(folder)) as store, store.reading(store.first_learner()) as notebook:
        return notebook.latest_sheet(exercise.id).seed


def _cards(page, url):
    page.goto(f"{url}cards")
    times = []
    for _ in range(45):
        page.keyboard.press("Space")
        time.sleep(0.05)
        times.append(_press(page, "3", "#review"))
    return times


def _slider(page, url):
    """Each of these presses changes the words above the board."""
    page.goto(f"{url}learn/penalty")
    page.get_by_role("slider", name="Living cost").focus()
    return [_press(page, ["ArrowRight", "ArrowLeft"][i // 8 % 2], ".words strong") for i in range(40)]


def _transfer(url):
    began = time.perf_counter()
    content = urlopen(f"{url}progress/export").read()
    export = time.perf_counter() - began
    with Server() as empty:
        began = time.perf_counter()
        urlopen(Request(f"{empty.url}progress", content, {"Content-Type": "application/json"}))
        import_ = time.perf_counter() - began
    return f"{len(content) / 1e6:.1f} MB: export {export:.2f} s, import {import_:.2f} s"


def _report(what, times):
    print(f"  {what:<34} {np.median(times):4.0f} / {np.percentile(times, 95):.0f}   ({len(times)} times)")


def _measure(browser, folder, course):
    def new_page():
        page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
        page.add_init_script(PROBE)
        page.goto(f"{url}healthz")
        time.sleep(0.5)  # A new browser profile is still busy starting.
        return page

    with Server(data_dir=folder) as server:
        url, lessons, cold = server.url, [f"{server.url}learn/{lesson.id}" for lesson in course.path], []
        for lesson in lessons:
            cold.append(_opening(page := new_page(), lesson))
            page.context.close()
        _report("lesson, from an empty cache", cold)
        _opening(page := new_page(), f"{url}learn")
        _report("lesson", [_opening(page, lesson) for lesson in lessons * 3])
        for lesson in lessons:
            page.goto(lesson)
            CoursePage(page).reveal_all()
        _report("lesson, with every reveal open", [_opening(page, lesson) for lesson in lessons * 3])
        _report("key press to a lesson's board", _slider(page, url))
        _report("progress page", [_opening(page, f"{url}progress") for _ in range(6)])
        wrong, right = _submissions(page, url, folder, course)
        _report("submit to feedback", wrong)
        _report("submit to worked solution", right)
        _report("card to next card", _cards(page, url))
        page.context.close()
        print(f"  {_transfer(url)}")


def main():
    course = load_course()
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for title, is_full in [("empty store", False), (f"{STORED:,} attempts and {STORED:,} reviews", True)]:
            print(f"{title}: median / p95 ms")
            with tempfile.TemporaryDirectory() as folder:
                if is_full:
                    _fill(Path(folder), course)
                _measure(browser, Path(folder), course)
