"""Short keys for positions, by which games are found. They are stored, so must never change."""

from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from typing import Any

from game import chess, openings
from game.catalog import GAMES
from game.chess import quick
from game.records.record import NULL_MOVE, Record, position_after
from game.rules import Position, Rules

KEY_BYTES = 8
_SHORTCUTS = {(chess.RULES.name, chess.RULES.start_fen): quick.identities}


def identity(position: Position) -> bytes:
    """All that a FEN says but its move counters."""
    return " ".join([position.board, *position.fen.split()[1:-2]]).encode()


def key_of(game: str, position: Position) -> bytes:
    return blake2b(game.encode() + identity(position), digest_size=KEY_BYTES).digest()


def mirrored(rules: Rules[Any], position: Position) -> Position:
    placement, rest = position.fen.split(" ", 1)
    image: Position = rules.parse_fen(
        f"{'/'.join(row[::-1] for row in placement.split('/'))} {rest}"
    )
    return image


def steps(record: Record) -> dict[bytes, str]:
    """The main line's positions in order, each with the move that first followed it, if any."""
    moves, name = [ply.move for ply in record.plies], record.game.encode()
    shortcut = None if NULL_MOVE in moves else _SHORTCUTS.get((record.game, record.start_fen))
    found: dict[bytes, str] = {}
    identities = shortcut(moves) if shortcut else _identities(record)
    for each, move in zip(identities, [*moves, ""], strict=True):
        key = blake2b(name + each, digest_size=KEY_BYTES).digest()
        if key not in found:
            found[key] = "" if move == NULL_MOVE else move
    return found


def _identities(record: Record) -> Iterator[bytes]:
    position = GAMES[record.game].parse_fen(record.start_fen)
    yield identity(position)
    for ply in record.plies:
        position = position_after(position, ply.move)
        yield identity(position)


def opening_in(game: str, keys: dict[bytes, str]) -> str:
    """The English name of the last position that has one."""
    names = _named(game)
    return next((names[key] for key in reversed(keys) if key in names), "")


@cache
def _named(game: str) -> dict[bytes, str]:
    return {
        key_of(game, GAMES[game].parse_fen(f"{fen} 0 1")): name["en"]
        for fen, name in openings.book(game).names.items()
    }
