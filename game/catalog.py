"""The games on offer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game import chess, chess960, jieqi, xiangqi
from game.jieqi.secrecy import as_seen
from game.rules import Refusal, Rules
from game.variant import Variant

_complete = partial(Variant, has_engine=True, has_book=True, has_puzzles=True, has_lessons=True)
VARIANTS = {
    "chess": _complete(chess.RULES, "chess"),
    "xiangqi": _complete(xiangqi.RULES, "xiangqi"),
    "jieqi": Variant(jieqi.RULES, "xiangqi", has_engine=True, has_lessons=True, as_seen=as_seen),
    "chess960": Variant(
        chess960.RULES, "chess", has_engine=True, has_lessons=True, engine_of="chess"
    ),
}
GAMES: dict[str, Rules[Any]] = {name: variant.rules for name, variant in VARIANTS.items()}


def variant_called(name: str) -> Variant:
    if name not in VARIANTS:
        raise Refusal("unknown-game")
    return VARIANTS[name]


def games_like(name: str) -> list[str]:
    """A game, and those whose engine could advise on its positions."""
    return [each.name for each in VARIANTS.values() if each.kernel == VARIANTS[name].kernel]


def rules_for_fen(fen: str, moves: Sequence[str] = ()) -> Rules[Any]:
    """The game that a FEN and its moves show, or else the one with most nearly as many rows."""
    for rules in GAMES.values():
        if rules.records.is_shown_by(fen, moves):
            return rules
    return min(GAMES.values(), key=lambda rules: abs(rules.start_fen.count("/") - fen.count("/")))
