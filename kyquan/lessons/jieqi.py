"""The rules of Cờ úp, for someone who knows Xiangqi."""

from game.jieqi import RULES
from kyquan.lessons.lesson import Course, Lesson
from kyquan.web.i18n import marked

COURSE = Course(
    has_characters=True,
    summary=marked(
        "Xiangqi with the pieces face down, so that every game is a surprise. Learn Xiangqi "
        "first, and this takes five minutes."
    ),
    lessons=(
        Lesson(
            "board",
            marked("Covered pieces"),
            marked(
                "The generals start face up. Each side's other fifteen pieces are shuffled, and "
                "lie face down on the usual points. Nobody knows which is which, not even their "
                "owner. A piece is turned over when it first moves."
            ),
            marked("Move any covered red piece, and see what it is."),
            RULES.start_fen,
            "c3c4N|*",
            piece="x",
        ),
        Lesson(
            "first-move",
            marked("The first move belongs to the point"),
            marked(
                "A covered piece moves and captures as the piece that usually starts on its "
                "point. Once it is turned over, it moves as what it really is."
            ),
            marked(
                "Take the horse with the covered piece on the cannon's point. Then take the "
                "soldier with what turns up."
            ),
            "3k5/9/2p6/4p4/1n7/1P7/9/1X7/9/4K4 w R1C1N1P2",
            "b2b5N e6e5 b5c7",
        ),
        Lesson(
            "palace",
            marked("On an advisor's point"),
            marked(
                "While it is covered, a piece on an advisor's point stays in the palace. So its "
                "only move is to the centre."
            ),
            marked("Try to take the cannon. Then make the one move that the covered piece has."),
            "5k3/9/9/9/9/9/9/9/2c6/3XK4 w R1A1P1",
            "d0e1R",
            trap=("d0c1", "outside-palace"),
        ),
        Lesson(
            "advisor",
            marked("The advisor goes anywhere"),
            marked(
                "An advisor that is face up still goes one point diagonally. But it may leave the "
                "palace, cross the river and give check."
            ),
            marked("Capture the circled soldiers with the advisor."),
            "3k5/9/9/6p2/9/6p2/5A3/9/9/4K4 w",
            "f3g4 g4f5 f5g6",
            piece="a",
            prey="g4 g6",
        ),
        Lesson(
            "elephant",
            marked("The elephant crosses the river"),
            marked(
                "An elephant that is face up may go anywhere too, two points diagonally at a "
                "time. A piece on the point between still blocks it."
            ),
            marked("Capture the circled horse with the elephant. One way is blocked."),
            "3k5/9/9/6n2/5p3/4B4/9/9/9/4K4 w",
            "e4c6 c6e8 e8g6",
            piece="b",
            prey="g6",
            trap=("e4g6", "elephant-blocked"),
        ),
        Lesson(
            "soldier",
            marked("A soldier, wherever it turns up"),
            marked(
                "A soldier may turn up anywhere, even on the back rank. It only goes forward "
                "until it is beyond the river, as in Xiangqi."
            ),
            marked("Capture the circled cannon with the soldier."),
            "3k5/9/9/9/2c6/9/1P7/9/9/4K4 w",
            "b3b4 b4b5 b5c5",
            piece="p",
            prey="c5",
            trap=("b3c3", "soldier-before-river"),
        ),
        Lesson(
            "secret",
            marked("Taking a covered piece"),
            marked(
                "If you take a covered piece, only you learn what it was. Your opponent is left "
                "to guess until the game ends. Beside the moves, a tray counts the pieces that "
                "you have not yet seen."
            ),
            marked("Take the covered piece with the chariot."),
            "5k3/9/1x7/9/9/9/1R7/9/9/4K4 w r1c1p2",
            "b3b7r",
        ),
        Lesson(
            "checkmate",
            marked("Checkmate"),
            marked(
                "You win as in Xiangqi, by trapping the general, and the generals may not face "
                "each other. Here even an elephant can give the last check."
            ),
            marked("Give checkmate in one move, with the elephant."),
            "3k5/3p5/9/9/7B1/9/9/9/9/4K4 w",
            "h5f7",
        ),
    ),
    closing=marked(
        "As in Xiangqi, a side with no legal move loses, and so does one that checks or chases "
        "without end. Fifty moves each with no capture are a draw. Since every piece can attack, "
        "too few pieces make a draw only when the two generals stand alone."
    ),
)
