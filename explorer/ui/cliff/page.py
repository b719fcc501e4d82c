"""The explorer's page, and the Panel component in it.

The component holds nobody's state, which lives with their websocket. So one Bokeh session serves everyone,
which saves 20 ms of every visit, and any process on any machine can take any request.
"""

from functools import cache
from typing import Any

import panel as pn
import param
from bokeh.core.types import ID
from bokeh.document import Document
from bokeh.server.views.static_handler import StaticHandler
from bokeh.util.token import generate_jwt_token, generate_session_id
from panel.custom import JSComponent
from panel.io.resources import LOCAL_DIST, Resources, bundle_resources

from explorer.ui.assets import asset_url, styles_url
from explorer.ui.cliff.frames import page_spec
from explorer.ui.requests import Reply, Request
from explorer.ui.shell import TEMPLATES, read_look


class ExplorerPage(JSComponent):
    """Its JavaScript is a module in assets/js, which the shell's import map calls `explorer/<path>`."""

    spec = param.String()

    _esm = 'export { render } from "explorer/explorer/page.js"'
    _stylesheets = [
        asset_url("vendor/katex/katex.min.css"),
        styles_url("controls", "board-parts", "explorer", "ruler", "editor"),
    ]


def explorer_page(request: Request) -> Reply:
    """It does not touch the database, so a lecture goes on without one."""
    key = request.site.secret.encode()
    # Panel reads "arguments", and through them the first visitor's link could shape everyone's document.
    payload: dict[str, Any] = {"query": request.query, "arguments": {}}
    token = generate_jwt_token(_session_id(key), key, signed=True, extra_payload=payload)
    context = {"site": request.site, "role": request.role, "token": token, "scripts": library_scripts()}
    return Reply(TEMPLATES.get_template("explorer.html").render(**context, **read_look(request.query)[0]))


def explorer_component() -> ExplorerPage:
    if document := pn.state.curdoc:
        document.template_variables["dist_url"] = LOCAL_DIST  # Otherwise Panel's styles come from its CDN.
    return ExplorerPage(spec=page_spec(), sizing_mode="stretch_both", margin=0)  # type: ignore[no-untyped-call]


@cache
def library_scripts() -> list[str]:
    """The relative addresses of what Panel and Bokeh need in the page. No chart uses WebGL."""
    where: dict[str, Any] = {"mode": "server", "root_url": "", "path_versioner": StaticHandler.append_version}
    bundle = bundle_resources([explorer_component().get_root(Document())], Resources(**where))  # type: ignore[no-untyped-call]
    return [url.removeprefix("/") for url in map(str, bundle.js_files) if "bokeh-gl" not in url]


@cache
def _session_id(key: bytes) -> ID:
    return generate_session_id(key, signed=True)
