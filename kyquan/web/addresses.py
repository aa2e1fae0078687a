"""The address at which other devices reach this server."""

import io
import re
from ipaddress import IPv4Address, ip_address
from typing import Any, Literal, NamedTuple, get_args
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import Response, has_app_context, request

from kyquan.db import choices
from kyquan.services import services
from kyquan.settings import Settings

AdapterKind = Literal["hotspot", "network", "idle", "virtual"]  # the likeliest first

# Containers, virtual machines and VPNs: phones in the room cannot reach these.
_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|bridge)|docker|vmnet|vbox|virtual|vmware"
    r"|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)
# Where Windows and NetworkManager put a laptop's own hotspot. Windows calls its adapter virtual.
_HOTSPOTS = ("192.168.137.1", "10.42.0.1")
_HOTSPOT_ON_MACOS = ("bridge100", "192.168.2.1")
_QR_LOOK: dict[str, Any] = {"border": 2, "light": "white", "omitsize": True}


class Adapter(NamedTuple):
    name: str
    address: str
    kind: AdapterKind

    @property
    def key(self) -> str:
        """How the host's choice is stored."""
        return f"{self.address} {self.name}"


def adapters(settings: Settings) -> list[Adapter]:
    """Those that the server listens on and others may reach, the likeliest first.

    They come from the list of interfaces, since a hotspot has no route out to probe.
    """
    if not is_everywhere(settings.host):
        return [] if is_loopback(settings.host) else [Adapter("", settings.host, "network")]
    found = [
        Adapter(adapter.nice_name, str(each.ip), _kind(adapter.nice_name, str(each.ip)))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 and not is_loopback(str(each.ip))
    ]
    kinds = get_args(AdapterKind)
    return sorted(found, key=lambda each: (kinds.index(each.kind), each.address[:4] != "192."))


def _kind(name: str, address: str) -> AdapterKind:
    is_hotspot = address in _HOTSPOTS or (name, address) == _HOTSPOT_ON_MACOS
    if is_hotspot and "hyper-v" not in name.lower():
        return "hotspot"
    if _VIRTUAL.search(name):
        return "virtual"
    return "idle" if IPv4Address(address).is_link_local else "network"


def picked_among(found: list[Adapter]) -> Adapter | None:
    """The host's choice. It follows its adapter to a new address, and lapses while that is idle."""
    if not (found and has_app_context() and (key := choices.get("adapter"))):
        return None
    moved = [
        each
        for each in found
        if each.name == key.partition(" ")[2] and not each.address.startswith("169.254.")
    ]
    return next((each for each in found if each.key == key), next(iter(moved), None))


def lan_hosts(settings: Settings) -> list[str]:
    """The adapters' addresses, with the host's choice first."""
    picked = picked_among(found := adapters(settings))
    return [each.address for each in sorted(found, key=lambda each: each != picked)]


def is_everywhere(host: str) -> bool:
    """Whether listening on this host means listening on every interface."""
    return host in ("0.0.0.0", "::", "")  # noqa: S104 (compared, not bound)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shareable_url(path: str) -> str:
    """A link for someone else to open. It has the LAN address if the caller came by localhost."""
    settings, asked = services().settings, urlsplit(request.host_url)
    if settings.public_url:
        return settings.public_url + path
    if is_loopback(asked.hostname or "") and (hosts := lan_hosts(settings)):
        return url_of(hosts[0], asked.port or 80) + path
    return request.host_url.rstrip("/") + path


def qr_image(link: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", **_QR_LOOK)
    return Response(image.getvalue(), mimetype="image/svg+xml")


def qr_data_uri(text: str) -> str:
    """For a secret, which must be in no request's address."""
    return segno.make_qr(text).svg_data_uri(**_QR_LOOK)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
