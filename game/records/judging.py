"""Turns a draft into a record: finds its game and notation, and checks every move."""

import re
from collections.abc import Iterator
from typing import Any

from game.catalog import GAMES, rules_for_fen
from game.records.drafts import result_in
from game.records.record import (
    NULL_MOVE,
    Draft,
    Fault,
    NumberedPly,
    Ply,
    Reading,
    Record,
    position_after,
)
from game.records.tokens import NULL_MOVES
from game.rules import Dialect, IllegalMove, Position, Refusal, Rules, Side

# Tags that the writer derives from the record itself.
_DERIVED = {"fen", "setup", "result", "variant", "game", "format"}


class _Attempt:
    """One way to read a draft. The dialect is chosen once for a game, never move by move."""

    def __init__(
        self, rules: Rules[Any], dialect: Dialect[Any], start: Position, draft: Draft
    ) -> None:
        self.rules, self.dialect, self.start = rules, dialect, start
        self.fits = re.compile(dialect.pattern).fullmatch
        self.faults: list[Fault] = []
        self.plies = self._line(start, draft.plies)

    def _line(self, position: Position, written: list[Ply]) -> list[Ply]:
        line = []
        for ply in written:
            try:
                move = self._move(position, ply.move)
            except IllegalMove as refusal:
                self.faults.append(
                    Fault(refusal, _label(position.move_number, position.turn, ply.move))
                )
                break
            variations = [kept for each in ply.variations if (kept := self._line(position, each))]
            line.append(Ply(move, ply.comment, ply.comment_before, ply.glyphs, variations))
            position = position_after(position, move)
        return line

    def _move(self, position: Position, text: str) -> str:
        if text in NULL_MOVES:
            if position.checked_square:
                raise IllegalMove("null-move-in-check")
            return NULL_MOVE
        if not self.fits(text):
            raise IllegalMove("malformed-move")
        move = self.dialect.read(position, text)
        self.rules.check_move(position, move)
        return move


def judge(number: int, draft: Draft) -> Reading:
    faults = [Fault(problem) for problem in draft.problems]
    if any(problem.code == "record-too-large" for problem in draft.problems):
        return Reading(number, None, faults)
    tags = {name.lower(): value.strip() for name, value in draft.tags.items()}
    try:
        best = _best_attempt(draft, tags)
    except Refusal as refusal:
        return Reading(number, None, [*faults, Fault(refusal)])
    misnumbered = list(_misnumbered(best, draft.plies, has_fen=bool(tags.get("fen"))))
    results = (result_in(tags.get("result", "")), draft.result)
    record = Record(
        game=best.rules.name,
        start_fen=best.start.fen,
        plies=best.plies,
        result=next((each for each in results if each and each != "*"), "*"),
        tags={name: value for name, value in draft.tags.items() if name.lower() not in _DERIVED},
        comment=draft.comment,
    )
    return Reading(number, record, faults + misnumbered + best.faults)


def _label(number: int, side: Side, text: str) -> str:
    return f"{number}{'.' if side is Side.FIRST else '...'} {text[:40]}"


def _misnumbered(attempt: _Attempt, written: list[Ply], *, has_fen: bool) -> Iterator[Fault]:
    """Numbers that jump in the main line. They show a move that is missing, or one too many."""
    start = attempt.start
    numbers = [ply.number if isinstance(ply, NumberedPly) else None for ply in written]
    counts_plies = numbers[:2] == [1, 2] and start.turn is Side.FIRST
    offset = None if has_fen else 0  # from a FEN, a file may count from wherever it likes
    for index, number in enumerate(numbers[: len(attempt.plies) + 1]):
        moves, is_second = divmod(index + (start.turn is Side.SECOND), 2)
        due = index + 1 if counts_plies else start.move_number + moves
        if number is not None:
            if offset is not None and number != due + offset:
                label = _label(due + offset, list(Side)[is_second], written[index].move)
                yield Fault(Refusal("move-number", number=number), label)
            offset = number - due


def _best_attempt(draft: Draft, tags: dict[str, str]) -> _Attempt:
    """The first reading with no fault, or else the one that gets furthest."""
    texts = [ply.move for ply in draft.plies if ply.move not in NULL_MOVES]
    attempts: list[_Attempt] = []
    for rules, dialect, start in _candidates(tags, texts):
        attempt = _Attempt(rules, dialect, start, draft)
        if not attempt.faults:
            _refuse_if_ambiguous(attempt, draft, tags)
            return attempt
        attempts.append(attempt)
    likeliest = _games(tags)[0]
    return max(attempts, key=lambda attempt: (len(attempt.plies), attempt.rules is likeliest))


def _refuse_if_ambiguous(attempt: _Attempt, draft: Draft, tags: dict[str, str]) -> None:
    dialects = attempt.rules.records.dialects
    rival = dialects.get(attempt.dialect.looks_like)
    if rival and tags.get("format", "").lower() not in dialects:
        other = _Attempt(attempt.rules, rival, attempt.start, draft)
        if not other.faults and other.plies != attempt.plies:
            raise Refusal("ambiguous-notation")


def _candidates(
    tags: dict[str, str], texts: list[str]
) -> Iterator[tuple[Rules[Any], Dialect[Any], Position]]:
    """Each game and dialect that the draft could be in, those that fit more moves first."""
    options = []
    for rules in _games(tags):
        start = rules.records.set_up(tags.get("fen") or rules.start_fen)
        for name, dialect in rules.records.dialects.items():
            fits = sum(bool(re.fullmatch(dialect.pattern, text)) for text in texts[:6])
            options.append((fits, name == tags.get("format", "").lower(), rules, dialect, start))
    options.sort(key=lambda option: option[:2], reverse=True)
    return (option[2:] for option in options if option[0] or option is options[0])


def _games(tags: dict[str, str]) -> list[Rules[Any]]:
    games = list(GAMES.values())
    for name in (tags.get("variant", ""), tags.get("game", "")):
        if named := [rules for rules in games if name.lower() in rules.records.names]:
            return named
    if (variant := tags.get("variant", "")).lower() not in ("", "?", "from position"):
        raise Refusal("unknown-variant", variant=variant[:40])
    if fen := tags.get("fen"):
        return [rules_for_fen(fen)]
    return sorted(games, key=lambda rules: rules.records.first_player.lower() not in tags)
