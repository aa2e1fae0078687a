"""The names of the puzzles and their themes, in each game's own terms."""

from flask_babel import gettext as _
from flask_babel import pgettext


def title(game: str) -> str:
    """Vietnamese has a word of its own for a Xiangqi puzzle."""
    return str({"chess": _("Chess puzzles"), "xiangqi": _("Xiangqi puzzles")}[game])


def theme_names(game: str) -> dict[str, str]:
    return {
        "material": _("Win material"),
        "double-check": _("Double check"),
        "quiet-move": _("Quiet move"),
    } | {"chess": _chess, "xiangqi": _xiangqi}[game]()


def _chess() -> dict[str, str]:
    return {
        "mate-in-1": pgettext("chess", "Mate in 1"),
        "mate-in-2": pgettext("chess", "Mate in 2"),
        "mate-in-3": pgettext("chess", "Mate in 3"),
        "long-mate": pgettext("chess", "Mate in 4 or more"),
        "fork": pgettext("chess", "Fork"),
        "pin": pgettext("chess", "Pin"),
        "discovered-check": pgettext("chess", "Discovered check"),
        "sacrifice": pgettext("chess", "Sacrifice"),
        "skewer": _("Skewer"),
        "promotion": _("Promotion"),
        "back-rank-mate": _("Back-rank mate"),
        "smothered-mate": pgettext("chess", "Smothered mate"),
    }


def _xiangqi() -> dict[str, str]:
    return {
        "mate-in-1": pgettext("xiangqi", "Mate in 1"),
        "mate-in-2": pgettext("xiangqi", "Mate in 2"),
        "mate-in-3": pgettext("xiangqi", "Mate in 3"),
        "long-mate": pgettext("xiangqi", "Mate in 4 or more"),
        "fork": pgettext("xiangqi", "Fork"),
        "pin": pgettext("xiangqi", "Pin"),
        "discovered-check": pgettext("xiangqi", "Discovered check"),
        "sacrifice": pgettext("xiangqi", "Sacrifice"),
        "horse-and-cannon": _("Cannon behind horse"),
        "double-cannons": _("Double cannons"),
        "smothered-mate": pgettext("xiangqi", "Smothered mate"),
        "facing-generals": _("Facing generals"),
        "two-chariots": _("Two chariots"),
        "iron-bolt": _("Iron bolt"),
        "elbow-horse": _("Elbow horse"),
        "palcorner-horse": _("Palcorner horse"),
        "no-legal-move": _("No legal move"),
    }
