"""What a side may know of a game in progress: all but the covered pieces that it has lost."""

from dataclasses import replace

from game.jieqi.position import Position, letter_in, parse_fen
from game.line import Line
from game.rules import Side, Visit


def in_public(position: Position, move: str) -> str:
    return move.removesuffix(letter_in(move, position.turn.other))


def as_seen(line: Line, viewer: Side | None) -> Line:
    """With no viewer, it is what a spectator knows, who sees neither side's victims."""
    mover = parse_fen(line.start_fen).turn
    moves, secrets = [""], [""]  # after each number of plies
    for move in line.moves:
        secret = "" if mover is viewer else letter_in(move, mover.other)
        moves.append(move.removesuffix(secret))
        secrets.append(secrets[-1] + secret)
        mover = mover.other
    if not secrets[-1]:
        return line
    recent = (
        Visit(moves[ply], _with_unseen(visit.fen, secrets[ply]), visit.is_check)
        for ply, visit in enumerate(line.recent, start=len(moves) - len(line.recent))
    )
    return Line(line.start_fen, tuple(moves[1:]), tuple(recent))


def _with_unseen(fen: str, letters: str) -> str:
    position = parse_fen(fen)
    return replace(position, unseen=position.unseen + letters).fen
