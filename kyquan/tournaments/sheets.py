"""A tournament as rows of cells. The first row of a sheet is its heading."""

from flask_babel import gettext as _

from game.tournament.event import FORFEITS, POINTS, Board, Event, Tiebreak, Turn
from game.tournament.standings import Standing, standings, tiebreaks_of
from game.tournament.teams import team_results
from kyquan.tournaments.exports import numbered
from kyquan.web.i18n import marked
from kyquan.web.sheet_files import Sheet
from kyquan.web.vocabulary import vocabulary

_TIEBREAKS: dict[Tiebreak, str] = {
    "buchholz": marked("Buchholz"),
    "buchholz-cut-1": marked("Buchholz Cut 1"),
    "sonneborn-berger": marked("Sonneborn-Berger"),
    "direct-encounter": marked("Direct encounter"),
    "wins": marked("Wins"),
    "games-with-black": marked("Games with Black"),
    "wins-with-black": marked("Wins with Black"),
    "progressive": marked("Progressive score"),
}
# A script that reads the CSV finds these in the same columns, whatever the event's tie-breaks.
_ALWAYS: tuple[Tiebreak, ...] = ("buchholz", "sonneborn-berger", "direct-encounter", "wins")


def standings_of(event: Event) -> Sheet:
    """All sections on one sheet. What not every event has comes after the rounds."""
    rows = standings(event)
    others = [each for each in tiebreaks_of(event) if each not in _ALWAYS]
    sheet = _standings(event, rows, _ALWAYS, others)
    if event.sections:
        names = {each.id: each.name for each in event.sections}
        column = [_("Section"), *(names.get(row.entrant.section) for row in rows)]
        sheet = [[*cells, name] for cells, name in zip(sheet, column, strict=True)]
    return sheet


def results_of(event: Event) -> Sheet:
    """Each side's points have a column, since Excel would read 1-0 as a date."""
    names = {each.id: each.name for each in event.entrants}
    first, second = vocabulary()[event.game].sides
    sheet: Sheet = [
        [
            _("Round"),
            _("Board no."),
            first,
            _("Points"),
            second,
            _("Points"),
            _("Note"),
            _("Section"),
        ]
    ]
    for section, round_number, number, board in numbered(event):
        own, theirs = POINTS[board.result] if board.result else (None, None)
        opponent = (names[board.second], theirs) if board.second else (None, None)
        sheet.append(
            [round_number, number, names[board.first], own, *opponent, _note(board), section]
        )
    return sheet if event.sections else [cells[:-1] for cells in sheet]


def book_of(event: Event, *, with_details: bool) -> list[tuple[str, Sheet]]:
    """Each sheet, after its title."""
    rows = standings(event)
    titles = {each.id: each.name for each in event.sections}
    book = [
        (title, _standings(event, rows, tiebreaks_of(event), [], section))
        for section, title in (titles or {0: _("Standings")}).items()
    ]
    if event.team_size:
        teams: Sheet = [
            [titles.get(section, _("All sections") if titles else None), rank, name, points, places]
            + [row.entrant.name for row in members]
            for section, ranked in team_results(event, rows).items()
            for rank, name, members, points, places in ranked
        ]
        heading = _("Section"), _("Rank"), _("School or club"), _("Points"), _("Sum of places")
        book.append((_("Teams"), [[*heading, _("Players")], *teams]))
    book.append((_("Results"), results_of(event)))
    if with_details:
        sexes = {"male": _("Male"), "female": _("Female"), None: None}
        people: Sheet = [
            [
                _("Name"),
                _("Year of birth"),
                _("Sex"),
                _("School or club"),
                _("Rating"),
                _("Section"),
            ]
        ]
        for each in event.entrants:
            known = each.details.birth_year, sexes[each.details.sex], each.details.club
            people.append([each.name, *known, each.strength, titles.get(each.section)])
        book.append((_("Players"), people))
    return book


def _standings(
    event: Event,
    rows: list[Standing],
    codes: tuple[Tiebreak, ...],
    last_codes: list[Tiebreak],
    section: int | None = None,
) -> Sheet:
    """The lines are numbered through all sections, since an opponent may be in another."""
    sides = vocabulary()[event.game].sides
    words = {"bye": _("Bye"), "forfeit": _("Forfeit"), "first": sides.first, "second": sides.second}
    lines = {row.entrant.id: line for line, row in enumerate(rows, 1)}
    rows = [row for row in rows if section in (None, row.entrant.section)]
    rounds = max((len(row.turns) for row in rows), default=0)

    def value(row: Standing, code: Tiebreak) -> float | None:
        is_used = code != "buchholz" or row.scores.is_swiss or code in tiebreaks_of(event)
        return row.value(code) if is_used else None

    sheet: Sheet = [
        [
            *(_("No."), _("Rank"), _("Name"), _("Points")),
            *(_(_TIEBREAKS[code]) for code in codes),
            *(_("Round %(number)s", number=each + 1) for each in range(rounds)),
            *(_(_TIEBREAKS[code]) for code in last_codes),
            _("School or club"),
        ]
    ]
    for row in rows:
        turns = row.turns + [None] * (rounds - len(row.turns))
        sheet.append(
            [
                *(lines[row.entrant.id], row.rank, row.entrant.name, row.points),
                *(value(row, code) for code in codes),
                *(_turn_text(turn, lines, words) for turn in turns),
                *(value(row, code) for code in last_codes),
                row.entrant.details.club,
            ]
        )
    has_clubs = any(each.details.club for each in event.entrants)
    return sheet if has_clubs else [cells[:-1] for cells in sheet]


def _note(board: Board) -> str:
    notes = (
        board.second is None and _("Bye"),
        board.result in FORFEITS and _("Forfeit"),
        board.corrected_from and _("Corrected from %(result)s", result=board.corrected_from),
    )
    return ", ".join(note for note in notes if note)


def _turn_text(turn: Turn | None, lines: dict[int, int], words: dict[str, str]) -> str:
    """The opponent's line, the colour and the points, such as "7 White 1"."""
    if turn is None:
        return ""
    points = "" if turn.points is None else "½" if turn.points == 0.5 else f"{turn.points:g}"
    if turn.opponent is None:
        return f"{words['bye']} {points}"
    how = words[turn.side if turn.is_played and turn.side else "forfeit"]
    return f"{lines[turn.opponent]} {how} {points}".strip()
