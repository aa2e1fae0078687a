"""Records on their way out: as a PGN file, or as a score sheet."""

from collections.abc import Iterable, Iterator

import gevent
from flask import Response, render_template, request, stream_with_context

from game.catalog import GAMES
from game.records.record import Record
from game.records.writing import as_pgn
from kyquan.archive import views


def download(records: Iterable[Record], name: str) -> Response:
    notation = request.values.get("notation")

    def texts() -> Iterator[str]:
        for record in records:
            yield as_pgn(record, notation)
            gevent.sleep(0.001)  # lets every waiting move through

    headers = {"Content-Disposition": f'attachment; filename="{name}.pgn"'}
    content_type = "application/x-chess-pgn; charset=utf-8"
    return Response(stream_with_context(texts()), content_type=content_type, headers=headers)


def sheet_of(record: Record) -> str:
    rules, asked = GAMES[record.game], request.values.get("notation", "")
    notation = (
        asked if asked in (*rules.notations, *rules.records.notations) else rules.notations[0]
    )
    rows = views.sheet_rows(record, notation)
    return render_template("archive/sheet.html", about=views.heading(record), rows=rows)
