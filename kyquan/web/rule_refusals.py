"""What is wrong with a move, a position or a file. Many features meet these."""

from kyquan.web.i18n import marked

MESSAGES = {
    # Moves in any game
    "malformed-move": marked("That cannot be read as a move."),
    "no-such-move": marked("No piece can make that move."),
    "ambiguous-move": marked("More than one piece can make that move. Say which."),
    "unknown-notation": marked("This game has no such notation."),
    "no-piece": marked("There is no piece there."),
    "not-your-piece": marked("That is not your piece."),
    "own-piece-there": marked("Your own piece stands there."),
    "wrong-pattern": marked("That piece does not move that way."),
    "path-blocked": marked("Another piece is in the way."),
    # Chess moves
    "king-in-check": marked("Your king would be in check."),
    "pawn-blocked": marked("The pawn is blocked. It captures only diagonally."),
    "castling-right-lost": marked("You cannot castle once the king or that rook has moved."),
    "castling-through-check": marked("You cannot castle out of, through or into check."),
    "promotion-needed": marked("Say which piece the pawn becomes."),
    "cannot-promote": marked("Only a pawn that reaches the last rank is promoted."),
    # Xiangqi moves
    "general-in-check": marked("Your general would be in check."),
    "generals-facing": marked("The generals would face each other."),
    "horse-blocked": marked("The horse's leg is blocked."),
    "elephant-blocked": marked("The elephant's eye is blocked."),
    "elephant-across-river": marked("An elephant cannot cross the river."),
    "outside-palace": marked("The general and the advisors stay in the palace."),
    "soldier-before-river": marked("A soldier moves sideways only after crossing the river."),
    "cannon-needs-screen": marked("A cannon captures by jumping exactly one piece."),
    "free-move-across-river": marked("A free move may not capture or cross the river."),
    "free-move-checks": marked("Only the last free move may give check."),
    "giver-must-pass": marked("The other side still has a free move."),
    # Cờ úp
    "turned-piece-missing": marked("Say what the covered piece was, by adding = and its letter."),
    "not-covered": marked("That piece is not covered."),
    "none-left-covered": marked("No such piece is left among the covered ones."),
    "fen-unseen": marked("The third part of this FEN is “-”, or counts unseen pieces, as in R2p5."),
    "covered-off-its-point": marked("The covered piece on %(square)s is not on a starting point."),
    "too-many-covered": marked("One side has more covered pieces than unseen ones."),
    # Positions
    "fen-fields": marked("A FEN has one to six parts, with spaces between them."),
    "fen-ranks": marked("A FEN for this game has %(expected)s rows, and this has %(found)s."),
    "fen-rank-length": marked("Row %(row)s of the FEN does not add up to %(expected)s."),
    "fen-letter": marked("“%(letter)s” in the FEN is not a piece of this game."),
    "fen-turn": marked("The side to move in a FEN is w or b."),
    "fen-castling": marked("The castling part of a FEN is “-” or some of KQkq."),
    "fen-castling-files": marked(
        "The castling part of a FEN is “-”, some of KQkq, or the rooks' files."
    ),
    "impossible-free-moves": marked(
        "Free moves need every piece on its own side of the river, and no check."
    ),
    "fen-en-passant": marked("The en passant part of a FEN is “-” or a square on rank 3 or 6."),
    "fen-counters": marked("The last two parts of a FEN are numbers from 0 to 9999."),
    "one-king-each": marked("Each side needs exactly one king."),
    "one-general-each": marked("Each side needs exactly one general."),
    "too-many-pieces": marked("One side has more pieces than a game could give it."),
    "pawn-on-back-rank": marked("A pawn cannot stand on the first or last rank."),
    "unreachable-point": marked("The piece on %(square)s could never get there."),
    "generals-face-each-other": marked("The generals face each other."),
    "waiting-side-in-check": marked("The side that is not to move is in check."),
    "impossible-check": marked("No move could give check with that many pieces."),
    "impossible-castling": marked("A castling right needs its king and rook on their squares."),
    "impossible-en-passant": marked("No pawn has just passed the en passant square."),
    "no-engine": marked("The computer does not play this game."),
    "unknown-game": marked("There is no such kind of game."),
    "position-already-over": marked("The game is already over in that position."),
    # Files
    "no-game-found": marked("No game was found in it."),
    "damaged-file": marked("The file is damaged or cut short."),
    "line-too-long": marked("A line is longer than a million characters."),
    "no-more-games": marked("No game begins in %(most)s MB of text, so the rest was not read."),
    "record-too-large": marked("It is too large: a game may have 10,000 moves, nested 100 deep."),
    "unclosed-comment": marked("A comment opens with { and is never closed."),
    "unclosed-variation": marked("A variation opens with ( and is never closed."),
    "variation-before-move": marked("The variation %(text)s comes before any move."),
    "move-number": marked("It is numbered %(number)s, so a move may be missing or extra."),
    "null-move-in-check": marked("A side that is in check cannot pass."),
    "unknown-variant": marked("“%(variant)s” is not a game that Kỳ Quán plays."),
    "ambiguous-notation": marked(
        'The moves fit two notations. Put [Format "%(one)s"] or [Format "%(another)s"] above them.'
    ),
    "unknown-start": marked("The starts are numbered from 0 to %(most)s."),
    "no-numbered-starts": marked("This game has no numbered starts."),
    "moves-left-out": marked(
        "It is too large, so %(kept)s moves were kept and %(left_out)s left out, the deepest"
        " variations first."
    ),
    "moves-taken": marked(
        "The text does not say whether %(moves)s was played. It was taken as part of the game."
    ),
    "moves-not-taken": marked(
        "The text does not say whether %(moves)s was played. It was kept as a comment."
    ),
    "text-cut": marked("Its text was read only as far as a million characters."),
    "file-too-large": marked("A file of this kind may have up to %(most)s MB."),
    "unknown-version": marked("It is in version %(version)s of its format, which cannot be read."),
    "compressed-file": marked("The file is compressed. Unpack it first."),
    "office-document": marked("It is a document. Open it, copy its text, and paste that."),
    "zip-too-large": marked("A zip may hold up to %(files)s files, and %(most)s MB unpacked."),
    "zip-locked": marked("It has a password, or is packed in an unusual way. Unpack it first."),
}
