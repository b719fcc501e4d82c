"""Ready-made cases for the explorer's menu."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from explorer.cliff.analysis import analyse
from explorer.cliff.settings import DECLARED, completed
from explorer.figures import digits_to_tell_apart, figure
from explorer.worlds.grid import GridWorld
from explorer.worlds.text import built_in


@dataclass(frozen=True)
class Scenario:
    title: str
    note: str
    world: GridWorld
    settings: dict[str, float]
    invites: list[str]
    """The settings that the note asks the reader to move. Moving any other leaves the scenario."""

    def describes(self, world: GridWorld, settings: dict[str, float]) -> bool:
        fixed = (name for name in self.settings if name not in self.invites)
        return world == self.world and all(settings[name] == self.settings[name] for name in fixed)

    def caveat(self, settings: dict[str, float]) -> str:
        """What goes before the note once a slider has moved. Until then it is empty."""
        moved = [
            f"{DECLARED[name].label.lower()} {figure(own, digits_to_tell_apart(own, [settings[name]]))}"
            for name, own in self.settings.items()
            if own != settings[name]
        ]
        return f"Written for {' and '.join(moved)}:" if moved else ""


@cache
def scenarios() -> dict[str, Scenario]:
    found = {}
    for name, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        world, settings = built_in(entry["world"]), entry["settings"]
        if isinstance(threshold := settings["penalty"], str):
            settings["penalty"] = getattr(analyse(world, **settings | {"penalty": 0}), threshold)
        found[name] = Scenario(entry["title"], entry["note"], world, completed(settings), entry["invites"])
    return found
