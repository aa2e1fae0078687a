"""Chess, by the FIDE laws. Threefold repetition and fifty moves need no claim."""

from game.chess import endings, handicaps, legality, notation, position, records, validation
from game.rules import Rules

RULES = Rules(
    name="chess",
    start_fen=position.START_FEN,
    parse_fen=position.parse_fen,
    validate=validation.validate,
    check_move=legality.check_move,
    judge=endings.judge,
    can_win=endings.can_win,
    values={"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0},
    notations=tuple(notation.LETTERS),
    write_move=notation.write_move,
    read_move=notation.read_move,
    records=records.STYLE,
    handicaps=handicaps.HANDICAPS,
)
