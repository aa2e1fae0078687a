"""What an exercise asks for, in a sentence."""

from flask_babel import gettext as _

from kyquan.course.exercise import DONE, Exercise

_SHORT = 3  # moves


def aim(exercise: Exercise) -> str:
    if exercise.goal == "line" and exercise.par > 1:
        return str(_("Find the best moves, %(count)s in all.", count=exercise.par))
    if is_short_mate(exercise):
        if exercise.par == 1:
            return str(_("Win. One move is enough."))
        return str(_("Win. %(count)s moves are enough.", count=exercise.par))
    aims = {
        "mate": _("Play on until you win."),
        "gain": _("Win material, and keep it."),
        "promote": _("Promote a pawn safely."),
        "draw": _("Hold the draw."),
        "line": _("Find the best move."),
    }
    return str(aims[exercise.goal])


def is_short_mate(exercise: Exercise) -> bool:
    """A child who is told how near the mate is looks for it, and does not just play on."""
    if exercise.goal != "mate" or exercise.par > _SHORT:
        return False
    return exercise.after_move(exercise.line(exercise.solution)) is DONE
