"""The course in chess. Its positions are in chess.txt."""

from kyquan.course.step import Chapter, Step
from kyquan.web.i18n import marked

_MATES = (
    Step(
        "queen-mate",
        marked("The queen's kiss"),
        marked(
            "A queen that stands right beside the king covers almost all its squares. She needs a"
            " friend to protect her, or the king simply takes her."
        ),
    ),
    Step(
        "rook-mate",
        marked("Mate on the edge"),
        marked(
            "Kings can never touch. When yours stands opposite a king on the edge, it blocks the "
            "three squares in front. A rook's check along the edge is then mate."
        ),
    ),
    Step(
        "back-rank",
        marked("Back-rank mate"),
        marked(
            "The pawns that shelter a king also shut it in. A rook or queen that reaches the last"
            " rank gives mate, unless something can take it or step between."
        ),
    ),
    Step(
        "ladder",
        marked("The rook ladder"),
        marked(
            "One rook guards a rank while the other checks on the next. They take turns, like "
            "climbing a ladder. If the king comes near a rook, move it far along its rank."
        ),
    ),
    Step(
        "no-stalemate",
        marked("Beware of stalemate"),
        marked(
            "If the other side has no legal move and is not in check, the game is a draw. Before "
            "each quiet move, make sure that their king still has a square."
        ),
    ),
    Step(
        "weak-square",
        marked("Mates in the opening"),
        marked(
            "At the start, only the king guards the pawn on f7. Two attackers there can give "
            "mate. If that pawn moves early, the diagonal to the king lies open."
        ),
    ),
    Step(
        "smothered",
        marked("The smothered king"),
        marked(
            "A knight's check cannot be blocked. If the king's own pieces fill every square "
            "around it, one such check is mate. It is worth a queen to fill the last square."
        ),
    ),
    Step(
        "arabian",
        marked("The Arabian mate"),
        marked(
            "A rook and a knight trap a king in the corner. The rook checks from right beside it."
            " The knight protects the rook, and guards the one way out."
        ),
    ),
    Step(
        "anastasia",
        marked("Anastasia's mate"),
        marked(
            "A knight on e7 takes g8 and g6 from the king. A rook then mates on the edge file. If"
            " a pawn closes that file, a sacrifice can open it."
        ),
    ),
    Step(
        "boden",
        marked("Boden's mate"),
        marked(
            "Two bishops cut across each other like scissors. One guards the king's way out, and "
            "the other checks. It often catches a king that has castled long."
        ),
    ),
)

_TACTICS = (
    Step(
        "loose-piece",
        marked("A piece for free"),
        marked(
            "Before each move, look at everything that you can capture. Then ask whether they "
            "could capture back. A piece that nothing protects is yours for free."
        ),
    ),
    Step(
        "counting",
        marked("Count the attackers"),
        marked(
            "A protected piece can still be won. Count its attackers and its defenders. If you "
            "have more, work out what each side would take, one capture at a time."
        ),
    ),
    Step(
        "knight-fork",
        marked("The knight fork"),
        marked(
            "A fork attacks two pieces at once, and only one can run. The knight is best at it. "
            "If one of the two is the king, the other is sure to fall."
        ),
    ),
    Step(
        "pawn-fork",
        marked("The pawn fork"),
        marked(
            "A pawn attacks two squares. Look for two pieces on one rank with a square between "
            "them. Even if you then lose the pawn, it has won far more than it is worth."
        ),
    ),
    Step(
        "double-attack",
        marked("The queen's double attack"),
        marked(
            "The queen looks in eight directions. Find a piece that nothing protects. Then find a"
            " square from which she attacks it and gives check as well."
        ),
    ),
    Step(
        "pin",
        marked("The pin"),
        marked(
            "A piece that stands in front of its king may not leave that line. Attack along the "
            "line with a cheaper piece that is protected, and even a queen cannot escape."
        ),
    ),
    Step(
        "pinned-piece",
        marked("Attack the pinned piece"),
        marked(
            "A pinned piece cannot run, so there is no hurry to take it. Attack it once more, "
            "best of all with a pawn."
        ),
    ),
    Step(
        "skewer",
        marked("The skewer"),
        marked(
            "A skewer is a pin the other way round. The king stands in front, and must step out "
            "of check. Then you take the piece behind it."
        ),
    ),
    Step(
        "discovered-attack",
        marked("The discovered attack"),
        marked(
            "When one piece moves away, it can uncover an attack by another. If it also gives "
            "check, there is no time to answer both."
        ),
    ),
    Step(
        "discovered-check",
        marked("The discovered check"),
        marked(
            "Here the piece behind gives the check. The one in front may go wherever it likes, "
            "since the check must be answered first. Send it after the biggest prize."
        ),
    ),
    Step(
        "double-check",
        marked("The double check"),
        marked(
            "When two pieces check at once, no capture or block can stop both. The king must "
            "move, and if it cannot, that is mate."
        ),
    ),
    Step(
        "defender",
        marked("Remove the defender"),
        marked(
            "When only one piece guards what you want, capture that guard first. They take back, "
            "and what it guarded is left alone."
        ),
    ),
    Step(
        "deflection",
        marked("Deflection"),
        marked(
            "A defender cannot be in two places. Give it something that it has to capture, and it"
            " must leave its post."
        ),
    ),
    Step(
        "decoy",
        marked("The decoy"),
        marked(
            "Sometimes a fork would work if only a piece stood on another square. A sacrifice can"
            " drag it there. You then win back more than you gave."
        ),
    ),
    Step(
        "trapped",
        marked("The trapped piece"),
        marked(
            "A piece near the edge has few squares. Check where it could go. If none of them is "
            "safe, attack it with a pawn."
        ),
    ),
    Step(
        "perpetual",
        marked("Saved by checks"),
        marked(
            "When you are losing, look for checks that never run out. Once the same position has "
            "come three times, the game is a draw."
        ),
    ),
)

_ENDGAMES = (
    Step(
        "queen-ending",
        marked("Queen against king"),
        marked(
            "Keep your queen a knight's move from the king, and its box shrinks. Once it is on "
            "the edge, leave it two squares, and bring your own king up for the mate."
        ),
    ),
    Step(
        "rook-ending",
        marked("Rook against king"),
        marked(
            "The rook builds a fence, and your king walks up. Check when the kings stand opposite"
            " each other, to win a rank. If the moment is wrong, make a waiting move."
        ),
    ),
    Step(
        "two-bishops",
        marked("Two bishops against king"),
        marked(
            "Side by side, two bishops make a wall. With your king's help, push the other king "
            "along the edge into a corner. There, two checks in a row finish it."
        ),
    ),
    Step(
        "square",
        marked("The pawn's square"),
        marked(
            "Picture a square with one side running from the pawn to its last rank. A king that "
            "can step into it catches the pawn. One that cannot is too late."
        ),
    ),
    Step(
        "opposition",
        marked("King and pawn: the opposition"),
        marked(
            "Lead with your king, and let the pawn follow. Stand opposite the other king with one"
            " square between, so that it has to give way. Then step past it."
        ),
    ),
    Step(
        "pawn-defence",
        marked("King against king and pawn"),
        marked(
            "Stay in front of the pawn. When you must retreat, go straight back. When their king "
            "steps forward, stand opposite it."
        ),
    ),
    Step(
        "rook-pawn",
        marked("The pawn on the edge"),
        marked(
            "Against a pawn on the edge file, run for its corner. Nothing can drive you out, not "
            "even a bishop, if it moves on the other colour than the corner's."
        ),
    ),
    Step(
        "breakthrough",
        marked("The breakthrough"),
        marked(
            "Pawns that are far advanced can force a way through. Give up one or two to pull the "
            "defenders aside, and the last one runs."
        ),
    ),
    Step(
        "queen-pawn",
        marked("Queen against pawn"),
        marked(
            "Come closer with checks and pins, until the king has to stand in front of its pawn. "
            "Each time that it does, bring your own king one step nearer."
        ),
    ),
    Step(
        "lucena",
        marked("Rook and pawn: the bridge"),
        marked(
            "Your king is in its pawn's way, and will be checked when it steps out. First put "
            "your rook on the fourth rank. Then walk the king towards it, and block the last "
            "check."
        ),
    ),
    Step(
        "philidor",
        marked("Rook against rook and pawn"),
        marked(
            "Keep your king in front of the pawn, and your rook on your third rank. Once the pawn"
            " steps onto that rank, take the rook far away and check from behind."
        ),
    ),
)

CHAPTERS = (
    Chapter(marked("First mates"), _MATES),
    Chapter(marked("Basic tactics"), _TACTICS),
    Chapter(marked("Endgames"), _ENDGAMES),
)
