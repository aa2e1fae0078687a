"""Files that the browser saves instead of showing."""

from collections.abc import Iterable
from pathlib import PurePath

from flask import Response

# The system's own table of types may lack these, or on Windows name Excel for a CSV.
_TYPES = {
    ".csv": "text/csv",
    ".pgn": "application/x-chess-pgn; charset=utf-8",
    ".trf": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


def attachment(content: bytes | Iterable[str], name: str) -> Response:
    response = Response(content, mimetype=_TYPES[PurePath(name).suffix])
    response.headers.set("Content-Disposition", "attachment", filename=f"kyquan-{name}")
    return response
