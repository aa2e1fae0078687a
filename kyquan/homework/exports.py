"""A class's whole grid and its totals, as sheets for Excel."""

from flask_babel import gettext as _

from kyquan.classes.signals import ClassExporting
from kyquan.homework import progress
from kyquan.homework.marks import NOT_APPLICABLE, Mark, MarkCounts
from kyquan.web.sheet_files import Sheet
from kyquan.web.vocabulary import vocabulary


def mark_names() -> dict[str, str]:
    return {
        Mark.SOLVED: _("Solved"),
        Mark.HELPED: _("Solved with help"),
        Mark.FAILED: _("Failed"),
        Mark.CORRECTED: _("Failed, then corrected"),
        Mark.GIVEN_UP: _("Gave up"),
        Mark.BEGUN: _("Begun"),
        Mark.UNTRIED: _("Not tried"),
    }


def sheets(class_id: str) -> list[tuple[str, Sheet]]:
    whole, names = progress.of_class(class_id, None), mark_names() | {NOT_APPLICABLE: ""}
    counts = [_("Solved"), _("Solved with help"), _("Failed")]
    columns = [
        f"{each.due} {each.title} · {number}. {label}"
        for each in reversed(whole.assignments)
        for number, label in enumerate(each.labels, 1)
    ]
    grid: Sheet = [[_("Name"), _("Stars"), *counts, *columns]]
    for pupil in whole.pupils:
        cells = (names[mark] for mark in "".join(reversed(pupil.marks)))
        grid.append([pupil.name, pupil.stars, *_counts(pupil), *cells])
    topics: Sheet = [[_("Game"), _("Topic"), *counts]]
    words = vocabulary()
    topics += [[words[each.game].name, each.name, *_counts(each)] for each in whole.topics]
    return [(_("Homework"), grid), (_("Topics"), topics)]


def _counts(tally: MarkCounts) -> list[int]:
    return [tally.solved - tally.helped, tally.helped, tally.failed]


def add_to_export(exporting: ClassExporting) -> None:
    for title, rows in sheets(exporting.group.id):
        exporting.sheets.append((title, [list(row) for row in rows]))
