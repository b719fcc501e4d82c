"""Takes changes to an explorer and answers with frames, for one page or for a whole lecture."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from explorer.cliff.journeys import run
from explorer.cliff.scenarios import scenarios
from explorer.cliff.state import ExplorerState
from explorer.errors import ConvergenceError, InputError
from explorer.ui.background import LatestJob, Owner
from explorer.ui.cliff.discount_chart import discount_sweep
from explorer.ui.cliff.frames import Picture, picture
from explorer.ui.lanes import SOLVING

SEEDS = 2**31
_MOST_CELLS_ON_THE_LOOP = 100
"""Up to here a frame takes a millisecond or two, less than handing it to a thread would cost."""


class Presenter:
    """`on_frame` is given the picture too, whose curves are JSON already. A failure has none."""

    def __init__(
        self,
        owner: Owner,
        on_frame: Callable[[dict[str, Any], Picture | None], None],
        on_sweep: Callable[[str], None],
    ) -> None:
        self._on_frame, self._on_sweep = on_frame, on_sweep
        self._state = ExplorerState()  # type: ignore[no-untyped-call]
        self._notices: list[dict[str, str]] = []
        self._seed_to_run: int | None = None
        self._swept: object = None
        self._drawing: LatestJob[Picture] = LatestJob(owner, SOLVING, self._show)
        self._sweeping: LatestJob[str] = LatestJob(owner, SOLVING, self._show_sweep)

    def follow_link(self, query: Mapping[str, str], notices: list[str]) -> None:
        self._notices = [{"key": "link", "text": text} for text in notices + self._state.follow_link(query)]

    def take(self, changes: Iterable[Any]) -> None:
        for change in changes:
            match change:
                case ["run", int(seed)] if 0 <= seed < SEEDS:
                    self._seed_to_run = seed
                case ["run", _]:
                    self._seed_to_run = secrets.randbelow(SEEDS)
                case [str(key), value]:
                    try:
                        self._state.change(key, value)
                    except InputError as error:
                        self._notices = [*self._notices[-9:], {"key": key, "text": str(error)}]
        self._draw()

    @property
    def state(self) -> ExplorerState:
        return self._state

    def forget_sweep(self) -> None:
        self._swept = None

    def _draw(self) -> None:
        world = self._state.world
        work = partial(picture, world, self._state.settings)
        if world.shape[0] * world.shape[1] <= _MOST_CELLS_ON_THE_LOOP and not self._drawing.is_running:
            self._show(work)
        else:
            self._drawing.request(_in_one_step(work))

    def _show(self, result: Callable[[], Picture]) -> None:
        try:
            shown = result()
        except (ConvergenceError, InputError) as error:
            self._on_frame({"failure": f"{error} The page does not show these settings."}, None)
            return
        state = self._state
        frame = shown.frame | {
            "notices": self._notices,
            "link": state.link(),
            "world": state.world_name,
            "scenario": state.scenario,
            "caveat": scenarios()[state.scenario].caveat(state.settings) if state.scenario else "",
            "panel": state.panel,
            "run": None if self._seed_to_run is None else _run(shown, self._seed_to_run),
        }
        self._notices, self._seed_to_run = [], None
        sweep_input = state.world, state.settings | {"penalty": 0.0, "discount": 0.5}
        needs_sweep = state.panel == "discount" and self._swept != sweep_input
        if needs_sweep:
            # Invalidate first, so that the page never pairs this frame with the previous curves.
            self._swept = sweep_input
            self._on_sweep("null")
        self._on_frame(frame, shown)
        if needs_sweep:
            self._sweeping.request(discount_sweep(*sweep_input))

    def _show_sweep(self, result: Callable[[], str]) -> None:
        try:
            self._on_sweep(result())
        except ConvergenceError, InputError:
            self.forget_sweep()


def _in_one_step(work: Callable[[], Picture]) -> Iterator[Picture]:
    yield work()


def _run(shown: Picture, seed: int) -> dict[str, Any]:
    sample = run(shown.analysis, np.random.default_rng(seed))
    return {"states": sample.states, "falls": sample.falls, "summary": sample.summary, "seed": seed}
