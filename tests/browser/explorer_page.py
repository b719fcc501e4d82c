"""The explorer as a person finds their way around it: by role and name."""

from urllib.parse import parse_qsl, urlsplit

from PIL import Image
from playwright.sync_api import expect


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end, step_count=8):
    """Drag one finger from `start` to `end`, both (x, y), through the browser's own gesture handling."""
    session = page.context.new_cdp_session(page)
    for step in range(step_count + 1):
        x, y = (first + (last - first) * step / step_count for first, last in zip(start, end, strict=True))
        event_type = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def scroll_from(locator):
    """Swipe upward from `locator`, and wait until the page has scrolled."""
    locator.scroll_into_view_if_needed()
    offset, (x, y) = locator.page.evaluate("scrollY"), get_center(locator)
    swipe(locator.page, (x, y), (x + 4, y - 100))
    locator.page.wait_for_function("(offset) => scrollY > offset", arg=offset)


class ExplorerPage:
    def __init__(self, page):
        self.page = page
        self.verdict = page.get_by_role("status")
        self.notices = page.get_by_role("alert")
        self.outcome = page.locator(".outcome")
        self.flagged = page.get_by_role("gridcell", name="flagged")
        self.map_text = page.get_by_label("Map as text")

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def box(self, name):
        return self.page.get_by_role("textbox", name=f"Exact {name}")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def menu(self, name):
        return self.page.get_by_role("combobox", name=name)

    def cell(self, row, column):
        return self.page.get_by_role("gridcell", name=f"Row {row}, column {column}:")

    def enter(self, name, text):
        self.box(name).fill(text)
        self.box(name).press("Enter")

    def expect_in_address(self, **wanted):
        def matches(url):
            query = dict(parse_qsl(urlsplit(url).query))
            return all(query.get(key) == value for key, value in wanted.items())

        self.page.wait_for_url(matches)

    def download_image(self, trigger):
        with self.page.expect_download(timeout=90_000) as download:
            trigger()
        return Image.open(download.value.path()).convert("RGB")

    def expect_map(self, *rows):
        expect(self.map_text).to_have_value("\n".join(rows))

    def wait_for_chart(self, source, condition):
        """Until a live Bokeh figure has a source of this name whose `data` meets the condition."""
        self.page.wait_for_function(
            f"""() => Bokeh.documents.some((document) => {{
                const data = document.get_model_by_name("{source}")?.data
                return data && {condition}
            }})"""
        )
