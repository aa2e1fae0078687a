"""An arena as spreadsheets, and as game records. Scores are whole, so any Excel reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from flask_babel import gettext as _

from game.arena import scoring
from game.arena.arena import Player
from game.records.record import Record
from kyquan.archive.played import record_of
from kyquan.arenas.store import StoredArena
from kyquan.arenas.tables import arena_games
from kyquan.db import database
from kyquan.play import store as game_store
from kyquan.play.tables import games
from kyquan.web.sheet_files import Sheet, as_csv
from kyquan.web.vocabulary import vocabulary


def standings_csv(stored: StoredArena) -> bytes:
    ranked = scoring.standings(stored.arena)
    most = max((len(each.scores) for _rank, each in ranked), default=0)
    heading = [_("Rank"), _("Name"), _("Points"), _("Wins"), _("Games")]
    heading += [_("Game %(number)s", number=each + 1) for each in range(most)]
    rows: Sheet = [[*heading]]
    rows += (
        [rank, _name(each), each.points, scoring.wins(each), len(each.scores), *each.scores]
        for rank, each in ranked
    )
    return as_csv(rows)


def results_csv(stored: StoredArena) -> bytes:
    arena = stored.arena
    first, second = vocabulary()[arena.game].sides
    rows: Sheet = [[_("No."), first, _("Points"), second, _("Points"), _("Note")]]
    for number, game in enumerate(_games(stored.id), 1):
        one, other = (_name(arena.player(each)) for each in (game.first_player, game.second_player))
        is_undecided = game.is_live and arena.phase == "running"
        note = _("Playing") if is_undecided else _("Not counted") * (game.first_score is None)
        rows.append([number, one, game.first_score, other, game.second_score, note])
    return as_csv(rows)


def records(stored: StoredArena, site: str) -> Iterator[Record]:
    """Every game with a move or a score, loaded one at a time."""
    for number, game in enumerate(_games(stored.id), 1):
        record = record_of(game_store.load(game.game_id), None, site)
        if game.first_score is None and (stored.arena.phase == "over" or not game.is_live):
            record = replace(record, comment="This game did not count in the arena.")
        if record.plies or game.first_score is not None:
            tags = {"Event": stored.arena.name, "Round": str(number)}
            yield replace(record, tags=record.tags | tags)


def _games(arena_id: str) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    query = arena_games.select().filter_by(arena_id=arena_id).join(games)
    with database.read() as connection:
        found = connection.execute(query.order_by(games.c.created_at, arena_games.c.first_player))
        return found.all()


def _name(player: Player) -> str:
    return player.name or _("Deleted account")
