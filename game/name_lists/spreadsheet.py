"""Reads an .xlsx, .xls or .ods file. A small one can ask the library for any amount of memory."""

import io
from datetime import date

from game.name_lists.cells import MOST_COLUMNS, MOST_LINES, Rows

MARKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MOST_SHEETS = 100


def sheets_in(data: bytes) -> dict[str, Rows]:
    """Those that have anything in them. Each has one row too many if it is too long."""
    # Only helpers need it. The server then starts even where it cannot load, as under Wine 8.
    from python_calamine import CalamineWorkbook, SheetVisibleEnum  # noqa: PLC0415

    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    for name in shown[:_MOST_SHEETS]:
        rows = (
            [_text(cell) for cell in row[: MOST_COLUMNS + 1]]
            for row in book.get_sheet_by_name(name).to_python()
        )
        sheets[name] = [row for row in rows if any(row)][: MOST_LINES + 1]
    return {name: rows for name, rows in sheets.items() if rows}


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)[:200]
