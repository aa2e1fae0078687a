"""What a finished game does to an arena, and the standings."""

from msgspec.structs import replace

from game.arena.arena import Arena, Player
from game.match.pair import Pair
from game.rules import Outcome, Reason, Side

WIN, DRAW, WIN_ON_A_STREAK = 2, 1, 4
STREAK = 2  # after so many wins in a row, each further one scores extra
SHORTEST_DRAW = 20  # plies. Otherwise two friends could outscore everyone without playing.
REST = 8000  # between a game's end and the next pairing, to see the result or to pause


def finish(
    arena: Arena, game_id: str, outcome: Outcome, plies: int, time: int
) -> tuple[Arena, Pair[int] | None]:
    """The arena without that board, and what each side scored if the game counts."""
    board = next((each for each in arena.boards if each.game_id == game_id), None)
    arena = replace(arena, boards=tuple(each for each in arena.boards if each is not board))
    if board is None or arena.phase != "running":
        return arena, None
    players = Pair(
        *(replace(arena.player(each), ready_at=time + REST) for each in (board.first, board.second))
    )
    if outcome.is_void:
        if outcome.reason is Reason.EXPIRED and plies < 2:
            absent = Side.SECOND if plies else Side.FIRST
            players = players.having(absent, _after_missing(players[absent]))
        return arena.having(*players), None
    scored = [_after_playing(arena, players[side], side, outcome, plies) for side in Side]
    return arena.having(*scored), Pair(*(each.scores[-1] for each in scored))


def is_on_a_streak(arena: Arena, player: Player) -> bool:
    return arena.has_streaks and player.streak >= STREAK


def wins(player: Player) -> int:
    return sum(each >= WIN for each in player.scores)


def standings(arena: Arena) -> list[tuple[int, Player]]:
    """Each player with their rank: by points, then by wins. Those still level share a rank."""
    merits = [
        ((each.points, wins(each)), each) for each in arena.players if each.attendance != "removed"
    ]
    merits.sort(key=lambda each: each[0], reverse=True)
    ranks: dict[tuple[int, int], int] = {}
    return [(ranks.setdefault(merit, line), each) for line, (merit, each) in enumerate(merits, 1)]


def _after_playing(
    arena: Arena, player: Player, side: Side, outcome: Outcome, plies: int
) -> Player:
    if outcome.winner is side:
        score = WIN_ON_A_STREAK if is_on_a_streak(arena, player) else WIN
        return replace(player, scores=(*player.scores, score), streak=player.streak + 1)
    score = DRAW if outcome.winner is None and plies >= SHORTEST_DRAW else 0
    return replace(player, scores=(*player.scores, score), streak=0)


def _after_missing(player: Player) -> Player:
    """The streak ends, or sitting still would be a way to dodge a strong opponent."""
    attendance = "missed" if player.attendance == "active" else player.attendance
    return replace(player, attendance=attendance, streak=0)
