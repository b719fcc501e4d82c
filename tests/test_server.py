import asyncio
import http.client
import signal
import threading
from unittest.mock import Mock

import pytest
from bokeh.server.views.ws import WSHandler
from bokeh.util.token import get_token_payload

from benchmarks.worlds import generated
from explorer.errors import ConvergenceError
from explorer.ui.assets import PREFIX
from explorer.ui.background import Owner
from explorer.ui.cliff import presenter
from explorer.ui.cliff.socket import ExplorerSocket
from tests.harness import Server
from tests.sockets import Explorer, token_of


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request(
        "GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    response = connection.getresponse()
    response.text = response.read().decode() if response.status != 101 else ""
    connection.close()
    return response


def test_health(server):
    assert get(server, "/healthz").status == 200


@pytest.mark.parametrize("path", ["js/none.js", "css/shell+none.css", "../../pyproject.toml", "%ff"])
def test_only_its_own_files_are_served(server, path):
    assert [get(server, f"/{PREFIX}/{one}").status for one in ("js/dom.js", path)] == [200, 404]


def test_it_answers_to_local_names_only(server):
    assert get(server, "/", Host="localhost:8080").status == 200
    assert get(server, "/", Host=f"rebound.example:{server.port}").status == 403


def test_the_page_may_load_nothing_from_elsewhere_and_holds_no_cookie(server):
    response = get(server, "/", Cookie="another_program=secret")
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self' blob: data: ")
    assert "secret" not in str(get_token_payload(token_of(response.text)))


@pytest.mark.parametrize(
    ("origin", "status"), [("127.0.0.1:{}", 101), ("other.example", 403), ("127.0.0.1:1", 403)]
)
def test_only_its_own_pages_open_the_websocket(server, origin, status):
    response = get(
        server,
        "/ws",
        Origin=f"http://{origin.format(server.port)}",
        Connection="Upgrade",
        Upgrade="websocket",
        Sec_WebSocket_Version="13",
        Sec_WebSocket_Key="AAAAAAAAAAAAAAAAAAAAAA==",
        Sec_WebSocket_Protocol=f"bokeh, {token_of(get(server, '/').text)}",
    )
    assert response.status == status


def test_the_first_link_does_not_shape_the_document_and_an_interrupt_stops_it_quietly():
    async def document(query):
        return (await Explorer.open(running.port, get(running, f"/{query}").text, query=query)).document

    with Server() as running:
        assert "other.example" not in str(asyncio.run(document("?bokeh-absolute-url=http://other.example/x")))
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(timeout=20) == 0
    assert "Traceback" not in "".join(running.output)


def test_websockets_send_without_delay(monkeypatch):
    monkeypatch.setattr(WSHandler, "open", Mock())
    monkeypatch.setattr(ExplorerSocket, "set_nodelay", set_nodelay := Mock())
    object.__new__(ExplorerSocket).open()
    set_nodelay.assert_called_once_with(True)


def test_a_page_cannot_edit_its_document_on_the_server(server):
    async def titles():
        explorer = await Explorer.open(server.port, get(server, "/").text)
        explorer.send("PATCH-DOC", {"events": [{"kind": "TitleChanged", "title": "Edited"}]})
        assert (await explorer.change(["penalty", "9"]))["verdict"]["safe"]
        return explorer.document["title"], (await explorer.pull())["title"]

    assert asyncio.run(titles()) == ("Safe RL Explorer",) * 2


@pytest.mark.parametrize(
    "path", ["/class", "/sign-in", "/live", "/autoload.js", "/metadata", "/components/x"]
)
def test_it_has_no_class_pages_and_none_of_panels_other_routes(server, path):
    assert get(server, path).status == 404


def first_frame(query):
    async def drawn():
        loop = asyncio.get_running_loop()
        frame = loop.create_future()
        opened = presenter.Presenter(
            Owner("", lambda: True, loop), lambda it, _: frame.set_result(it), Mock()
        )
        opened.follow_link(query, [])
        opened.take([])
        return await frame

    return asyncio.run(asyncio.wait_for(drawn(), 60))


def test_a_solver_that_gives_up_is_reported_to_the_page(monkeypatch):
    monkeypatch.setattr(presenter, "picture", Mock(side_effect=ConvergenceError("It did not settle.")))
    assert "It did not settle." in first_frame({})["failure"]


def test_a_large_map_is_solved_off_the_event_loop(monkeypatch):
    threads, real = [], presenter.picture
    monkeypatch.setattr(
        presenter, "picture", lambda *state: threads.append(threading.current_thread()) or real(*state)
    )
    assert len(first_frame({"map": "-".join(generated("cliff", 20, 30).rows), "slip": "0.1"})["rows"]) == 20
    assert threading.current_thread() not in threads


def test_visitors_share_no_state(server):
    async def penalties():
        one, other = [await Explorer.open(server.port, get(server, f"/?penalty={p}").text) for p in (2, 7)]
        await one.change(["discount", "0.5"])
        return [(await each.change())["link"] for each in (one, other)]

    assert [(link["penalty"], link["discount"]) for link in asyncio.run(penalties())] == [
        ("2", "0.5"),
        ("7", None),
    ]
