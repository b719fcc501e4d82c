"""The page, in headless Chromium on the same two cores as its server."""

import time
from urllib.parse import urlencode

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.worlds import generated
from explorer.cliff.settings import DECLARED
from tests.harness import Server, launch_chromium

PRESSES = 80

# A frame counts as painted at the first task after the rendering step that follows it.
PROBE = """
window.probe = {}
addEventListener("keydown", (event) => (probe = { pressed: event.timeStamp }), true)
addEventListener("pointermove", (event) => (probe = { pressed: event.timeStamp }), true)
const stroke = CanvasRenderingContext2D.prototype.stroke
CanvasRenderingContext2D.prototype.stroke = function (...path) {
  probe.charted = performance.now()
  return stroke.apply(this, path)
}
const remove = Element.prototype.remove
window.whenPainted = (record) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = () => record(performance.now())
  port2.postMessage(0)
})
Element.prototype.remove = function () {
  if (this.id === "loading") whenPainted((now) => (window.usableAt = now))
  remove.call(this)
}
"""
WATCH = """page => new MutationObserver(() => whenPainted((now) => (probe.painted = now)))
  .observe(page, { attributeFilter: ["data-frame"] })"""


def _open(browser, url):
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.add_init_script(PROBE)
    time.sleep(0.5)  # A new browser profile is still busy starting.
    page.goto(url)
    time.sleep(1.5)  # Polling the page while it loads would take a core from it.
    page.wait_for_function("window.usableAt && probe.charted")
    page.locator(".page").evaluate(WATCH)
    return page


def _presses(page, label, count):
    """Milliseconds from each key press to the painted board, and to the drawn chart."""
    page.get_by_role("slider", name=label).focus()
    rng, board, chart = np.random.default_rng(0), [], []
    for press in range(count):
        page.keyboard.press("ArrowRight" if press // 8 % 2 == 0 else "ArrowLeft")
        time.sleep(0.1 + 0.02 * rng.random())
        page.wait_for_function("probe.painted && probe.charted")
        probe = page.evaluate("probe")
        board.append(probe["painted"] - probe["pressed"])
        chart.append(probe["charted"] - probe["pressed"])
    return board, chart


def _drag(page):
    """Milliseconds from the last of 300 pointer moves to the last painted frame."""
    box = page.get_by_role("slider", name="Discount").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 10, y)
    page.mouse.down()
    for end in (box["width"] - 10, 10, box["width"] - 40):
        page.mouse.move(box["x"] + end, y, steps=100)
    page.mouse.move(box["x"] + 40, y)
    page.mouse.up()
    time.sleep(1)
    probe = page.evaluate("probe")
    return probe["painted"] - probe["pressed"]


def _spread(times):
    return f"{np.median(times):.0f} / {np.percentile(times, 95):.0f}"


def main():
    starts = []
    for _ in range(4):
        began = time.perf_counter()
        with Server():
            starts.append(time.perf_counter() - began)
    print(f"command to ready, once compiled: {np.median(starts[1:]):.2f} s")

    with Server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        loads = []
        for _ in range(5):
            page = _open(browser, server.url)
            loads.append(page.evaluate("[usableAt, probe.charted]"))
            page.context.close()
        usable, charted = np.median(loads, axis=0)
        print(f"cold load: usable {usable:.0f} ms (first visit {loads[0][0]:.0f}), chart {charted:.0f} ms")

        large = urlencode({"map": "-".join(generated("rubble", 20, 30).rows), "slip": 0.1})
        print("key press to paint, median / p95 ms")
        for title, query, count in [
            ("cliff", "", PRESSES),
            ("cliff, slip", "slip=0.2", PRESSES),
            ("30×20, slip", large, 16),
        ]:
            page = _open(browser, f"{server.url}?{query}")
            for setting in DECLARED.values():
                board, chart = _presses(page, setting.label, count)
                print(
                    f"  {title:<12} {setting.label:<12} board {_spread(board):>9}   chart {_spread(chart):>9}"
                )
            print(f"  {title:<12} end of a fast drag to its frame: {_drag(page):.0f} ms")
            page.context.close()
        print(f"server memory: {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")
