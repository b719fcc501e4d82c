"""Links that open the explorer's map and settings in each lab that takes a map."""

from dataclasses import dataclass
from urllib.parse import urlencode

from explorer.cliff.settings import DECLARED
from explorer.labs.catalogue import all_labs
from explorer.worlds.grid import GridWorld


@dataclass(frozen=True)
class LabLink:
    title: str
    question: str
    url: str


def build_lab_links(world: GridWorld, settings: dict[str, float]) -> list[LabLink]:
    """One link per lab with a `WorldChoice`, in teaching order. The first call imports every lab.

    Each link carries `world` and those of `settings` that the lab declares. A value outside the lab's
    bounds is passed on too, so that the lab reports it.
    """
    from explorer.labs.settings import WorldChoice  # Not imported at server start.

    links = []
    for lab_name, lab in all_labs().items():
        declared = lab.settings.declared()
        query = {
            name: setting.write(world)
            for name, setting in declared.items()
            if isinstance(setting, WorldChoice)
        }
        if query:
            query |= {name: repr(settings[name]).removesuffix(".0") for name in DECLARED if name in declared}
            links.append(LabLink(lab.title, lab.question, f"labs/{lab_name}?{urlencode(query)}"))
    return links
