"""Every default view and preset of every lab. Each is computed once, for all the tests that read it."""

from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from explorer.labs.catalogue import all_labs, find_lab
from explorer.labs.pictures import Board, Chart, Scene
from explorer.labs.result import Result

PRESET_LINKS = [f"{name}?{preset.query}" for name, lab in all_labs().items() for preset in lab.tries]
DEFAULT_LINKS = [f"{name}?view={view}" for name, lab in all_labs().items() for view in lab.views]
ALL_LINKS = list(dict.fromkeys([*DEFAULT_LINKS, *PRESET_LINKS]))


class RenderedView(NamedTuple):
    result: Result
    verdict: str
    scene: Scene

    @property
    def charts(self):
        return [picture for picture in self.scene.pictures if isinstance(picture, Chart)]

    @property
    def boards(self):
        return [picture for picture in self.scene.pictures if isinstance(picture, Board)]

    def get_mark(self, label, picture_index=0):
        return next(mark for mark in self.scene.pictures[picture_index].marks if mark.label == label)

    def get_region(self, label, picture_index=0):
        regions = self.scene.pictures[picture_index].field.regions
        return next(region.nodes for region in regions if region.label == label)


def parse_link(link):
    """Return the lab's name, the view's name and the settings of `link`, written as NAME?QUERY."""
    lab_name, _, query = link.partition("?")
    settings = dict(parse_qsl(query))
    return lab_name, settings.pop("view", next(iter(find_lab(lab_name).views))), settings


@cache
def _run_lab(lab_name, setting_items):
    return find_lab(lab_name).run(dict(setting_items), is_local=False)


@cache
def render_view(link):
    lab_name, view_name, settings = parse_link(link)
    result, view = _run_lab(lab_name, frozenset(settings.items())), find_lab(lab_name).views[view_name]
    verdict = view.verdict(result)
    return RenderedView(result, f"{verdict.headline} {verdict.reason}", view.scene(result))
