"""Cờ úp, or jieqi: Xiangqi with every piece but the generals face down.

Nothing is shuffled. What a covered piece is gets drawn, from those not yet seen, when it is turned
over or taken. The odds are the same, and the only secret is what each side has taken.
"""

from game import xiangqi
from game.jieqi import endings, legality, notation, position, records, secrecy, validation
from game.rules import Chance, Rules

RULES = Rules(
    name="jieqi",
    start_fen=position.START_FEN,
    parse_fen=position.parse_fen,
    validate=validation.validate,
    check_move=legality.check_move,
    judge=endings.judge,
    can_win=endings.can_win,
    values={**xiangqi.RULES.values, "x": 3.2},  # the mean of the fifteen
    notations=xiangqi.RULES.notations,
    write_move=notation.write_move,
    read_move=notation.read_move,
    records=records.STYLE,
    handicaps={},
    foul_codes=xiangqi.RULES.foul_codes,
    chance=Chance(
        check_choice=legality.check_choice,
        outcomes=legality.outcomes,
        choice_in=lambda move: move[:4],
        in_public=secrecy.in_public,
    ),
)
