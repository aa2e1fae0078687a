"""Turns what a client sent into typed values, or refuses it with the cause."""

import json
import unicodedata
from typing import Annotated, Any, TypeVar

import msgspec
from flask import request

from game.rules import Refusal

T = TypeVar("T")
Json = dict[str, Any]


def convert(payload: object, shape: type[T], *, from_text: bool = False) -> T:
    """`from_text` lets strings stand for numbers, as they must in a query string."""
    try:
        return msgspec.convert(payload, shape, strict=not from_text)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("bad-request", cause=str(error)[:200]) from error


def json_body(shape: type[T]) -> T:
    try:
        payload = json.loads(request.get_data() or "{}")
    except (ValueError, RecursionError) as error:
        raise Refusal("not-json") from error
    return convert(payload, shape)


class _Paging(msgspec.Struct):
    page: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 1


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
