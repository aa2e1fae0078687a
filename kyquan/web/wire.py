"""What the server sends. `python -m tools.wire_types` makes the browser's types from it."""

import json

import msgspec
from flask import Response


class Wire(msgspec.Struct):
    """A field that is UNSET is left out."""


def encoded(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeError:  # a refusal may quote half a surrogate pair
        return json.dumps(msgspec.to_builtins(value))


def reply(content: Wire | None = None) -> Response:
    return Response(encoded(content or {}), mimetype="application/json")
