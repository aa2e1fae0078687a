"""The sentence and the HTTP status for each refusal code."""

from flask_babel import gettext

from game.rules import Refusal
from kyquan.i18n import marked

MESSAGES = {
    # Moves in any game
    "malformed-move": marked("That cannot be read as a move."),
    "no-such-move": marked("No piece can make that move."),
    "ambiguous-move": marked("More than one piece can make that move. Say which."),
    "unknown-notation": marked("This game has no such notation."),
    "no-piece": marked("There is no piece there."),
    "not-your-piece": marked("That is not your piece."),
    "own-piece-there": marked("Your own piece stands there."),
    "wrong-pattern": marked("That piece does not move that way."),
    "path-blocked": marked("Another piece is in the way."),
    # Chess moves
    "king-in-check": marked("Your king would be in check."),
    "pawn-blocked": marked("The pawn is blocked. It captures only diagonally."),
    "castling-right-lost": marked("You cannot castle once the king or that rook has moved."),
    "castling-through-check": marked("You cannot castle out of, through or into check."),
    "promotion-needed": marked("Say which piece the pawn becomes."),
    "cannot-promote": marked("Only a pawn that reaches the last rank is promoted."),
    # Xiangqi moves
    "general-in-check": marked("Your general would be in check."),
    "generals-facing": marked("The generals would face each other."),
    "horse-blocked": marked("The horse's leg is blocked."),
    "elephant-blocked": marked("The elephant's eye is blocked."),
    "elephant-across-river": marked("An elephant cannot cross the river."),
    "outside-palace": marked("The general and the advisors stay in the palace."),
    "soldier-before-river": marked("A soldier moves sideways only after crossing the river."),
    "cannon-needs-screen": marked("A cannon captures by jumping exactly one piece."),
    # Positions
    "fen-fields": marked("A FEN has one to six parts, with spaces between them."),
    "fen-ranks": marked("A FEN for this game has %(expected)s rows, and this has %(found)s."),
    "fen-rank-length": marked("Row %(row)s of the FEN does not add up to %(expected)s."),
    "fen-letter": marked("“%(letter)s” in the FEN is not a piece of this game."),
    "fen-turn": marked("The side to move in a FEN is w or b."),
    "fen-castling": marked("The castling part of a FEN is “-” or some of KQkq."),
    "fen-en-passant": marked("The en passant part of a FEN is “-” or a square on rank 3 or 6."),
    "fen-counters": marked("The last two parts of a FEN are numbers from 0 to 9999."),
    "one-king-each": marked("Each side needs exactly one king."),
    "one-general-each": marked("Each side needs exactly one general."),
    "too-many-pieces": marked("One side has more pieces than a game could give it."),
    "pawn-on-back-rank": marked("A pawn cannot stand on the first or last rank."),
    "unreachable-point": marked("The piece on %(square)s could never get there."),
    "generals-face-each-other": marked("The generals face each other."),
    "waiting-side-in-check": marked("The side that is not to move is in check."),
    "impossible-check": marked("No move could give check with that many pieces."),
    "impossible-castling": marked("A castling right needs its king and rook on their squares."),
    "impossible-en-passant": marked("No pawn has just passed the en passant square."),
    "position-already-over": marked("The game is already over in that position."),
    # Opening and joining a game
    "unknown-game": marked("There is no such kind of game."),
    "unknown-handicap": marked("This game has no such handicap."),
    "handicap-and-fen": marked("Choose a handicap or a position, not both."),
    "no-strict-room": marked("This game has no strict rooms."),
    "rated-needs-even-terms": marked("A rated game needs the normal start and equal times."),
    "rated-needs-accounts": marked("A rated game is played between two accounts."),
    "seat-taken": marked("Someone else took the seat. You can watch."),
    "game-not-found": marked("There is no such game."),
    "game-damaged": marked("This game's record is damaged, so it cannot be opened."),
    "too-many-games": marked("You have %(most)s unfinished games. End some of them first."),
    "too-many-watched": marked("One connection can follow at most %(most)s games."),
    # At the board
    "not-seated": marked("You are not playing in this game."),
    "waiting-for-opponent": marked("Wait for your opponent to sit down."),
    "not-your-turn": marked("It is not your turn."),
    "stale-move": marked("The position changed before your move arrived."),
    "out-of-time": marked("The time has run out."),
    "game-over": marked("The game is over."),
    "not-due": marked("There is still time."),
    "too-late-to-abort": marked("Both sides have moved, so the game cannot be aborted."),
    "too-early-to-claim": marked("Your opponent still has time to come back."),
    "no-offer": marked("That offer is no longer open."),
    "already-offered": marked("Your offer is waiting for an answer."),
    "offered-too-soon": marked("Play a few more moves before you ask again."),
    "rematch-asked-once": marked("A rematch can be asked for only once."),
    "no-rematch": marked("There can be no rematch now."),
    "nothing-to-take-back": marked("You have no move to take back."),
    "no-takeback-when-rated": marked("Moves cannot be taken back in a rated game."),
    "no-hint": marked("Hints are for your own turn against the computer."),
    "no-help-during-play": marked("The engine cannot help you during a rated or tournament game."),
    "computer-unavailable": marked("The computer is not ready. Try again in a moment."),
    "chat-length": marked("A message has 1 to %(most)s characters."),
    # Files
    "no-game-found": marked("No game was found in it."),
    "damaged-file": marked("The file is damaged or cut short."),
    "line-too-long": marked("A line is longer than a million characters."),
    "record-too-large": marked("It is too large: a game may have 10,000 moves, nested 100 deep."),
    "unclosed-comment": marked("A comment opens with { and is never closed."),
    "unclosed-variation": marked("A variation opens with ( and is never closed."),
    "variation-before-move": marked("The variation %(text)s comes before any move."),
    "move-number": marked("It is numbered %(number)s, so a move may be missing or extra."),
    "null-move-in-check": marked("A side that is in check cannot pass."),
    "unknown-variant": marked("“%(variant)s” is neither chess nor Xiangqi."),
    "ambiguous-notation": marked('The moves fit two notations. Add a tag such as [Format "WXF"].'),
    # Accounts
    "not-signed-in": marked("Give your name or log in first."),
    "name-length": marked("A name has 1 to %(most)s characters."),
    "name-taken": marked("That name is taken. Try another."),
    "password-length": marked("A password has %(least)s to %(most)s characters."),
    "wrong-login": marked("The name or the password is wrong."),
    "banned": marked("This account is banned."),
    "registration-closed": marked("Registration is closed. You can play as a guest."),
    "wrong-password": marked("That is not your current password."),
    # Any request
    "bad-request": marked("The request is malformed: %(cause)s"),
    "not-json": marked("The request must be JSON."),
    "unknown-event": marked("There is no such event."),
    "foreign-origin": marked("The request came from another site."),
    "form-expired": marked("The form has expired. Go back, reload the page and try again."),
    "not-found": marked("There is no such page."),
    "wrong-method": marked("This address does not take that kind of request."),
    "too-large": marked("The request is too large."),
    "too-often": marked("That was too often. Wait a moment and try again."),
    "too-many-sockets": marked("Too many pages are open. Close some of them."),
    "not-stored": marked(
        "The server cannot save anything just now, so nothing changed. Try again."
    ),
    "server-error": marked("Something went wrong on the server. Try again."),
}

_STATUSES = {
    401: {"not-signed-in", "wrong-login"},
    403: {
        "banned",
        "no-help-during-play",
        "registration-closed",
        "not-seated",
        "foreign-origin",
        "wrong-password",
        "rated-needs-accounts",
    },
    404: {"not-found", "game-not-found"},
    405: {"wrong-method"},
    409: {"name-taken", "seat-taken", "game-over", "game-damaged", "computer-unavailable"},
    413: {"too-large"},
    415: {"not-json"},
    429: {"too-often", "too-many-games"},
    500: {"server-error"},
    503: {"not-stored"},
}


def add(status: int, messages: dict[str, str]) -> None:
    """Register a feature's own refusals."""
    MESSAGES.update(messages)
    _STATUSES.setdefault(status, set()).update(messages)


def explain(refusal: Refusal) -> dict[str, str]:
    """The code, and its sentence in the caller's language."""
    return {"error": refusal.code, "message": gettext(MESSAGES[refusal.code], **refusal.details)}


def http_status(refusal: Refusal) -> int:
    return next((status for status, codes in _STATUSES.items() if refusal.code in codes), 400)
