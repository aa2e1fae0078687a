"""What needs both players' consent: a draw, a takeback and a rematch."""

from typing import Any

from msgspec.structs import replace

from game.match import moving
from game.match.match import Match, Offer, Proposal
from game.rules import Outcome, Reason, Refusal, Rules, Side

# A side whose offer was not taken waits this many plies to repeat it. No plies follow a game's
# end, so a rematch is asked for once.
PLIES_BETWEEN_OFFERS = 6


def offer(rules: Rules[Any], match: Match, side: Side, what: Proposal, now: int) -> Match:
    if what == "takeback":
        if match.terms.is_rated:
            raise Refusal("no-takeback-when-rated")
        moving.plies_to_take_back(rules, match, side)
    # The computer always grants a takeback or a rematch, but thinks about a draw.
    needs_no_answer = match.is_on_one_screen or (match.computer_side and what != "draw")
    is_mutual = what != "takeback" and match.open_offer(what, side.other)
    if needs_no_answer or is_mutual:
        return _carry_out(rules, match, side, what, now)

    last = next((each for each in match.offers if (each.what, each.by) == (what, side)), None)
    if last and last.is_open:
        raise Refusal("already-offered")
    if last and match.step < last.step + PLIES_BETWEEN_OFFERS:
        raise Refusal("rematch-asked-once" if what == "rematch" else "offered-too-soon")
    return replace(match, offers=(*_without(match, last), Offer(what, side, match.step)))


def accept(rules: Rules[Any], match: Match, side: Side, what: Proposal, now: int) -> Match:
    if not (theirs := match.open_offer(what, side.other)):
        raise Refusal("no-offer")
    return _carry_out(rules, replace(match, offers=_without(match, theirs)), side.other, what, now)


def decline(match: Match, side: Side, what: Proposal) -> Match:
    if not (pending := match.open_offer(what, side.other) or match.open_offer(what, side)):
        raise Refusal("no-offer")
    return replace(match, offers=(*_without(match, pending), replace(pending, is_open=False)))


def _without(match: Match, offer: Offer | None) -> tuple[Offer, ...]:
    return tuple(each for each in match.offers if each is not offer)


def _carry_out(rules: Rules[Any], match: Match, asker: Side, what: Proposal, now: int) -> Match:
    match what:
        case "draw":
            return match.ended(Outcome(Reason.AGREEMENT), now)
        case "takeback":
            return moving.take_back(rules, match, asker, now)
        case "rematch":
            return replace(match, is_rematch_agreed=True, offers=())
