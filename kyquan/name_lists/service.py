"""A list from a text or a file."""

import io
import re
from typing import Annotated

from msgspec import Meta, Struct

from game.name_lists import cells, spreadsheet
from game.name_lists.table import Table, people_in, understood
from game.records.encoding import lines_of
from game.rules import Refusal
from kyquan.name_lists.views import NameList
from kyquan.web.payloads import from_json, one_line
from kyquan.web.wire import encoded


class Source(Struct):
    """One of a text, a file, and a table that has been corrected."""

    text: Annotated[str, Meta(max_length=500_000)] = ""
    file: bytes | None = None  # in base64
    sheet: str | None = None  # of that file
    table: Table | None = None


def read(body: bytes, is_signed_in: bool) -> str:
    """A `NameList`, as JSON."""
    asked, sheets = from_json(body, Source), {}
    if asked.file is None:
        table = asked.table or understood(cells.rows_in(asked.text))
    else:
        if not is_signed_in:
            raise Refusal("not-signed-in")
        sheets = _sheets_in(asked.file)
        rows = sheets.get(asked.sheet or "") or next(iter(sheets.values()), [])
        table = understood(cells.tidied(rows))
    for row in table.rows:
        row.cells = [one_line(cell) for cell in row.cells]
    return encoded(NameList(people_in(table), table, list(sheets)))


def _sheets_in(file: bytes) -> dict[str, cells.Rows]:
    if not file.startswith(spreadsheet.MARKS):
        text = "\n".join(lines_of(io.BytesIO(file)))
        if re.search(r"[\x01-\x08]", text) or text.startswith(("%PDF", "<")):
            raise Refusal("not-a-list")
        return {"": cells.rows_in(text)}
    try:
        return spreadsheet.sheets_in(file)
    except Exception as error:  # the library fails in many ways
        raise Refusal("not-a-list") from error
