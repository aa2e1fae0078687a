"""How Cờ úp is written in files."""

import re
from collections.abc import Sequence
from functools import partial

from game.jieqi.notation import read_coordinates, read_relative
from game.jieqi.position import Position, parse_fen
from game.jieqi.validation import validate
from game.rules import Dialect, RecordStyle

_WXF = r"(?i:(?:[kaebhnrcp](?:[1-6+.-][1-9]|[1-9+.-])|k)[-+=.][1-9]{0})"
_VIETNAMESE = r"(?i:(?:tg|[stvmxpbc])(?:[tgs1-6][1-9]|[1-9tgs])[-./][1-9]{0})"
_SHOWN = "(?:=[{0}])?(?:x[{0}])?"
_PATTERNS = {
    "wxf": _WXF.format(_SHOWN.format("aebhnrcp")),
    "vietnamese": _VIETNAMESE.format(_SHOWN.format("stvmxpbc")),
    "iccs": "[a-iA-I][0-9]-?[a-iA-I][0-9][RACPNBracpnb]{0,2}",
}


_TURNS_OVER = re.compile(r"\S+[-+=./][1-9]=[A-Za-z](?:x.)?|[a-i]\d-?[a-i]\d[RACPNB][racpnb]?")


def _is_shown_by(fen: str, moves: Sequence[str]) -> bool:
    """By a covered piece, or from the usual start by an early move that turns one over."""
    if fen:
        return fen.count("/") == 9 and bool(re.search(r"[Xx]|\s[wrb]\s+[A-Za-z]\d", fen))
    return any(map(_TURNS_OVER.fullmatch, moves[:3]))


def _set_up(fen: str) -> Position:
    position = parse_fen(fen)
    validate(position)
    return position


STYLE = RecordStyle(
    names=("jieqi", "cờ úp", "co up", "揭棋"),
    first_player="Red",
    tags={"Variant": "Jieqi"},
    set_up=_set_up,
    dialects={
        "vietnamese": Dialect(
            _PATTERNS["vietnamese"], partial(read_relative, "vietnamese"), looks_like=("wxf",)
        ),
        "wxf": Dialect(_PATTERNS["wxf"], partial(read_relative, "wxf")),
        "iccs": Dialect(_PATTERNS["iccs"], read_coordinates),
    },
    notations={"wxf": "WXF", "vietnamese": "Vietnamese", "iccs": "ICCS"},
    move_patterns=tuple(_PATTERNS.values()),
    is_shown_by=_is_shown_by,
)
