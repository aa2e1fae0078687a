"""The one way a match changes. Each function returns the next match or raises a Refusal."""

from typing import Any

from msgspec.structs import replace

from game.match import moving, offers
from game.match.clock import Clock
from game.match.commands import Abort, Accept, Claim, Command, Decline, Move, Offer, Resign
from game.match.match import Match, Seat
from game.match.pair import Pair
from game.rules import Outcome, Reason, Refusal, Rules, Side

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
SITTING = 120 * MINUTE  # a game with no clock that has lain still for longer is adjourned
UNSTARTED_LIFETIME = DAY
UNTIMED_LIFETIME = 30 * DAY
SLOW_ROOM_LIFETIME = 14 * DAY
_LONG_ABSENCE = 3 * MINUTE


def apply(
    rules: Rules[Any],
    match: Match,
    side: Side,
    command: Command,
    now: int,
    *,
    opponent_away: int = 0,
    draw: int | None = None,
) -> Match:
    """Carry out a player's command. `opponent_away` is how long, in milliseconds.

    `draw` is a large random number, which settles what comes of a move in a game of chance.
    """
    _check_tournament_terms(match, command)
    _check_timing(match, command, now)
    patience = claim_delay(match) or _LONG_ABSENCE
    has_opponent_left = opponent_away >= patience and not match.terms.days
    if has_opponent_left and match.open_offer("rematch", side.other):
        match = offers.decline(match, side, "rematch")  # it lapses when its maker leaves
    match command:
        case Move():
            changed = moving.move(rules, match, side, command, now, draw)
        case Resign():
            changed = match.ended(_in_favour_of(side.other, Reason.RESIGNATION, rules, match), now)
        case Abort():
            if match.have_both_moved:
                raise Refusal("too-late-to-abort")
            changed = match.ended(Outcome(Reason.ABORTED), now)
        case Offer(what):
            changed = offers.offer(rules, match, side, what, now)
        case Accept(what):
            changed = offers.accept(rules, match, side, what, now)
        case Decline(what):
            changed = offers.decline(match, side, what)
        case Claim(what):
            changed = match.ended(_claimed(rules, match, side, what, has_opponent_left), now)
    return _next_version(changed)


def sit(match: Match, seat: Seat, now: int) -> Match:
    """Take the empty seat."""
    if match.status != "open":
        raise Refusal("seat-taken" if None not in match.seats else "game-over")
    side = Side.FIRST if match.seats.first is None else Side.SECOND
    return _next_version(replace(match, seats=match.seats.having(side, seat), active_at=now))


def hand_over(match: Match, from_user: int, to_user: int) -> Match:
    """Give one person's seats to another."""
    seats = (
        replace(seat, user_id=to_user) if seat and seat.user_id == from_user else seat
        for seat in match.seats
    )
    return _next_version(replace(match, seats=Pair(*seats)))


def call_off(match: Match, now: int) -> Match:
    """End a match with no result, as a tournament's organiser may."""
    if match.outcome:
        raise Refusal("game-over")
    return _next_version(match.ended(Outcome(Reason.ABORTED), now))


def deadline(match: Match) -> int | None:
    """When `expire` is due. Every unfinished match has a deadline."""
    if match.outcome:
        return None
    if (clock := _binding_clock(match)) and (flag_time := clock.flag_time(match.turn)) is not None:
        return flag_time
    if days := match.terms.days:
        return match.active_at + (days * DAY if match.status == "playing" else SLOW_ROOM_LIFETIME)
    return match.active_at + (UNTIMED_LIFETIME if match.have_both_moved else UNSTARTED_LIFETIME)


def expire(rules: Rules[Any], match: Match, now: int) -> Match:
    """End a match whose deadline has passed: on time, or without a result if no clock runs."""
    due = deadline(match)
    if due is None or now < due:
        raise Refusal("not-due")
    if (_binding_clock(match) or match.terms.days) and match.have_both_moved:
        outcome = _in_favour_of(match.turn.other, Reason.TIMEOUT, rules, match)
        return _next_version(match.ended(outcome, now))
    return _next_version(match.ended(Outcome(Reason.EXPIRED), now))


def postpone(match: Match, by: int) -> Match:
    """Move the deadline, so that a time when the server was down costs nobody anything."""
    clock = match.clock and match.clock.postponed(by)
    return _next_version(replace(match, clock=clock, active_at=match.active_at + by))


def claim_delay(match: Match) -> int | None:
    """How long a player must be away before the opponent may end the game. With no clock, never."""
    if match.clock is None:
        return None
    return MINUTE if max(match.clock.control.initial) <= 5 * MINUTE else _LONG_ABSENCE


def _binding_clock(match: Match) -> Clock | None:
    """The computer has no flag: only a failed or overloaded engine could make it fall."""
    return None if match.turn is match.computer_side else match.clock


def _check_timing(match: Match, command: Command, now: int) -> None:
    if isinstance(command, Offer | Accept | Decline) and command.what == "rematch":
        if match.outcome is None or None in match.seats or match.is_rematch_agreed:
            raise Refusal("no-rematch")
        return
    if match.outcome:
        raise Refusal("game-over")
    if match.status == "open" and not isinstance(command, Abort):
        raise Refusal("waiting-for-opponent")
    # Between zero and the fall of the flag, only a move that was delayed on its way counts.
    thought = command.think_ms if isinstance(command, Move) else None
    if (clock := _binding_clock(match)) and clock.has_run_out(match.turn, now, thought):
        raise Refusal("out-of-time")
    if match.terms.days and now >= (deadline(match) or 0):
        raise Refusal("out-of-time")


def _check_tournament_terms(match: Match, command: Command) -> None:
    """There is no claim either: the clock or the organiser decides when a phone dies."""
    is_about_draw = isinstance(command, Offer | Accept | Decline) and command.what == "draw"
    if match.terms.tournament_id and not (is_about_draw or isinstance(command, Move | Resign)):
        raise Refusal("not-in-tournament")


def _claimed(rules: Rules[Any], match: Match, side: Side, what: str, is_alone: bool) -> Outcome:
    if claim_delay(match) is None:
        raise Refusal("no-claim-without-clock")
    if not (match.have_both_moved and is_alone):
        raise Refusal("too-early-to-claim")
    if what == "draw":
        return Outcome(Reason.ABSENCE)
    return _in_favour_of(side, Reason.ABSENCE, rules, match)


def _in_favour_of(side: Side, reason: Reason, rules: Rules[Any], match: Match) -> Outcome:
    """A side that could never mate gets a draw (FIDE 5.1.2 and 6.9)."""
    return Outcome(reason, side if rules.can_win(rules.parse_fen(match.line.fen), side) else None)


def _next_version(match: Match) -> Match:
    return replace(match, version=match.version + 1)
