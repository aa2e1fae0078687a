"""Who is in an event. Each change returns the next event or raises a Refusal."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from game.rules import Refusal
from game.tournament import schedule
from game.tournament.event import Claim, Entrant, Event

MOST_PLAYERS = {"swiss": 500, "round-robin": 64}


def named(event: Event, name: str) -> Entrant | None:
    return next((each for each in event.entrants if each.name.casefold() == name.casefold()), None)


def add(
    event: Event, names: Iterable[str], user_id: int | None = None, rating: int | None = None
) -> Event:
    """A second Minh becomes "Minh (2)"."""
    if schedule.is_finished(event):
        raise Refusal("event-finished")
    for name in names:
        if len(event.entrants) >= MOST_PLAYERS[event.system]:
            raise Refusal("event-full", most=MOST_PLAYERS[event.system])
        entrant = Entrant(event.last_entrant_id + 1, _unused(event, name), user_id, rating)
        event = replace(event, entrants=(*event.entrants, entrant), last_entrant_id=entrant.id)
    return event


def join(event: Event, user_id: int, name: str, rating: int | None, *, is_namesake: bool) -> Event:
    """Enter oneself. A name that is already in needs a word on whether it is the same person."""
    if event.place_of(user_id):
        return event
    if (listed := named(event, name)) and not is_namesake:
        if _is_free(event, listed):
            return give(event, listed.id, user_id, rating)
        raise Refusal("name-in-event", name=listed.name)
    if not event.takes_entries:
        raise Refusal("entries-closed")
    return without_claim(add(event, [name], user_id, rating), user_id)


def claim(event: Event, asked: Claim, rating: int | None) -> Event:
    """Ask for a place. One that nobody has used yet is given at once."""
    entrant = event.entrant(asked.entrant)
    if entrant.user_id == asked.user_id:
        return event
    _check_unplaced(event, asked.user_id)
    if _is_free(event, entrant):
        return give(event, entrant.id, asked.user_id, rating)
    others = without_claim(event, asked.user_id).claims[-MOST_PLAYERS[event.system] :]
    return replace(event, claims=(*others, asked))


def give(event: Event, entrant_id: int, user_id: int, rating: int | None) -> Event:
    """Give a place to a person. An entry that they made by mistake goes."""
    entrant = event.entrant(entrant_id)
    if (mistake := event.place_of(user_id)) and mistake != entrant:
        _check_unplaced(event, user_id)
        event = remove(event, mistake.id)
    rating = entrant.rating if event.rounds else rating  # the seeding stays once play has begun
    return without_claim(edit(event, entrant_id, user_id=user_id, rating=rating), user_id)


def without_claim(event: Event, user_id: int) -> Event:
    return replace(event, claims=tuple(each for each in event.claims if each.user_id != user_id))


def edit(event: Event, entrant_id: int, **changes: Any) -> Event:
    changed = replace(event.entrant(entrant_id), **changes)
    if (namesake := named(event, changed.name)) and namesake.id != entrant_id:
        raise Refusal("name-in-event", name=namesake.name)
    entrants = (changed if each.id == entrant_id else each for each in event.entrants)
    return replace(event, entrants=tuple(entrants))


def remove(event: Event, entrant_id: int) -> Event:
    if event.entrant(entrant_id).id in event.paired_ids():
        raise Refusal("entrant-has-played")
    return replace(
        event,
        entrants=tuple(each for each in event.entrants if each.id != entrant_id),
        claims=tuple(each for each in event.claims if each.entrant != entrant_id),
    )


def hand_over(event: Event, from_user: int, to_user: int) -> Event:
    """A guest has logged in. If the account has a place already, the guest's goes onto wood."""
    has_place = event.place_of(to_user) is not None
    if place := event.place_of(from_user):
        event = edit(event, place.id, user_id=None if has_place else to_user)
    return without_claim(event, from_user)


def forget(event: Event, user_id: int, no_name: str) -> Event:
    """Leave only the results of someone who has deleted their account."""
    event = without_claim(event, user_id)
    if not (place := event.place_of(user_id)):
        return event
    if place.id not in event.paired_ids():
        return remove(event, place.id)
    nobody = {"name": _unused(event, no_name), "user_id": None, "rating": None}
    return edit(event, place.id, attendance="withdrawn", **nobody)


def _is_free(event: Event, entrant: Entrant) -> bool:
    return entrant.user_id is None and event.takes_entries and not event.rounds


def _check_unplaced(event: Event, user_id: int) -> None:
    if (own := event.place_of(user_id)) and own.id in event.paired_ids():
        raise Refusal("already-playing", name=own.name)


def _unused(event: Event, name: str) -> str:
    taken = {each.name.casefold() for each in event.entrants}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)
