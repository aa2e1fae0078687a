"""Static files under an address that changes with them, and compression for all that is text."""

import gzip
import hashlib
import json
import mimetypes
import re
from functools import cache, lru_cache
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.security import safe_join

from kyquan.settings import RESOURCES, StartupError

_FOLDER = RESOURCES / "static"
# Windows' registry may call a script plain text, which browsers then refuse.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_COMPRESSED = {*_TYPES.values(), "text/html", "application/json"}
mimetypes.add_type("image/webp", ".webp")  # which older Pythons do not know
_WORTH_COMPRESSING = range(1000, 2_000_000)  # bytes; more would hold up the games


def init_app(app: Flask) -> None:
    if not (_FOLDER / "vendor").is_dir():
        raise StartupError("The board's files have not been built. Run ./run, or: pip install -e .")
    app.add_url_rule("/static/<path:path>", "static", _send)
    app.after_request(_compress)
    app.jinja_env.globals.update(STATIC=_prefix(), IMPORT_MAP=import_map())


@cache
def _prefix() -> str:
    """One version for the whole folder, so that scripts inherit it in their relative imports."""
    digest = hashlib.sha256()
    for file in sorted(_FOLDER.rglob("*.*")):
        digest.update(file.read_bytes())
    return f"/static/v{digest.hexdigest()[:12]}"


def url(path: str) -> str:
    return f"{_prefix()}/{path}"


def import_map() -> str:
    """Versions the few imports that are not relative."""
    return json.dumps({"imports": {"/static/vendor/": f"{_prefix()}/vendor/"}})


def _send(path: str) -> Response:
    found = safe_join(str(_FOLDER), re.sub("^v[0-9a-f]{12}/", "", path))
    try:
        content = (file := Path(found or _FOLDER)).read_bytes()
    except (OSError, ValueError):
        abort(404)
    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
    response = Response(content, mimetype=kind or "application/octet-stream")
    is_current = request.path.startswith(_prefix())
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if is_current else "no-cache"
    return response


def _compress(response: Response) -> Response:
    if response.mimetype in _COMPRESSED and (response.content_length or 0) in _WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"] and not response.is_streamed:
            pack = _packed_once if request.endpoint == "static" else _packed
            response.set_data(pack(response.get_data()))
            response.content_encoding = "gzip"
    return response


def _packed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=5)


_packed_once = lru_cache(maxsize=300)(_packed)
