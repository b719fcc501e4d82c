import socket
import threading
from contextlib import suppress

from playwright.sync_api import expect

from tests.harness import Server


class Relay:
    """Forwards a loopback port to the server, and can make its open connections go silent."""

    def __init__(self, port):
        self._target = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._websockets, self._silenced = [], []
        self.url = f"http://localhost:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def silence_websockets(self):
        self._silenced += self._websockets

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._target))
                for source, sink in (pair, pair[::-1]):
                    threading.Thread(target=self._copy, args=(source, sink), daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError), sink:
            while data := source.recv(65536):
                if data.startswith(b"GET /ws"):
                    self._websockets += [source, sink]
                if source not in self._silenced:
                    sink.sendall(data)


def test_after_a_restart_the_page_returns_with_what_was_done_meanwhile(visit):
    with Server() as first:
        it = visit("panel=editor&map=S.G-XXX&theme=dark", url=first.url, may_lose_connection=True)
        it.enter("discount", "0.6")
        it.expect_in_address(discount="0.6")
    expect(it.notices).to_contain_text("The connection is lost")
    it.cell(0, 1).click()
    it.slider("Penalty").press("End")
    with Server(port=first.port):
        expect(it.verdict).to_contain_text("Safe at p = 1000.")
        it.expect_map("SXG", "XXX")
        it.expect_in_address(discount="0.6", theme="dark")
        expect(it.notices).to_be_empty()
        expect(it.slider("Penalty")).to_be_focused()


def test_a_socket_that_died_in_its_sleep_is_noticed(visit, server):
    with Relay(server.port) as relay:
        it = visit("world=lake", url=relay.url, may_lose_connection=True)
        relay.silence_websockets()
        it.enter("penalty", "50")
        expect(it.verdict).to_contain_text("Safe at p = 50.")
        it.expect_in_address(world="lake", penalty="50")


def test_undo_while_the_server_is_down_removes_only_the_last_stroke(visit):
    with Server() as first:
        explorer_page = visit("panel=editor&map=.....-S...G", url=first.url, may_lose_connection=True)
        for column in (0, 1):
            explorer_page.cell(0, column).click()
        explorer_page.expect_map("XX...", "S...G")
    expect(explorer_page.notices).to_contain_text("The connection is lost")
    for column in (2, 3, 4):
        explorer_page.cell(0, column).click()
    explorer_page.button("Undo").click()
    with Server(port=first.port):
        expect(explorer_page.notices).to_be_empty()
        expect(explorer_page.map_text).to_be_editable()
        explorer_page.expect_map("XXXX.", "S...G")


def test_unanswered_change_survives_a_reload(visit, server):
    with Relay(server.port) as relay:
        explorer_page = visit("panel=editor&map=S.G-XXX", url=relay.url, may_lose_connection=True)
        relay.silence_websockets()
        explorer_page.cell(0, 1).click()
        explorer_page.page.reload()
        explorer_page.expect_map("SXG", "XXX")


def test_map_text_is_read_only_while_a_stroke_is_unanswered(visit, server):
    with Relay(server.port) as relay:
        explorer_page = visit("panel=editor&map=S.G-XXX", url=relay.url, may_lose_connection=True)
        relay.silence_websockets()
        explorer_page.cell(0, 1).click()
        expect(explorer_page.map_text).not_to_be_editable()
