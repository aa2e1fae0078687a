"""The address at which other devices reach this server."""

import io
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import Response, request

from kyquan.settings import Settings, current_settings

# Containers, virtual machines and VPNs: phones in the room cannot reach these.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "tun", "utun")


def lan_hosts(settings: Settings) -> list[str]:
    """The addresses that the server listens on and others may reach, the likeliest first.

    They come from the list of interfaces, since a hotspot has no route out to probe.
    """
    if not is_everywhere(settings.host):
        return [] if _is_loopback(settings.host) else [settings.host]
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, each[1].packed[0] != 192))
    return [str(address) for _, address in found if not address.is_loopback]


def is_everywhere(host: str) -> bool:
    """Whether listening on this host means listening on every interface."""
    return host in ("0.0.0.0", "::", "")  # noqa: S104 (compared, not bound)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def shareable_url(path: str) -> str:
    """A link for someone else to open. It has the LAN address if the caller came by localhost."""
    settings, asked = current_settings(), urlsplit(request.host_url)
    if settings.public_url:
        return settings.public_url + path
    if _is_loopback(asked.hostname or "") and (hosts := lan_hosts(settings)):
        return url_of(hosts[0], asked.port or 80) + path
    return request.host_url.rstrip("/") + path


def qr_image(link: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", border=2, light="white", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
