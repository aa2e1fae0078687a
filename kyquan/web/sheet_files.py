"""Rows of cells as a file for Excel. Text stays text in both kinds, and never becomes a formula."""

import csv
import io
import re
from itertools import count

Sheet = list[list[str | float | None]]

# Also after a semicolon, where an Excel with other regional settings would begin a cell.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")
_NOT_XML = re.compile("[\ufffe\uffff]")


def as_csv(rows: Sheet) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads the accents


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA_START.sub(r"\1'", value)
    return f"{value:g}" if isinstance(value, float) else value


def as_xlsx(sheets: list[tuple[str, Sheet]]) -> bytes:
    from openpyxl import Workbook, styles  # noqa: PLC0415 (it loads NumPy, so only a helper may)

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(_free_title(title, book.sheetnames))
        for row in rows:
            sheet.append([_NOT_XML.sub("", v) or None if isinstance(v, str) else v for v in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
            column[0].font = styles.Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in column) + 2
            sheet.column_dimensions[column[0].column_letter].width = width
        sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()


def _free_title(wanted: str, taken: list[str]) -> str:
    """Excel takes 31 UTF-16 units, refuses some signs, and keeps one name for itself."""
    stem = re.sub(r"[\[\]:*?/\\'\ufffe-\U0010ffff]", " ", wanted)[:27].strip() or "-"
    used = {"history", *map(str.casefold, taken)}
    titles = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(each for each in titles if each.casefold() not in used)
