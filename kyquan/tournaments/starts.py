"""In a game whose start is drawn by lot, all the boards of a round have the same one."""

import hmac

from flask import current_app

from game.catalog import GAMES


def start_of(event_id: str, game: str, round_number: int) -> str:
    """Drawn with the site's key, so that nobody can study it before the round begins."""
    rules = GAMES[game]
    if not rules.starts:
        return rules.start_fen
    key, which = str(current_app.secret_key).encode(), f"start {event_id} {round_number}".encode()
    return rules.starts[int.from_bytes(hmac.digest(key, which, "sha256")) % len(rules.starts)]
