"""An event's sections, and who falls into which."""

from dataclasses import replace

from game.rules import Refusal
from game.tournament.event import Details, Event, Section

MOST_SECTIONS = 40


def fitting(event: Event, details: Details) -> int:
    """The youngest section that takes these details, or 0. One for their sex beats an open one."""
    fits = (
        each
        for each in event.sections
        if each.sex in (None, details.sex) and (each.born_from or 0) <= (details.birth_year or 0)
    )
    best = max(fits, key=lambda each: (each.born_from or 0, bool(each.sex)), default=None)
    return best.id if best else 0


def sorted_out(event: Event) -> Event:
    """Everyone in the section that they fit, but for those who were moved or have been paired."""
    paired, known = event.paired_ids(), {each.id for each in event.sections}
    entrants = (
        each
        if each.id in paired or (each.is_moved and each.section in known)
        else replace(each, section=fitting(event, each.details), is_moved=False)
        for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants))


def arrange(event: Event, wanted: list[Section]) -> Event:
    """Replaces the sections. Those that have begun must stay, and be paired as they were."""
    after = replace(event, sections=tuple(wanted))
    if event.rounds and wanted and not event.sections:
        raise Refusal("sections-too-late")
    ids, names = {each.id for each in wanted}, {each.name.casefold() for each in wanted}
    if not len(ids) == len(names) == len(wanted):
        raise Refusal("sections-alike")
    for each in wanted:
        if each.plays_with is not None and after.section(each.plays_with).plays_with is not None:
            raise Refusal("section-chain", section=each.name)
        if (each.system or event.system) == "swiss" and not after.part(each.id).swiss_rounds:
            raise Refusal("section-needs-rounds", section=each.name)
    paired = event.paired_ids()
    for section_id in {each.section for each in event.entrants if each.id in paired} - {0}:
        if section_id not in ids or not _goes_on(event.part(section_id), after.part(section_id)):
            raise Refusal("section-has-begun", section=event.section(section_id).name)
    return sorted_out(after)


def _goes_on(before: Event, after: Event) -> bool:
    has_room = after.system != "swiss" or after.swiss_rounds >= len(after.rounds)
    return has_room and (before.system, before.rounds) == (after.system, after.rounds)
