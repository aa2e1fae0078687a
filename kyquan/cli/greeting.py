"""What a host meets at the start: the addresses in the terminal, and the way to her page."""

from collections.abc import Callable
from contextlib import suppress

import click
import segno
import sqlalchemy as sa

from kyquan.accounts import hosts
from kyquan.db import database, schema
from kyquan.host import errors
from kyquan.services import services
from kyquan.settings import Settings
from kyquan.terminal import gettext as _
from kyquan.web import addresses


def open_host_page(port: int, stop: Callable[[], None]) -> None:
    """Tell the page what only the launcher knows."""
    services().host.port, services().host.stop = port, stop
    errors.start_keeping()


def announce(settings: Settings, port: int) -> str:
    """Print where the server is, and return its address on this computer."""
    own_url = addresses.url_of(
        "localhost" if addresses.is_everywhere(settings.host) else settings.host, port
    )
    shared = [settings.public_url] if settings.public_url else []
    shared += [addresses.url_of(host, port) for host in addresses.lan_hosts(settings)]
    places = [(_("On this computer:"), own_url), *((_("On the network:"), url) for url in shared)]
    places.append((_("The host's page:"), f"{own_url}/host"))
    width = max(len(label) for label, _url in places)
    click.echo(_("Kỳ Quán is open.") + "\n")
    for label, url in places:
        click.echo(f"  {label:{width}}  {url}")
    if not shared:
        click.echo("  " + _("Other devices cannot reach this address."))
    click.echo()
    segno.make_qr((shared or [own_url])[0]).terminal(compact=True, border=2)
    place = "PostgreSQL" if settings.database_url else settings.data_dir
    click.echo("\n" + _("Games are kept in %(place)s. Press Ctrl+C to stop.", place=place))
    return own_url


def host_link(settings: Settings, url: str) -> str:
    """A link that opens the host's page once. A browser sends what follows the # to no server.

    It migrates nothing, since the server that is running may be of an older version. That one has
    no such page, and gets its plain address.
    """
    with suppress(sa.exc.DBAPIError), schema.opened_for_copying(settings.database) as engine:
        with engine.begin() as connection:
            if engine.name == "sqlite":
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {database.PATIENCE_SECONDS}000")
            secret = hosts.new_link_secret(connection)
        return f"{url}/host#{secret}"
    return url
