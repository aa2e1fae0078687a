"""Each game's own words, in the visitor's language."""

from typing import Any

from flask_babel import gettext as _
from flask_babel import pgettext

from game.catalog import VARIANTS
from game.match.pair import Pair
from game.variant import Family
from kyquan.web.wire import Wire


class Words(Wire):
    name: str
    about: str
    sides: Pair[str]
    pieces: dict[str, str]
    check: str
    checkmate: str
    stalemate: str
    notations: dict[str, str]
    exports: dict[str, str]
    examples: dict[str, str]
    handicaps: dict[str, str]
    values: dict[str, float]  # in pawns
    family: Family
    has_engine: bool
    starts: int  # how many are numbered
    castles_onto_rook: bool  # in the way that a move is written


def vocabulary() -> dict[str, Words]:
    """A variant that has no words of its own has its family's."""
    words = {"chess": _chess(), "xiangqi": _xiangqi(), "chess960": _chess960(), "jieqi": _jieqi()}
    about = {
        "chess": _("Trap the other king."),
        "xiangqi": _("Chariots, cannons and a river."),
        "chess960": _("Chess with the back row shuffled."),
        "jieqi": _("Xiangqi with the pieces face down."),
    }
    return {
        name: Words(
            **words.get(name, words[each.family]),
            about=about.get(name, ""),
            values=dict(each.rules.values),
            family=each.family,
            has_engine=each.has_engine,
            starts=len(each.rules.starts),
            castles_onto_rook=each.rules.castles_onto_rook,
        )
        for name, each in VARIANTS.items()
    }


def _chess() -> dict[str, Any]:
    return {
        "name": _("Chess"),
        "sides": Pair(_("White"), _("Black")),
        "pieces": {
            "k": _("king"),
            "q": _("queen"),
            "r": _("rook"),
            "b": _("bishop"),
            "n": _("knight"),
            "p": _("pawn"),
        },
        "check": pgettext("chess", "Check"),
        "checkmate": pgettext("chess", "Checkmate"),
        "stalemate": _("Stalemate"),
        "notations": {"san": _("English (Nf3)"), "vietnamese": _("Vietnamese (Mf3)")},
        "exports": {"san": _("English (Nf3)"), "vietnamese": _("Vietnamese (Mf3)")},
        "examples": {"san": "Nf3", "vietnamese": "Mf3"},
        "handicaps": {
            "pawn": _("Pawn odds"),
            "knight": _("Knight odds"),
            "bishop": _("Bishop odds"),
            "rook": _("Rook odds"),
            "queen": _("Queen odds"),
        },
    }


def _chess960() -> dict[str, Any]:
    return _chess() | {"name": _("Chess960"), "handicaps": {}}


def _xiangqi() -> dict[str, Any]:
    return {
        "name": _("Xiangqi"),
        "sides": Pair(_("Red"), _("Black")),
        "pieces": {
            "k": _("general"),
            "a": _("advisor"),
            "b": _("elephant"),
            "n": _("horse"),
            "r": _("chariot"),
            "c": _("cannon"),
            "p": _("soldier"),
        },
        "check": pgettext("xiangqi", "Check"),
        "checkmate": pgettext("xiangqi", "Checkmate"),
        "stalemate": _("No legal move"),
        "notations": {"wxf": _("WXF (C2=5)"), "vietnamese": _("Vietnamese (P2-5)")},
        "exports": {
            "wxf": "WXF",
            "vietnamese": _("Vietnamese"),
            "chinese": _("Chinese"),
            "iccs": "ICCS",
        },
        "examples": {"wxf": "C2=5", "vietnamese": "P2-5"},
        "handicaps": {
            "horse": _("Horse odds"),
            "cannon": _("Cannon odds"),
            "two-horses": _("Two-horse odds"),
            "chariot": _("Chariot odds"),
            "two-moves": _("Odds of two moves"),
            "three-moves": _("Odds of three moves"),
        },
    }


def _jieqi() -> dict[str, Any]:
    words = _xiangqi()
    del words["exports"]["chinese"]
    pieces = words["pieces"] | {"x": _("covered piece")}
    return words | {"name": _("Cờ úp"), "pieces": pieces, "handicaps": {}}
