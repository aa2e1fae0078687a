"""Hands a whole request to the pool: reading its body, the work, and writing its reply."""

import io
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import gevent
from flask import Flask, Response, current_app, request
from gevent.lock import Semaphore
from werkzeug.test import run_wsgi_app

from kyquan.db import database
from kyquan.services import services
from kyquan.web import security
from kyquan.work.pool import MOST_HELPERS

View = TypeVar("View", bound=Callable[..., object])

_IN_MEMORY = 256_000  # bytes of a body or a reply
_FOR_ONE_CALLER = 2


def in_pool(view: View) -> View:
    """Marks a view whose cost grows with its input."""
    vars(view)["in_pool"] = True
    return view


def in_pool_for_long(view: View) -> View:
    """The same for one that can take minutes. Such views leave half of the helpers free."""
    vars(view)["is_long"] = True
    return in_pool(view)


def init_app(app: Flask) -> None:
    by_caller: WeakValueDictionary[object, Semaphore] = WeakValueDictionary()
    long_work = Semaphore(MOST_HELPERS // 2)

    @app.before_request
    def forward() -> Response | None:
        view = app.view_functions.get(request.endpoint or "")
        if not (getattr(view, "in_pool", False) and services().pool.is_started):
            return None
        security.limit_body()
        caller = request.cookies.get(app.config["SESSION_COOKIE_NAME"]) or request.remote_addr
        with ExitStack() as held:
            body = _body(held)  # first, so that a slow sender holds no helper
            held.enter_context(by_caller.setdefault(caller, Semaphore(_FOR_ONE_CALLER)))
            if getattr(view, "is_long", False):
                held.enter_context(long_work)
            return _reply(body, held)


def _body(held: ExitStack) -> bytes | Path:
    if (size := request.content_length) is None and "Transfer-Encoding" not in request.headers:
        return b""
    if size is not None and size < _IN_MEMORY:
        return request.get_data()
    stream = request.stream  # which refuses one that is too large
    database.require_room(size or 0)  # the two may share a disk
    path = Path(held.enter_context(tempfile.TemporaryDirectory()), "body")
    with path.open("wb") as file:
        while part := stream.read(_IN_MEMORY):
            file.write(part)
            gevent.sleep(0.001)  # a fast sender never makes the read wait
    return path


def _reply(body: bytes | Path, held: ExitStack) -> Response:
    environ = {key: value for key, value in request.environ.items() if isinstance(value, str)}
    parts: Any = services().pool.stream(_answer, environ, body)
    held.callback(parts.close)
    status, headers = next(parts)
    kept = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (or a slow reader would hold a helper)
    for part in parts:
        kept.write(part)
    kept.seek(0)
    response = Response(iter(partial(kept.read, _IN_MEMORY), b""), status, headers)
    response.call_on_close(kept.close)
    return response


def _answer(environ: dict[str, Any], body: bytes | Path) -> Iterator[Any]:
    """The status and the headers, then the reply's parts."""
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ["CONTENT_LENGTH"] = str(len(body) if isinstance(body, bytes) else body.stat().st_size)
    with io.BytesIO(body) if isinstance(body, bytes) else body.open("rb") as file:
        streams = {"wsgi.input": file, "wsgi.errors": sys.stderr}
        parts, status, headers = run_wsgi_app(current_app, environ | streams)
        yield status, headers.to_wsgi_list()
        for part in parts:
            yield from (part[at : at + _IN_MEMORY] for at in range(0, len(part), _IN_MEMORY))
