"""Xiangqi, by the World Xiangqi Federation's rules, which Vietnam's federation follows."""

from game.rules import Rules
from game.xiangqi import endings, handicaps, legality, notation, position, validation

RULES = Rules(
    name="xiangqi",
    start_fen=position.START_FEN,
    parse_fen=position.parse_fen,
    validate=validation.validate,
    check_move=legality.check_move,
    judge=endings.judge,
    can_win=endings.can_win,
    notations=tuple(notation.DIALECTS),
    write_move=notation.write_move,
    read_move=notation.read_move,
    handicaps=handicaps.HANDICAPS,
    fault_codes=frozenset({"general-in-check", "generals-facing"}),
)
