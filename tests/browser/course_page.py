import re
import time

from playwright.sync_api import expect


class CoursePage:
    def __init__(self, page):
        self.page = page
        self.result = page.locator("#result")
        self.marks = page.locator(".marked .mark")
        self.boxes = page.locator("number-box input")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def go(self, name):
        self.page.get_by_role("link", name=name).first.click()
        self.page.wait_for_load_state()

    def cell(self, row, column, board=0):
        return (
            self.page.locator("live-board").nth(board).locator(f'[data-row="{row}"][data-column="{column}"]')
        )

    def given(self, symbol):
        """A number of the statement, such as the one after "c =" in its TeX."""
        expect(self.page.locator(".statement .katex").first).to_be_visible()
        tex = " ".join(self.page.locator(".statement annotation").all_text_contents()).replace("−", "-")
        return float(re.search(rf"(?<![a-z_]){re.escape(symbol)} = (-?[\d.]*\d)", tex)[1])

    def answer(self, *texts):
        for i, text in enumerate(texts):
            self.boxes.nth(i).fill(str(text))
        self.button("Submit").click()

    def give_up(self):
        self.button("Show the solution").click()
        time.sleep(0.6)
        self.button("Give up this variant?").click()
        expect(self.page.get_by_role("heading", name="Worked solution")).to_be_visible()

    def reveal_all(self):
        skips = self.button("Reveal without guessing")
        for left in reversed(range(skips.count())):
            skips.first.dispatch_event("click")
            expect(skips).to_have_count(left)
