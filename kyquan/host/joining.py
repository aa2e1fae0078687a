"""How others reach this server, and whether any have."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import request

from game.rules import Refusal
from kyquan.db import choices
from kyquan.host.views import HostAdapter, HostJoining
from kyquan.play.timekeeper import wall_time
from kyquan.services import services
from kyquan.web import addresses

_MOST_ARRIVALS = 2000


def note_arrival() -> None:
    if request.remote_addr and not addresses.is_loopback(request.remote_addr):
        arrivals, key = services().host.arrivals, (_asked_host()[:255], request.remote_addr[:64])
        arrivals.pop(key, None)
        arrivals[key] = wall_time()
        if len(arrivals) > _MOST_ARRIVALS:
            del arrivals[next(iter(arrivals))]


def describe() -> HostJoining:
    settings = services().settings
    adapters = addresses.adapters(settings)
    picked = addresses.picked_among(adapters)
    url = _url(picked or next(iter(adapters), None))
    own = {each.address for each in adapters}
    # Those who came by another of our addresses say nothing of the one that is shown.
    shown = urlsplit(url or "").hostname
    seen = {
        device: at
        for (asked, device), at in services().host.arrivals.items()
        if device.removeprefix("::ffff:") not in own and (asked == shown or not _is_number(asked))
    }
    is_public = bool(settings.public_url) or _came_through_proxy()
    return HostJoining(
        url=url,
        is_public=is_public,
        adapters=[] if is_public else [HostAdapter(*each) for each in adapters],
        picked=picked.address if picked else None,
        devices=len(seen),
        last_device_at=max(seen.values(), default=None),
    )


def pick(address: str | None) -> None:
    """With None, the likeliest adapter is used again."""
    found = {each.address: each for each in addresses.adapters(services().settings)}
    if address is not None and address not in found:
        raise Refusal("adapter-gone")
    choices.put("adapter", found[address].key if address else "")


def port() -> int:
    return services().host.port or urlsplit(request.host_url).port or 80


def _url(adapter: addresses.Adapter | None) -> str | None:
    if public_url := services().settings.public_url:
        return public_url
    if _came_through_proxy():
        return request.host_url.rstrip("/")
    return addresses.url_of(adapter.address, port()) if adapter else None


def _came_through_proxy() -> bool:
    return services().settings.is_behind_proxy and not addresses.is_loopback(_asked_host())


def _asked_host() -> str:
    return request.host.lower().rsplit(":", 1)[0].strip("[]")


def _is_number(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
