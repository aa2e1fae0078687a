"""Xiangqi, by the World Xiangqi Federation's rules, which Vietnam's federation follows."""

from game.rules import Rules
from game.xiangqi import endings, free_moves, handicaps, notation, position, records

RULES = Rules(
    name="xiangqi",
    start_fen=position.START_FEN,
    parse_fen=free_moves.parse_fen,
    validate=free_moves.validate,
    check_move=free_moves.check_move,
    judge=endings.judge,
    can_win=endings.can_win,
    values={"p": 1, "a": 2, "b": 2, "n": 4, "c": 4.5, "r": 9, "k": 0},
    notations=notation.SHOWN,
    write_move=free_moves.write_move,
    read_move=notation.read_move,
    records=records.STYLE,
    handicaps=handicaps.HANDICAPS,
    mirror=lambda move: move.translate(str.maketrans("abcdefghi", "ihgfedcba")),
    foul_codes=frozenset({"general-in-check", "generals-facing"}),
)
