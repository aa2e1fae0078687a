"""Each game's own words, in the visitor's language."""

from typing import Any

from flask_babel import gettext as _
from flask_babel import pgettext

from game.catalog import GAMES


def vocabulary() -> dict[str, dict[str, Any]]:
    words = {"chess": _chess(), "xiangqi": _xiangqi()}
    return {name: words[name] | {"values": dict(rules.values)} for name, rules in GAMES.items()}


def _chess() -> dict[str, Any]:
    return {
        "name": _("Chess"),
        "sides": {"first": _("White"), "second": _("Black")},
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


def _xiangqi() -> dict[str, Any]:
    return {
        "name": _("Xiangqi"),
        "sides": {"first": _("Red"), "second": _("Black")},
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
        },
    }
