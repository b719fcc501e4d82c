"""The address that students should use."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from explorer.errors import InputError, quoted

LOCAL_NAMES = {"localhost", "127.0.0.1", "[::1]"}
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "utun",
    "tun",
    "tap",
    "wg",
    "tailscale",
    "bridge",
    "virtual",
    "vmware",
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Whereabouts:
    address: str
    """Where the server listens. It is empty for all of this computer's addresses."""
    port: int
    public_url: str | None

    @property
    def public_host(self) -> str | None:
        return urlsplit(self.public_url).netloc if self.public_url else None

    def for_students(self, origin: str = "http://localhost") -> str:
        """`origin` is how the instructor came. This is worked out afresh, since a laptop changes networks."""
        if self.public_url:
            return self.public_url
        if urlsplit(origin).hostname not in {name.strip("[]") for name in LOCAL_NAMES}:
            return f"{origin}/"
        return self._url(next(iter(network_addresses()), "localhost"))

    def alternatives(self) -> list[str]:
        urls = [] if self.public_url else map(self._url, network_addresses())
        return [url for url in urls if url != self.for_students()]

    def for_this_computer(self) -> str:
        return self.public_url or self._url("localhost")

    def _url(self, any_name: str) -> str:
        name = any_name if self.address in ("", "0.0.0.0", "::") else self.address
        return f"http://{f'[{name}]' if ':' in name else name}:{self.port}/"


def network_addresses() -> list[str]:
    """Those that another computer could use, with a tunnel's or a container bridge's last."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = (
        one for one in found if not ((ip := ipaddress.ip_address(one[1])).is_loopback or ip.is_link_local)
    )
    return [address for _, address in sorted(usable, key=lambda one: one[0])]


def read_public_url(text: str) -> str:
    try:
        parts = urlsplit(text.strip())
        is_sound = parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or parts.query or parts.fragment or "@" in parts.netloc or set(text.strip()) & set(" ;"):
        raise InputError(
            f"--public-url is what students type, such as https://example.edu/rl/, not {quoted(text)}."
        )
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(_USUAL_PORTS[parts.scheme])}{parts.path.rstrip('/')}/"
