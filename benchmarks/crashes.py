"""kill -9 amid submissions, with a student's explorer open throughout."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.classroom.crashes import kill_amid_submissions
from tests.harness import launch_chromium

KILLS, STUDENTS = 20, 20


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page, waits = launch_chromium(playwright).new_page(), []

        def see_the_page_recover(host, people):
            if not waits:
                cookies = people[0].cookies.items()
                page.context.add_cookies(
                    [{"name": name, "value": text, "url": host.url} for name, text in cookies]
                )
                page.goto(host.url)
            start, penalty = time.perf_counter(), str(100 + len(waits))
            page.get_by_role("textbox", name="Exact penalty").fill(penalty)
            page.keyboard.press("Enter")
            expect(page.get_by_role("status")).to_contain_text(f"p = {penalty}.", timeout=20_000)
            waits.append(time.perf_counter() - start)

        stored = kill_amid_submissions(Path(folder), KILLS, STUDENTS, see_the_page_recover)
    print(
        f"  {KILLS} kills amid {STUDENTS} students: all {stored} acknowledged answers are stored, once each"
    )
    print(f"  the open page answered again within {max(waits[1:]):.1f} s of each start")
