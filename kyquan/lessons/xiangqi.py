"""The rules of Xiangqi, with what a chess player will find new in each."""

from game.xiangqi import RULES
from kyquan.lessons.lesson import Course, Lesson
from kyquan.web.i18n import marked

COURSE = Course(
    has_characters=True,
    summary=marked(
        "A river, two palaces, and a cannon that captures by jumping. If you know chess, "
        "it takes ten minutes."
    ),
    lessons=(
        Lesson(
            "board",
            marked("The board and the aim"),
            marked(
                "The pieces stand where the lines cross, not in the squares. A river divides the "
                "board, and each side has a palace, marked with a cross. Red moves first. As in "
                "chess, you capture by moving onto a piece, and win by trapping the enemy "
                "general. There is no queen, no castling and no promotion."
            ),
            marked("Tap a red piece to see where it can go. Then make any move."),
            RULES.start_fen,
            "h2e2|*",
        ),
        Lesson(
            "chariot",
            marked("The chariot"),
            marked(
                "The chariot moves exactly like a rook: along a line, as far as it likes, without"
                " jumping. It is the strongest piece, worth about a horse and a cannon together."
            ),
            marked("Capture the circled soldiers with the chariot."),
            "3k5/9/9/2p3p2/9/9/9/9/9/2R1K4 w",
            "c0c6 c6g6",
            piece="r",
            prey="c6 g6",
        ),
        Lesson(
            "horse",
            marked("The horse"),
            marked(
                "The horse goes one point along a line, then one diagonally outwards. That is a "
                "knight's move, but the horse cannot jump: any piece on the first point blocks "
                "its leg."
            ),
            marked(
                "Try to capture the circled cannon at once. Then go round, or move the soldier "
                "out of the way."
            ),
            "3k5/9/9/5c3/4P4/4N4/9/9/9/4K4 w",
            "e5d5 e4f6",
            piece="n",
            prey="f6",
            trap=("e4f6", "horse-blocked"),
        ),
        Lesson(
            "cannon",
            marked("The cannon"),
            marked(
                "The cannon moves like a chariot, but captures only by jumping over exactly one "
                "piece, of either colour. That piece is its screen, and may stand anywhere in "
                "between."
            ),
            marked(
                "Try to capture the horse, with no screen. Then move behind your soldier, and "
                "capture the circled chariot."
            ),
            "3k5/9/1n2r4/9/9/9/4P4/1C7/9/5K3 w",
            "b2e2 e2e7",
            piece="c",
            prey="e7",
            trap=("b2b7", "cannon-needs-screen"),
        ),
        Lesson(
            "soldier",
            marked("The soldier"),
            marked(
                "The soldier moves one point forwards. Once across the river, it may also move "
                "one point sideways. Unlike a pawn, it captures just as it moves. It never goes "
                "back, and on the last row it can only go sideways."
            ),
            marked("Try a step sideways. Then cross the river, and capture the circled cannon."),
            "3k5/9/9/9/5c3/9/4P4/9/9/4K4 w",
            "e3e4 e4e5 e5f5",
            piece="p",
            prey="f5",
            trap=("e3d3", "soldier-before-river"),
        ),
        Lesson(
            "elephant",
            marked("The elephant"),
            marked(
                "The elephant moves exactly two points diagonally. A piece on the point in "
                "between, its eye, blocks it. It never crosses the river, so it is a defender."
            ),
            marked(
                "Try to capture the circled soldier at once: your horse is in the eye. Then go "
                "round."
            ),
            "3k5/9/9/9/9/9/9/4p4/3N5/2B1K4 w",
            "c0a2 a2c4 c4e2",
            piece="b",
            prey="e2",
            trap=("c0e2", "elephant-blocked"),
        ),
        Lesson(
            "advisor",
            marked("The advisor"),
            marked(
                "The advisor moves one point diagonally, along the lines of the palace, and never"
                " leaves it. It guards the general."
            ),
            marked("Capture the circled cannon with the advisor."),
            "3k5/9/9/9/9/9/9/5c3/9/3AK4 w",
            "d0e1 e1f2",
            piece="a",
            prey="f2",
            trap=("d0c1", "outside-palace"),
        ),
        Lesson(
            "general",
            marked("The general"),
            marked(
                "The general moves one point forwards, backwards or sideways, never diagonally, "
                "and stays on the nine points of the palace. Like a king, he may not move into "
                "check or be left in it."
            ),
            marked("Try to step out of the palace. Then capture the circled cannon."),
            "3k5/9/9/9/9/9/9/4c4/9/5K3 w",
            "f0f1 f1f2 f2e2",
            piece="k",
            prey="e2",
            trap=("f0g0", "outside-palace"),
        ),
        Lesson(
            "facing",
            marked("Facing generals"),
            marked(
                "The two generals may never stand on one file with nothing between them. So a "
                "lone piece between them cannot leave that file, and your general can guard a "
                "whole open file from afar."
            ),
            marked("Try to move the horse. Then free it, by stepping aside with your general."),
            "4k4/9/9/9/9/4N4/9/9/9/4K4 w",
            "e0d0|e0f0",
            trap=("e4d6", "generals-facing"),
        ),
        Lesson(
            "checkmate",
            marked("Check and checkmate"),
            marked(
                "A general in check must move, be shielded, or have the attacker captured. "
                "Against a cannon you can also take its screen away, or add a second one. If "
                "nothing helps, it is checkmate."
            ),
            marked("Give checkmate in one move, with one cannon as the screen for the other."),
            "3aka3/9/9/9/4C4/9/9/1C7/9/3K5 w",
            "b2e2",
        ),
        Lesson(
            "stalemate",
            marked("Having no move loses"),
            marked(
                "A player who has no legal move loses, even when not in check. In chess that "
                "would be a draw."
            ),
            marked(
                "Your general guards the middle file. Win without giving check: take away Black's"
                " last move."
            ),
            "3k5/9/R8/9/9/9/9/9/9/4K4 w",
            "a7a8",
        ),
        Lesson(
            "perpetual-check",
            marked("Perpetual check loses"),
            marked(
                "You cannot save a game by checking for ever. When a position comes for the third"
                " time, both players are warned. At the fourth, a side that has checked with "
                "every move loses."
            ),
            marked("Follow the arrows, and see what the referee says."),
            "4k4/R8/9/9/9/9/9/9/9/3K5 w",
            "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9",
            is_guided=True,
        ),
        Lesson(
            "perpetual-chase",
            marked("Perpetual chase loses"),
            marked(
                "Nor may you chase one unprotected piece with every move, or a stronger piece "
                "even if it is protected: a chariot with a horse or cannon, or any of the three "
                "with an advisor or elephant. Offering an exchange is no chase. "
                "Generals and soldiers may chase, and a "
                "soldier that has not crossed the river may be chased. If neither side is at "
                "fault, or both equally, the repetition is a draw. Checking is a graver fault "
                "than chasing."
            ),
            marked("Follow the arrows, and see what the referee says."),
            "4k4/9/1c7/9/9/9/9/R8/9/3K5 w",
            "a2b2 b7a7 b2a2 a7b7 a2b2 b7a7 b2a2 a7b7 a2b2 b7a7 b2a2 a7b7",
            is_guided=True,
        ),
        Lesson(
            "material",
            marked("No attackers left"),
            marked(
                "The game is drawn when neither side has a piece that can cross the river: a "
                "chariot, horse, cannon or soldier."
            ),
            marked("Capture the last soldier."),
            "3k2b2/4a4/9/9/9/9/9/9/4p4/2B1K4 w",
            "e0e1",
        ),
        Lesson(
            "notation",
            marked("Reading moves"),
            marked(
                "Each player numbers the files 1 to 9 from their own right. A move names the "
                "piece (K general, A advisor, E elephant, H horse, R chariot, C cannon, P "
                "soldier), its file, and + for forwards, - for backwards or = for sideways. Last "
                "comes the new file, or the number of steps if the piece stays on its file."
            ),
            marked("Play the most popular opening: C2=5, and then H2+3."),
            RULES.start_fen,
            "h2e2 h9g7 h0g2",
        ),
    ),
    closing=marked(
        "A game is also drawn by agreement, or after fifty moves by each side with no "
        "capture. Soldier moves do not restart that count, and at most ten checks by a "
        "side are counted. You lose if you resign. You also lose if your time runs out, "
        "unless the other side has no piece that can cross the river."
    ),
)
