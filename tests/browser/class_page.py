from tests.browser.course_page import CoursePage


class ClassPage(CoursePage):
    def __init__(self, page):
        super().__init__(page)
        self.main = page.get_by_role("main")
        self.problems = page.locator(".problem:not(:empty)")

    def fill(self, **fields):
        """By the start of each label."""
        for label, text in fields.items():
            self.page.get_by_label(label.replace("_", " ")).first.fill(text)

    def press(self, name):
        self.button(name).first.click()
