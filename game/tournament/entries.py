"""Who is in an event. Each change returns the next event or raises a Refusal."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from game.names import could_mean, numbered
from game.rules import Refusal
from game.tournament import schedule, sections
from game.tournament.event import Claim, Details, Entrant, Event

MOST_PLAYERS = {"swiss": 500, "round-robin": 64}

Listed = tuple[str, Details]


def most_players(event: Event) -> int:
    return MOST_PLAYERS["swiss" if event.sections else event.system]


def named(event: Event, name: str) -> Entrant | None:
    return next((each for each in event.entrants if each.name.casefold() == name.casefold()), None)


def add(
    event: Event,
    people: Iterable[str | Listed],
    user_id: int | None = None,
    rating: int | None = None,
    *,
    list_key: str = "",
) -> Event:
    """A second Minh becomes "Minh (2)"."""
    if schedule.is_finished(event):
        raise Refusal("event-finished")
    for person in people:
        if len(event.entrants) >= most_players(event):
            raise Refusal("event-full", most=most_players(event))
        name, details = (person, Details()) if isinstance(person, str) else person
        entrant = Entrant(
            event.last_entrant_id + 1,
            _unused(event, name),
            user_id,
            rating,
            list_key=list_key,
            details=details,
            section=sections.fitting(event, details),
        )
        event = replace(event, entrants=(*event.entrants, entrant), last_entrant_id=entrant.id)
    return event


def add_list(event: Event, people: Iterable[Listed], key: str) -> Event:
    """Sent again under the same key, a list adds only the names that it did not have before."""
    entered = Counter(
        _without_number(each.name) for each in event.entrants if key and each.list_key == key
    )
    new = []
    for name, details in people:
        entered[_without_number(name)] -= 1
        if entered[_without_number(name)] < 0:
            new.append((name, details))
    return add(event, new, list_key=key)


def _without_number(name: str) -> str:
    return re.sub(r"( \(\d+\))+$", "", name)


def join(event: Event, user_id: int, name: str, rating: int | None, *, is_namesake: bool) -> Event:
    """Enter oneself. A name that is already in needs a word on whether it is the same person."""
    if event.place_of(user_id):
        return event
    exact = named(event, name)
    fitting = [exact] if exact else [each for each in event.entrants if could_mean(name, each.name)]
    if fitting and not is_namesake:
        if len(fitting) > 1:
            raise Refusal("which-entrant", names=", ".join(each.name for each in fitting[:10]))
        if _is_free(event, fitting[0]):
            return give(event, fitting[0].id, user_id, rating)
        raise Refusal("name-in-event", name=fitting[0].name)
    if not event.takes_entries:
        raise Refusal("entries-closed")
    if event.system == "swiss" and not event.sections and len(event.rounds) >= event.swiss_rounds:
        raise Refusal("last-round-begun")
    return without_claim(add(event, [name], user_id, rating), user_id)


def claim(event: Event, asked: Claim, rating: int | None) -> Event:
    """Ask for a place. One that nobody has used yet is given at once."""
    entrant = event.entrant(asked.entrant)
    if entrant.user_id == asked.user_id:
        return event
    _check_unplaced(event, asked.user_id)
    event = without_claim(event, asked.user_id)
    event = replace(event, claims=(*event.claims[-most_players(event) :], asked))
    return give(event, entrant.id, asked.user_id, rating) if _is_free(event, entrant) else event


def give(event: Event, entrant_id: int, user_id: int, rating: int | None) -> Event:
    """Give a place to a person. An entry that they held stays: it may be someone else's."""
    entrant = event.entrant(entrant_id)
    if (held := event.place_of(user_id)) and held != entrant:
        _check_unplaced(event, user_id)
        is_mistake = any(each.user_id == user_id and each.drops_own for each in event.claims)
        event = remove(event, held.id) if is_mistake else edit(event, held.id, user_id=None)
    rating = entrant.rating if event.rounds else rating  # the seeding stays once play has begun
    return without_claim(edit(event, entrant_id, user_id=user_id, rating=rating), user_id)


def without_claim(event: Event, user_id: int) -> Event:
    claims = tuple(each for each in event.claims if each.user_id != user_id)
    return replace(event, claims=claims, declined=tuple(filter(user_id.__ne__, event.declined)))


def decline(event: Event, user_id: int) -> Event:
    if not any(each.user_id == user_id for each in event.claims):
        return event
    event = without_claim(event, user_id)
    return replace(event, declined=(*event.declined[-most_players(event) :], user_id))


def edit(event: Event, entrant_id: int, **changes: Any) -> Event:
    changed = replace(event.entrant(entrant_id), **changes)
    if (namesake := named(event, changed.name)) and namesake.id != entrant_id:
        raise Refusal("name-in-event", name=namesake.name)
    entrants = (changed if each.id == entrant_id else each for each in event.entrants)
    return replace(event, entrants=tuple(entrants))


def describe(event: Event, entrant_id: int, details: Details) -> Event:
    """New details move someone to the section that they fit, unless their place is settled."""
    return sections.sorted_out(edit(event, entrant_id, details=details))


def move(event: Event, entrant_id: int, section_id: int) -> Event:
    if event.entrant(entrant_id).section == section_id:
        return event
    group = event.section(section_id).plays_with or section_id
    if entrant_id in event.paired_ids() and event.entrant(entrant_id) not in (
        event.part(group).entrants
    ):
        raise Refusal("entrant-cannot-move")
    return edit(event, entrant_id, section=section_id, is_moved=True)


def with_byes(event: Event, entrant_id: int, byes: dict[int, float]) -> Event:
    """Points for rounds with no game: asked for ahead, or given to a late entrant afterwards."""
    entrant = event.entrant(entrant_id)
    if byes == dict(entrant.byes):
        return event
    part = event.part(entrant.section)
    if part.system != "swiss":
        raise Refusal("byes-need-swiss")
    turns = dict(enumerate(part.turns()[entrant_id], 1))
    for number in byes:
        turn = turns.get(number)
        if not 1 <= number <= part.swiss_rounds or (turn and not turn.is_requested):
            raise Refusal("bye-not-possible", round=number)
    return edit(event, entrant_id, byes=tuple(sorted(byes.items())))


def remove(event: Event, entrant_id: int) -> Event:
    if event.entrant(entrant_id).id in event.paired_ids():
        raise Refusal("entrant-has-played")
    return replace(
        event,
        entrants=tuple(each for each in event.entrants if each.id != entrant_id),
        claims=tuple(each for each in event.claims if each.entrant != entrant_id),
    )


def hand_over(event: Event, from_user: int, to_user: int) -> Event:
    """A guest has logged in. If the account has a place already, the guest's loses its screen."""
    has_place = event.place_of(to_user) is not None
    if place := event.place_of(from_user):
        event = edit(event, place.id, user_id=None if has_place else to_user)
    return without_claim(event, from_user)


def forget(event: Event, user_id: int, no_name: str) -> Event:
    """Leave only the results of someone who has deleted their account."""
    helpers = tuple(each for each in event.helpers if each.user_id != user_id)
    event = without_claim(replace(event, helpers=helpers), user_id)
    if not (place := event.place_of(user_id)):
        return event
    if place.id not in event.paired_ids():
        return remove(event, place.id)
    nobody = {"name": _unused(event, no_name), "user_id": None, "rating": None}
    # Standings must not change: a team counts its players, and a round robin annuls a leaver.
    details = Details(club=place.details.club) if event.team_size else Details()
    part = event.part(place.section) if place.section else event
    is_settled = part.system == "round-robin" and schedule.is_finished(event)
    attendance = place.attendance if is_settled else "withdrawn"
    return edit(event, place.id, attendance=attendance, details=details, **nobody)


def without_private_details(event: Event) -> Event:
    entrants = (
        replace(each, details=Details(club=each.details.club, rating=each.details.rating))
        for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants))


def _is_free(event: Event, entrant: Entrant) -> bool:
    return entrant.user_id is None and event.takes_entries and not event.rounds


def _check_unplaced(event: Event, user_id: int) -> None:
    if (own := event.place_of(user_id)) and own.id in event.paired_ids():
        raise Refusal("already-playing", name=own.name)


def _unused(event: Event, name: str) -> str:
    return numbered(name, (each.name for each in event.entrants))
