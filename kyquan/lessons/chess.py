"""The rules of chess, in words that a child can follow."""

from game.chess import RULES
from kyquan.lessons.lesson import Course, Lesson
from kyquan.web.i18n import marked

COURSE = Course(
    summary=marked(
        "Six kinds of piece, and one aim: trap the other king. Learn each rule by trying it."
    ),
    lessons=(
        Lesson(
            "board",
            marked("The board and the aim"),
            marked(
                "White moves first, and then the players take turns, one move each. You capture a"
                " piece by moving onto its square, and it leaves the board. You win by trapping "
                "the other king. Set the board with a light square at your right hand, and each "
                "queen on her own colour."
            ),
            marked("Tap a white pawn or knight to see where it can go. Then make any move."),
            RULES.start_fen,
            "e2e4|*",
        ),
        Lesson(
            "rook",
            marked("The rook"),
            marked(
                "The rook moves in straight lines: forwards, backwards or sideways, as far as it "
                "likes. It cannot jump over a piece. It is worth about five pawns."
            ),
            marked("Capture the circled pawns with the rook."),
            "7k/8/2p3p1/8/8/8/8/K1R5 w",
            "c1c6 c6g6",
            piece="r",
            prey="c6 g6",
            trap=("c1c8", "path-blocked"),
        ),
        Lesson(
            "bishop",
            marked("The bishop"),
            marked(
                "The bishop moves diagonally, as far as it likes, without jumping. So it stays on"
                " squares of one colour for the whole game. It is worth about three pawns."
            ),
            marked("Capture the circled pawns with the bishop."),
            "7k/8/1p6/8/8/4p3/8/K1B5 w",
            "c1e3 e3b6",
            piece="b",
            prey="e3 b6",
        ),
        Lesson(
            "queen",
            marked("The queen"),
            marked(
                "The queen moves like a rook or like a bishop: straight or diagonally, as far as "
                "she likes. She is the strongest piece, worth about nine pawns."
            ),
            marked("Capture the circled pawns with the queen."),
            "7k/1p6/8/8/4p3/1p6/8/K3Q3 w",
            "e1e4 e4b7 b7b3",
            piece="q",
            prey="e4 b7 b3",
        ),
        Lesson(
            "knight",
            marked("The knight"),
            marked(
                "The knight moves in an L: two squares straight, then one to the side. It is the "
                "only piece that jumps over others. It is worth about three pawns."
            ),
            marked("Jump out with the knight, and capture the circled pawns."),
            "7k/8/5p2/3p4/8/8/PPP5/KN6 w",
            "b1c3 c3d5 d5f6",
            piece="n",
            prey="d5 f6",
        ),
        Lesson(
            "king",
            marked("The king"),
            marked(
                "The king moves one square in any direction. He may never step onto a square "
                "where he could be captured."
            ),
            marked(
                "Try stepping straight up: the pawn guards that square. Find a safe way to "
                "capture it."
            ),
            "7k/8/8/8/3p4/8/4K3/8 w",
            "e2d3 d3d4",
            piece="k",
            prey="d4",
            trap=("e2e3", "king-in-check"),
        ),
        Lesson(
            "pawn",
            marked("The pawn"),
            marked(
                "The pawn moves one square straight ahead, or two on its very first move. It "
                "captures differently: one square diagonally forwards. It never goes back."
            ),
            marked("Move the pawn two squares, then capture the circled pawns."),
            "7k/8/2p5/3pp3/8/8/4P3/K7 w",
            "e2e4 e4d5 d5c6",
            piece="p",
            prey="d5 c6",
        ),
        Lesson(
            "check",
            marked("Check"),
            marked(
                "A king that is attacked is in check, and you must save him at once. There are "
                "three ways: move the king, put a piece in between, or capture the attacker."
            ),
            marked("The rook gives check. Get out of it. All three ways work here."),
            "4r2k/7p/8/1B6/8/8/P7/4K3 w",
            "b5e8|*",
            trap=("a2a3", "king-in-check"),
        ),
        Lesson(
            "checkmate",
            marked("Checkmate wins"),
            marked(
                "If a king is in check and nothing can save him, it is checkmate. The game is "
                "over, and the side that gave it wins. The king is never actually captured."
            ),
            marked("The black king is shut in by his own pawns. Give checkmate in one move."),
            "6k1/5ppp/8/8/8/8/8/R5K1 w",
            "a1a8",
        ),
        Lesson(
            "castling",
            marked("Castling"),
            marked(
                "Castling moves two pieces at once: the king goes two squares towards a rook, and"
                " that rook hops over to stand beside him. Neither may have moved before, and the"
                " squares between them must be empty. The king may not be in check, cross an "
                "attacked square, or land on one."
            ),
            marked("Move the king two squares to castle. Try the left first, and then the right."),
            "3rk3/ppp2ppp/8/8/8/8/PPP2PPP/R3K2R w KQ",
            "e1g1",
            trap=("e1c1", "castling-through-check"),
        ),
        Lesson(
            "promotion",
            marked("Promotion"),
            marked(
                "A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight, "
                "whichever you choose. You may have two queens, or more."
            ),
            marked("Move the pawn to the last row, and choose its new piece."),
            "8/4P3/1p6/2k5/8/8/8/K7 w",
            "e7e8q|e7e8?",
        ),
        Lesson(
            "en-passant",
            marked("En passant"),
            marked(
                "When a pawn moves two squares and lands beside an enemy pawn, that pawn may "
                "capture it as if it had moved only one. This is allowed on the very next move "
                "only."
            ),
            marked(
                "The black pawn has just moved two squares. Capture it by moving diagonally "
                "behind it."
            ),
            "4k3/3p4/8/4P3/8/8/8/4K3 b",
            "d7d5 e5d6",
        ),
        Lesson(
            "stalemate",
            marked("Stalemate is a draw"),
            marked(
                "If the side to move is not in check but has no legal move, it is stalemate, and "
                "nobody wins. Watch out for it when you are far ahead."
            ),
            marked(
                "See it happen: move the queen so that the black king is not in check, but cannot"
                " move."
            ),
            "7k/8/8/6Q1/8/8/8/K7 w",
            "g5g6",
        ),
        Lesson(
            "repetition",
            marked("Repetition is a draw"),
            marked(
                "When the same position comes for the third time, the game is drawn. A player who"
                " is losing can sometimes escape by checking again and again."
            ),
            marked("Black is about to win. Follow the arrows to save the game."),
            "6k1/6p1/8/7Q/8/8/rr6/6K1 w",
            "h5e8 g8h7 e8h5 h7g8 h5e8 g8h7 e8h5 h7g8",
            is_guided=True,
        ),
        Lesson(
            "material",
            marked("Too few pieces"),
            marked(
                "The game is drawn when neither side has the pieces to give checkmate: two bare "
                "kings, for example, or a king against a king with one bishop or one knight."
            ),
            marked("Capture the last pawn."),
            "4k3/8/8/8/8/8/4p3/4K3 w",
            "e1e2",
        ),
    ),
    closing=marked(
        "A game is also drawn by agreement, or after fifty moves by each side with no "
        "capture and no pawn move. You lose if you resign. You also lose if your time "
        "runs out, unless the other side has too few pieces to give checkmate."
    ),
)
