"""What Chess960 adds to chess: a shuffled start, and castling from wherever the pieces stand."""

from game.chess960 import RULES
from kyquan.lessons.lesson import Course, Lesson
from kyquan.web.i18n import marked

COURSE = Course(
    summary=marked(
        "Chess with the back row shuffled, so that nobody knows the opening. Only castling is new."
    ),
    lessons=(
        Lesson(
            "start",
            marked("A new start every game"),
            marked(
                "The pieces behind the pawns are shuffled, and Black's mirror White's. The king "
                "always stands between the rooks, and the bishops on different colours. That "
                "makes 960 starts, each with its number. Every piece moves as in chess."
            ),
            marked("Find your king and your knights. Then make any move."),
            RULES.numbered_start(177),
            "e2e4|*",
        ),
        Lesson(
            "short",
            marked("Castling to the right"),
            marked(
                "To castle, move the king onto his rook. Wherever they began, they finish as in "
                "chess: with the rook on White's right, the king goes to g1 and the rook to f1."
            ),
            marked("Tap the king, and then the rook on his right."),
            "rk6/ppp2ppp/8/8/8/8/PPP2PPP/RK1R4 w KQq",
            "b1d1",
        ),
        Lesson(
            "long",
            marked("Castling to the left"),
            marked(
                "With the other rook, the king goes to c1 and the rook to d1. Neither piece may "
                "have moved before. Every square that they cross or land on must be free of other"
                " pieces."
            ),
            marked("The knight is in the way. Move it, and then castle to the left."),
            "6kr/ppp2ppp/8/8/8/8/PPP2PPP/1R1N2KR w KQk",
            "d1e3|d1c3 h7h6 g1b1",
            trap=("g1b1", "path-blocked"),
        ),
        Lesson(
            "staying",
            marked("When only one piece moves"),
            marked(
                "The king or the rook may already stand on the square where castling ends. Then "
                "only the other one moves. Sometimes the two just change places."
            ),
            marked("The king is on g1 already. Castle with the rook in the corner."),
            "6kr/ppp2ppp/8/8/8/8/PPP2PPP/6KR w Kk",
            "g1h1",
        ),
        Lesson(
            "check",
            marked("Not through check"),
            marked(
                "As in chess, the king may not be in check, cross an attacked square, or land on "
                "one. His way can be long here, so look at every square of it."
            ),
            marked("Castle on the side where it is allowed."),
            "1k2r3/ppp2ppp/8/8/8/8/PPP2PPP/RK5R w KQ",
            "b1a1",
            trap=("b1h1", "castling-through-check"),
        ),
    ),
    closing=marked(
        "A game is won and drawn just as in chess. If chess is new to you, begin with its rules."
    ),
)
