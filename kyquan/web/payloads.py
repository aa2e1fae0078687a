"""Turns what a client sent into typed values, or refuses it with the cause."""

import json
import unicodedata
from typing import Annotated, Any, TypeVar

import msgspec
from flask import request
from werkzeug.routing import IntegerConverter, Map

from game.records.record import paragraphs
from game.rules import Refusal

T = TypeVar("T")
Json = dict[str, Any]
_HIGHEST_ID = 2**31 - 1  # PostgreSQL raises an error on a higher one
Id = Annotated[int, msgspec.Meta(ge=1, le=_HIGHEST_ID)]
PageNumber = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]


class IdConverter(IntegerConverter):
    """`<id:name>` in a route."""

    def __init__(self, routes: Map) -> None:
        super().__init__(routes, max=_HIGHEST_ID)


def convert(payload: object, shape: type[T], *, from_text: bool = False) -> T:
    """`from_text` lets strings stand for numbers, as they must in a query string."""
    try:
        return msgspec.convert(payload, shape, strict=not from_text)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("bad-request", cause=str(error)[:200]) from error


def json_body(shape: type[T]) -> T:
    return from_json(request.get_data(), shape)


def from_json(body: bytes, shape: type[T]) -> T:
    try:
        payload = json.loads(body or "{}")
    except (ValueError, RecursionError) as error:
        raise Refusal("not-json") from error
    return convert(payload, shape)


class _Paging(msgspec.Struct):
    page: PageNumber = 1


def asked_page() -> int:
    """The page of a list that the query asks for, from 1."""
    return convert(request.args.to_dict(), _Paging, from_text=True).page


def one_line(text: str) -> str:
    """Typed text in NFC, with single spaces and none of the characters that hide or reorder it."""
    kept = (
        letter
        for letter in " ".join(text.split())
        # The zero-width joiner stays, since emoji are built with it.
        if unicodedata.category(letter) not in ("Cc", "Cf", "Cs") or letter == "\u200d"
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split())).strip("\u200d ")


def many_lines(text: str) -> str:
    return paragraphs("\n".join(map(one_line, text.splitlines())))
