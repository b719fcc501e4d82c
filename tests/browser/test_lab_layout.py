"""Legends on a projector, and labs and lessons on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_look import DESK, PHONE

A4_CONTENT_SIZE = {"width": 718, "height": 1047}
"""In CSS pixels, inside margins of 1 cm."""

FIND_OVERFLOWING = """([selector, containerSelector]) => [...document.querySelectorAll(selector)]
  .filter((element) => {
    const inner = element.getBoundingClientRect()
    const outer = element.closest(containerSelector).getBoundingClientRect()
    return inner.left < outer.left - 1 || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1
  })
  .map((element) => element.closest(".picture").innerText)"""
FIX_SIZE = """(figures) => figures.forEach((figure) => {
  Object.assign(figure.style, { width: `${figure.offsetWidth}px`, height: `${figure.offsetHeight}px` })
})"""


def emulate_printing(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size(A4_CONTENT_SIZE)


@pytest.mark.parametrize(
    "link", ["upsi?view=model", "upsi?view=tube", "dyna-saur?view=loop", "horizon?view=opponent"]
)
def test_a_legend_stays_under_its_own_picture_on_a_projector(lab, link):
    page, selector = lab(f"{link}&projector=1").page, ".picture .key li > span"
    expect(page.locator(selector).first).to_be_visible()
    assert page.evaluate(FIND_OVERFLOWING, [selector, ".picture"]) == []


@pytest.mark.parametrize("size", [DESK, PHONE])
@pytest.mark.parametrize("link", ["satellite", "shelf", "dyna-saur"])
def test_a_printed_chart_is_not_cropped(lab, link, size):
    page = lab(link, size=size).page
    # Chromium prints without redrawing a canvas, so the figures must keep their size from the screen.
    page.locator(".chart .bk-Figure").evaluate_all(FIX_SIZE)
    page.route("**/charts/*", lambda route: None)
    emulate_printing(page)
    assert page.evaluate(FIND_OVERFLOWING, [".chart .bk-Figure", ".chart"]) == []


@pytest.mark.parametrize("link", ["satellite", "shield?view=watch", "upsi?view=tube"])
def test_a_lab_prints_on_one_page(lab, link):
    assert len(re.findall(rb"/Type /Page\b", lab(link).page.pdf(format="A4"))) == 1


@pytest.mark.parametrize("path", ["labs/satellite", "labs/viability", "learn/threshold"])
def test_swatches_keep_their_colours_in_print(open_page, server, path):
    page = open_page(server.url + path)
    swatch = page.locator(".key i").first
    expect(swatch).to_be_visible(timeout=90_000)
    emulate_printing(page)
    expect(swatch).to_have_css("print-color-adjust", "exact")


@pytest.mark.parametrize("selector", [".box", ".proof", ".live"])
def test_a_lessons_boxes_are_not_split_between_pages(study, selector):
    page = study("learn/threshold").page
    emulate_printing(page)
    expect(page.locator(selector).first).to_have_css("break-inside", "avoid")
