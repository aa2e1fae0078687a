"""Rows of cells as a file for Excel. Text stays text in both kinds, and never becomes a formula."""

import csv
import io
import re
from itertools import count, zip_longest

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
    """Row by row, since a class's homework can have millions of cells."""
    from openpyxl import Workbook, cell, styles, utils  # noqa: PLC0415 (only a helper loads NumPy)

    def as_cell(value: str | float | None, font: styles.Font | None = None) -> object:
        if not isinstance(value, str):
            return value
        made = cell.WriteOnlyCell(sheet, _NOT_XML.sub("", value) or None)
        made.data_type = "s"
        if font:
            made.font = font
        return made

    book, file, bold = Workbook(write_only=True), io.BytesIO(), styles.Font(bold=True)
    for title, rows in sheets:
        sheet = book.create_sheet(_free_title(title, book.sheetnames))
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip_longest(*rows), start=1):
            width = max(len(str(value or "")) for value in column) + 2
            sheet.column_dimensions[utils.get_column_letter(number)].width = width
        for number, row in enumerate(rows):
            sheet.append([as_cell(value, None if number else bold) for value in row])
    book.save(file)
    return file.getvalue()


def _free_title(wanted: str, taken: list[str]) -> str:
    """Excel takes 31 UTF-16 units, refuses some signs, and keeps one name for itself."""
    stem = re.sub(r"[\[\]:*?/\\'\ufffe-\U0010ffff]", " ", wanted)[:27].strip() or "-"
    used = {"history", *map(str.casefold, taken)}
    titles = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(each for each in titles if each.casefold() not in used)
