"""Records on their way out: as a PGN file, or as a score sheet."""

from collections.abc import Iterable
from itertools import chain

from flask import Response, render_template, request, stream_with_context

from game.catalog import GAMES
from game.records.record import Record
from game.records.writing import as_pgn
from game.rules import Refusal
from kyquan.archive import views
from kyquan.web.attachments import attachment


def download(records: Iterable[Record], name: str) -> Response:
    notation, rest = request.values.get("notation"), iter(records)
    if (first := next(rest, None)) is None:
        if "text/html" in request.accept_mimetypes.values():
            raise Refusal("nothing-to-export")
        return Response(status=204)

    texts = (as_pgn(record, notation) for record in chain([first], rest))
    return attachment(stream_with_context(texts), f"{name}.pgn")


def sheet_of(record: Record) -> str:
    rules, asked = (
        GAMES[record.game],
        request.values.get("sheet") or request.values.get("notation", ""),
    )
    notation = (
        asked if asked in (*rules.notations, *rules.records.notations) else rules.notations[0]
    )
    rows = views.sheet_rows(record, notation)
    return render_template("archive/sheet.html", about=views.heading(record), rows=rows)
