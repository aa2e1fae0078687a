"""Writes the browser's types from the server's `Wire` structs: python -m tools.wire_types"""

import json
from collections.abc import Iterator
from importlib import import_module
from typing import Any, get_origin, get_type_hints

from msgspec import inspect

from game.rules import Side
from kyquan.web.wire import Wire
from tools.environment import ROOT

FILE = ROOT / "static/js/wire.d.ts"
_PLAIN: dict[type, str] = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.NoneType: "null",
}


def declarations() -> str:
    import_module("kyquan.factory")  # and so every struct
    lines = ["// Made by: python -m tools.wire_types", 'export type Side = "first" | "second";']
    for struct in sorted(_descendants(Wire), key=lambda each: each.__name__):
        parent: Any = struct.__base__
        base = "" if parent is Wire else f"{parent.__name__} & "
        own = _fields(inspect.type_info(struct), skipped=len(parent.__struct_fields__))
        lines.append(f"export type {struct.__name__} = {base}{own};")
    return "\n".join(lines) + "\n"


def _descendants(struct: type[Wire]) -> Iterator[type[Wire]]:
    for each in struct.__subclasses__():
        yield each
        yield from _descendants(each)


def _fields(struct: Any, skipped: int = 0) -> str:
    own = (
        f"{field.encode_name}{'?' * _may_be_unset(struct, field)}: {_spelt(field.type)}"
        for field in struct.fields[skipped:]
    )
    return f"{{ {'; '.join(own)} }}"


def _may_be_unset(struct: Any, field: inspect.Field) -> bool:
    return "UnsetType" in str(get_type_hints(get_origin(struct.cls) or struct.cls)[field.name])


def _spelt(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType(types):
            text = " | ".join(map(_spelt, types))
        case inspect.LiteralType(values):
            text = " | ".join(map(json.dumps, values))
        case inspect.EnumType(cls):
            text = "Side" if cls is Side else " | ".join(json.dumps(each.value) for each in cls)
        case inspect.CollectionType(item):
            text = f"Array<{_spelt(item)}>"
        case inspect.DictType(_, value):
            text = f"Record<string, {_spelt(value)}>"
        case inspect.StructType(cls) | inspect.DataclassType(cls):
            text = cls.__name__ if cls in set(_descendants(Wire)) else _fields(kind)
        case _:
            text = _PLAIN.get(type(kind), "any")
    return text


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8")
