"""The labs through the page and the command."""

import subprocess
import time

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.page import PROBE, WATCH
from benchmarks.worlds import generated
from explorer.labs.catalogue import all_labs
from explorer.labs.settings import Choice, Seed, Slider
from tests.harness import COMMAND, ROOT, Server, launch_chromium
from tests.people import Person

PRESSES = 8
HEAVIER = [
    ("satellite", "values", "grid=401x301&reward=effort"),
    ("satellite", "thresholds", "grid=401x301&reward=effort"),
    ("entropy", "noise", "system=pendulum"),
]
LARGE = "-".join(generated("rubble", 20, 30).rows)


def is_a_long_run(name, view):
    """A change there starts the learning anew, and is drawn as it goes."""
    return (
        (name, view) in {("pcis", "repeat"), ("upsi", "filter"), ("dyna-saur", "loop")}
        or name == "cheq"
        or (view == "seeds" and name != "measure-tabular")
    )


def _answers(page, label, is_slider):
    """Milliseconds from each key press until the verdict and every picture are painted. No value repeats."""
    control = page.get_by_role("slider" if is_slider else "combobox", name=label, exact=True)
    if not control.is_visible():
        return []
    control.focus()
    share = control.evaluate(
        "(it) => it.options ? it.selectedIndex / it.length : (it.value - it.min) / (it.max - it.min)"
    )
    times = []
    for _ in range(PRESSES):
        before = control.input_value()
        page.keyboard.press("ArrowDown" if (share < 0.5) != is_slider else "ArrowUp")
        time.sleep(0.25)
        if control.input_value() == before:
            break
        page.wait_for_function("probe.painted")
        probe = page.evaluate("probe")
        times.append(max(probe["painted"], probe.get("charted", 0)) - probe["pressed"])
    return times


def _pages(server):
    print("key press to paint, by view: median / p95 ms over its sliders, and the slowest change of a menu")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name, key, more in [
            *(
                (name, key, "")
                for name, lab in all_labs().items()
                for key in lab.views
                if not is_a_long_run(name, key)
            ),
            *HEAVIER,
        ]:
            lab = all_labs()[name]
            view = lab.views[key]
            # A film that plays would be taken for the answer.
            context = browser.new_context(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
            page = context.new_page()
            page.add_init_script(PROBE)
            page.goto(f"{server.url}labs/{name}?view={key}&{more}")
            page.wait_for_selector("[data-frame]", timeout=120_000)
            time.sleep(0.7)
            page.locator("main").evaluate(WATCH)
            settings = [lab.settings.declared()[one] for one in view.controls]
            sliders, menus = (
                [
                    one_time
                    for one in settings
                    if isinstance(one, kind) and not isinstance(one, Seed)
                    for one_time in _answers(page, one.label, kind is Slider)
                ]
                for kind in (Slider, Choice)
            )
            menu = f"{max(menus):.0f}" if menus else ""
            print(
                f"  {name:<19}{key:<11}{np.median(sliders):>4.0f} / "
                f"{np.percentile(sliders, 95):<4.0f}{menu:>6}  {more}"
            )
            context.close()
    print(f"server memory: {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")


def _long_runs(server):
    print("a long run, with a new seed: seconds to its first drawing and to its end, and how many drawings")
    runs = [
        (name, key, "") for name, lab in all_labs().items() for key in lab.views if is_a_long_run(name, key)
    ]
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 720})
        sketches = []
        page.on(
            "response",
            lambda reply: (
                reply.request.method == "POST"
                and b'"sketch"' in reply.body()
                and sketches.append(time.perf_counter())
            ),
        )
        for seed, (name, key, more) in enumerate([*runs, ("measure-gp", "seeds", "system=runner")], 1):
            page.goto(f"{server.url}labs/{name}?view={key}&{more}")
            page.wait_for_selector('[data-frame="1"]', timeout=120_000)
            page.locator("#seed").fill(str(1000 * seed))
            sketches.clear()
            began = time.perf_counter()
            page.keyboard.press("Enter")
            page.wait_for_selector('[data-frame="2"]', timeout=120_000)
            ended = time.perf_counter()
            first = min(sketches, default=ended) - began
            print(f"  {name:<19}{key:<11}{first:5.1f}{ended - began:5.1f}{len(sketches):5}  {more}")


def _until_drawn(person, name, query, page="one"):
    """Milliseconds in all, and of the longest request."""
    times = []
    while True:
        began = time.perf_counter()
        reply = person.ask(f"labs/{name}", {"page": page, "query": query}).json
        times.append(1e3 * (time.perf_counter() - began))
        if "progress" not in reply:
            assert "verdict" in reply, reply
            return sum(times), max(times)


def _large_maps(person):
    print("30×20 with slip 0.1 where there is one, at discount 0.98: ms to a frame, and the longest slice")
    for name, lab in all_labs().items():
        declared = lab.settings.declared()
        for view in lab.views if "world" in declared else []:
            wanted = {"world": LARGE, "discount": "0.98", "slip": "0.1"}
            query = {"view": view} | {key: text for key, text in wanted.items() if key in declared}
            print("  {:<19}{:<11}{:>6.0f}{:>6.0f}".format(name, view, *_until_drawn(person, name, query)))


def main():
    times = {}
    for name in [*all_labs()] * 2:
        began = time.perf_counter()
        subprocess.run([*COMMAND, "lab", name, "--json"], cwd=ROOT, check=True, capture_output=True)
        times[name] = time.perf_counter() - began
    print("lab NAME --json: " + ", ".join(f"{name} {seconds:.1f} s" for name, seconds in times.items()))
    with Server() as server:
        _pages(server)
        _long_runs(server)
        _large_maps(Person(server.port))
