"""What is sent of an arena. It is the same for everyone."""

from functools import lru_cache

from msgspec.structs import asdict

from game.arena import scoring
from game.arena.arena import Arena, Attendance, Phase, Player
from game.match.referee import MINUTE
from kyquan.arenas.boards import FIRST_MOVE_MS
from kyquan.arenas.store import StoredArena
from kyquan.play import store as game_store
from kyquan.play import views as game_views
from kyquan.play.tables import games
from kyquan.web.wire import Wire

_SCORES_SHOWN, _GAMES_SHOWN = 12, 2


class ArenaSummary(Wire):
    id: str
    name: str
    game: str
    status: Phase
    organiser_id: int
    created_at: int
    minutes: int
    clock: game_views.Pace
    rated: bool
    streaks: bool
    player_count: int


class ArenaPlayer(Wire):
    id: int
    user_id: int | None
    name: str | None  # null for a deleted account
    attendance: Attendance
    rank: int | None  # null for someone who was removed
    points: int
    games: int
    wins: int
    scores: tuple[int, ...]  # of the latest games
    on_streak: bool


class ArenaBoard(Wire):
    game_id: str
    first: int
    second: int


class ArenaView(ArenaSummary):
    version: int
    open: bool
    left_ms: int
    first_move_ms: int
    standings: list[ArenaPlayer]
    removed: list[ArenaPlayer]
    boards: list[ArenaBoard]  # the leaders' first


class ArenaGames(Wire):
    games: list[game_views.Summary]


def summary(stored: StoredArena) -> ArenaSummary:
    arena = stored.arena
    return ArenaSummary(
        id=stored.id,
        name=arena.name,
        game=arena.game,
        status=arena.phase,
        organiser_id=stored.organiser_id,
        created_at=stored.created_at,
        minutes=arena.duration // MINUTE,
        clock=game_views.Pace.of(arena.control),
        rated=arena.is_rated,
        streaks=arena.has_streaks,
        player_count=sum(each.attendance != "removed" for each in arena.players),
    )


def whole(stored: StoredArena, now: int) -> ArenaView:
    arena = stored.arena
    standings, boards = _tables(arena)
    return ArenaView(
        **asdict(summary(stored)),
        version=stored.version,
        open=arena.takes_entries,
        left_ms=0 if arena.phase == "over" else max(arena.duration - stored.time(now), 0),
        first_move_ms=FIRST_MOVE_MS,
        standings=standings,
        removed=[_row(arena, each, None) for each in arena.players if each.attendance == "removed"],
        boards=boards,
    )


def top_games(arena: Arena) -> ArenaGames:
    wanted = [each.game_id for each in _tables(arena)[1][:_GAMES_SHOWN]]
    found = game_store.load_all(game_store.ALL_GAMES.where(games.c.id.in_(wanted)))
    found.sort(key=lambda each: wanted.index(each.id))
    return ArenaGames([game_views.summary(each, None) for each in found])


@lru_cache(maxsize=32)  # every phone in the room asks for the same ones
def _tables(arena: Arena) -> tuple[list[ArenaPlayer], list[ArenaBoard]]:
    rows = [_row(arena, player, rank) for rank, player in scoring.standings(arena)]
    lines = {row.id: line for line, row in enumerate(rows)}
    boards = [ArenaBoard(each.game_id, each.first, each.second) for each in arena.boards]
    boards.sort(key=lambda each: min(lines.get(n, len(rows)) for n in (each.first, each.second)))
    return rows, boards


def _row(arena: Arena, player: Player, rank: int | None) -> ArenaPlayer:
    return ArenaPlayer(
        id=player.id,
        user_id=player.user_id,
        name=player.name,
        attendance=player.attendance,
        rank=rank,
        points=player.points,
        games=len(player.scores),
        wins=scoring.wins(player),
        scores=player.scores[-_SCORES_SHOWN:],
        on_streak=scoring.is_on_a_streak(arena, player),
    )
