"""A class at the year's end: one zip, with a workbook and every game. It holds no card."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator

import sqlalchemy as sa
from flask_babel import gettext as _

from game.records.writing import as_pgn
from game.rules import Side, ignoring
from kyquan.archive.played import record_of
from kyquan.arenas import exports as arena_exports
from kyquan.arenas import store as arenas
from kyquan.classes import views
from kyquan.classes.membership import Class
from kyquan.classes.signals import ClassExporting
from kyquan.classroom import contests, pupils_games
from kyquan.db import database
from kyquan.feature import publish
from kyquan.play import store as game_store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.tournaments import service as tournaments
from kyquan.tournaments import sheets
from kyquan.web import sheet_files
from kyquan.web.i18n import local_date
from kyquan.web.sheet_files import Sheet
from kyquan.web.vocabulary import vocabulary

_AT_A_TIME = 200


def as_zip(group: Class, site: str) -> bytes:
    labels, words = views.labels(group.id), vocabulary()
    played: Sheet = []
    texts, scores = defaultdict[str, list[str]](list), defaultdict[int, Counter[float]](Counter)
    for game in _games(group):
        record, match = record_of(game, None, site), game.match
        texts[game.rules.name].append(as_pgn(record, None))
        tags = (record.tags[each] for each in (game.rules.records.first_player, "Black"))
        names = [labels.get(match.user_id(s) or 0, tag) for s, tag in zip(Side, tags, strict=True)]
        date, moves = f"{local_date(game.created_at):%Y-%m-%d}", (len(record.plies) + 1) // 2
        played.append([date, words[game.rules.name].name, *names, record.result, moves])
        if match.outcome and not match.outcome.is_void and not match.is_on_one_screen:
            for side in Side:
                scores[match.user_id(side) or 0][match.outcome.points(side)] += 1
    listed: Sheet = [
        [number, each.label, each.level, *(scores[each.id][points] for points in (1, 0.5, 0))]
        for number, each in enumerate(views.details(group).pupils, start=1)
    ]
    listed.insert(0, ["#", _("Name"), _("Level"), _("Won"), _("Drawn"), _("Lost")])
    players = _("First player"), _("Second player")
    played.insert(0, [_("Date"), _("Game"), *players, _("Result"), _("Moves")])
    exporting = ClassExporting(
        group,
        sheets=[(_("Pupils"), listed), (_("Games"), played)],
        files={f"games-{name}.pgn": "".join(each).encode() for name, each in texts.items()},
    )
    exporting.files.update(_events(group))
    publish(exporting)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("class.xlsx", sheet_files.as_xlsx(exporting.sheets))
        for name, content in exporting.files.items():
            bundle.writestr(name, content)
    return file.getvalue()


def _games(group: Class) -> Iterator[StoredGame]:
    """Those with a move in them, oldest first."""
    query = sa.select(games.c.id).where(pupils_games.of_class(group.id), games.c.plies > 0)
    order = games.c["created_at", "id"]
    with database.read() as connection:
        ids = list(connection.scalars(query.order_by(*order)))
    for at in range(0, len(ids), _AT_A_TIME):
        some = game_store.ALL_GAMES.where(games.c.id.in_(ids[at : at + _AT_A_TIME]))
        yield from game_store.load_all(some.order_by(*order))


def _events(group: Class) -> Iterator[tuple[str, bytes]]:
    for event in contests.of(group.id):
        with ignoring("event-not-found", "arena-not-found"):  # it has been deleted
            if event.startswith(arenas.TAG):
                stored = arenas.load(event.removeprefix(arenas.TAG))
                yield f"{event}.csv", arena_exports.standings_csv(stored)
            else:
                whole = tournaments.load_for_showing(event, _("Deleted account")).event
                book = sheets.book_of(whole, with_details=True)
                yield f"tournament-{event}.xlsx", sheet_files.as_xlsx(book)
