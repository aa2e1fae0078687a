from kyquan.i18n import marked
from kyquan.refusals import add


def register() -> None:
    add(404, {"no-review": marked("This game has not been reviewed.")})
    add(404, {"no-such-fault": marked("The review marks no fault at that move.")})
    add(409, {"game-not-over": marked("A game can be reviewed once it is over.")})
    add(409, {"nothing-to-review": marked("This game has no moves to review.")})
    waiting = marked("You are waiting for %(most)s reviews. Ask again when one has finished.")
    add(429, {"too-many-reviews": waiting})
