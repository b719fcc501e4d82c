"""The gallery, a lab's page, and its frames."""

from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

from explorer.errors import ConvergenceError, InputError
from explorer.labs.catalogue import all_labs, find_lab
from explorer.labs.lab import VIEW
from explorer.labs.settings import SettingError
from explorer.ui.cliff.page import library_scripts
from explorer.ui.json_text import to_json
from explorer.ui.labs.controls import control
from explorer.ui.labs.frames import frame_steps, progress_report
from explorer.ui.labs.jobs import Jobs
from explorer.ui.lanes import Busy
from explorer.ui.requests import Reply, Request, json_reply
from explorer.ui.shell import read_look

_JOBS = Jobs()


class _Wish(BaseModel):
    page: Annotated[str, Field(max_length=64)]
    query: Annotated[dict[str, str], Field(max_length=64)]


def gallery(request: Request) -> Reply:
    return request.page("labs/gallery", labs=all_labs())


def lab_page(request: Request, name: str) -> Reply:
    """Like the explorer, it does not touch the database."""
    lab, labs = find_lab(name), all_labs()
    names = list(labs)
    number = list(labs.values()).index(lab)
    look, notices = read_look(request.query)
    query, faults = lab.follow_link(request.query)
    spec = {
        "address": f"labs/{names[number]}",
        "query": lab.implied(query) | query,
        "defaults": lab.settings.of({}).written() | {VIEW: next(iter(lab.views))},
        "notices": notices + [f"The link’s {key} was ignored. {why}" for key, why in faults.items()],
        "controls": [control(key, setting) for key, setting in lab.settings.declared().items()],
        "views": {key: {"controls": view.controls, "more": view.more} for key, view in lab.views.items()},
        "tries": [lab.implied(keys) | keys for keys in (dict(parse_qsl(one.query)) for one in lab.tries)],
    }
    return request.fragment(
        "labs/lab",
        root=request.root,
        section="labs",
        lab=lab,
        number=number + 1,
        following=next(iter(list(labs.items())[number + 1 :]), None),
        lesson=request.course.lesson_of_lab(names[number]),
        spec=to_json(spec),
        bokeh=next(url for url in library_scripts() if "/bokeh.min.js" in url),
        **look,
    )


def frame(request: Request, name: str) -> Reply:
    """A frame, the progress towards one, or a refusal that names its setting."""
    lab, wish = find_lab(name), request.payload(_Wish)
    values = {}
    for key, text in wish.query.items():
        try:
            setting, values[setting] = lab.read(key, text, is_local=False)
        except InputError as error:
            return json_reply({"refusal": {"key": key, "text": str(error)}})
    view = values.pop(VIEW, next(iter(lab.views)))
    try:
        settings = lab.settings.of(values)
    except SettingError as error:
        return json_reply({"refusal": {"key": error.key, "text": str(error)}})
    same = lab, view, *settings.written().values()
    try:
        step = _JOBS.advance(
            request.visitor, wish.page, same, lambda: frame_steps(lab, view, lab.result(settings))
        )
    except Busy:
        raise
    except (InputError, ConvergenceError) as error:
        return json_reply({"refusal": {"text": str(error)}})
    text = step if isinstance(step, str) else progress_report(lab, view, settings, step)
    return Reply(text, "application/json")
