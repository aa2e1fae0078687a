"""Turns a raw game into a record: finds its game and notation, and checks every move."""

import re
from collections.abc import Iterator
from typing import Any

from game.catalog import GAMES, VARIANTS, rules_for_fen
from game.records.phrases import result_in
from game.records.record import (
    NULL_MOVE,
    NumberedPly,
    Ply,
    Problem,
    RawGame,
    Reading,
    Record,
    position_after,
    quoted,
)
from game.records.tokens import NULL_MOVES
from game.records.trimming import trim
from game.rules import Dialect, IllegalMove, Position, Refusal, Rules, Side

# Tags that the writer derives from the record itself.
_DERIVED = {"fen", "setup", "result", "variant", "game", "format"}
_MOST_DOUBTS = 10


class _Attempt:
    """One way to read a raw game. The dialect is chosen once for a game, never move by move."""

    def __init__(
        self, rules: Rules[Any], dialect: Dialect[Any], start: Position, raw: RawGame
    ) -> None:
        self.rules, self.dialect, self.start = rules, dialect, start
        self.fits = re.compile(dialect.pattern).fullmatch
        self.problems: list[Problem] = []
        self.plies = self._line(start, raw.plies)

    def could_go_on(self, text: str) -> bool:
        position = self.start
        for ply in self.plies:
            position = position_after(position, ply.move)
        try:
            self._move(position, text)
        except IllegalMove:
            return False
        return True

    def _line(self, position: Position, written: list[Ply]) -> list[Ply]:
        line = []
        for ply in written:
            try:
                move = self._move(position, ply.move)
            except IllegalMove as refusal:
                self.problems.append(
                    Problem(refusal, _label(position.move_number, position.turn, ply.move))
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


def judge(number: int, raw: RawGame) -> Reading:
    trim(raw)
    problems = [Problem(problem) for problem in raw.problems]
    if problems and not (raw.tags or raw.plies):
        return Reading(number, None, problems)
    tags = {name.lower(): value.strip() for name, value in raw.tags.items()}
    try:
        best = _best_attempt(raw, tags)
    except Refusal as refusal:
        return Reading(number, None, [*problems, Problem(refusal)])
    misnumbered = list(_misnumbered(best, raw.plies, has_fen=bool(tags.get("fen"))))
    legal = (moves for moves in raw.left_out[:_MOST_DOUBTS] if best.could_go_on(moves[0]))
    if not best.problems and (moves := next(legal, None)):
        problems.append(Problem(Refusal("moves-not-taken", moves=quoted(moves))))
    results = (result_in(tags.get("result", "")), raw.result)
    record = Record(
        game=best.rules.name,
        start_fen=best.start.fen,
        plies=best.plies,
        result=next((each for each in results if each and each != "*"), "*"),
        tags={name: value for name, value in raw.tags.items() if name.lower() not in _DERIVED},
        comment=raw.comment,
    )
    return Reading(number, record, problems + misnumbered + best.problems)


def _label(number: int, side: Side, text: str) -> str:
    return f"{number}{'.' if side is Side.FIRST else '...'} {text[:40]}"


def _misnumbered(attempt: _Attempt, written: list[Ply], *, has_fen: bool) -> Iterator[Problem]:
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
                yield Problem(Refusal("move-number", number=number), label)
            offset = number - due


def _best_attempt(raw: RawGame, tags: dict[str, str]) -> _Attempt:
    """The first reading with no problem, or else the one that gets furthest."""
    texts = [ply.move for ply in raw.plies if ply.move not in NULL_MOVES]
    attempts: list[_Attempt] = []
    for rules, dialect, start in _candidates(tags, texts):
        attempt = _Attempt(rules, dialect, start, raw)
        if not attempt.problems:
            _refuse_if_ambiguous(attempt, raw, tags, texts)
            return attempt
        attempts.append(attempt)
    likeliest = _games(tags, texts)[0]
    return max(attempts, key=lambda attempt: (len(attempt.plies), attempt.rules is likeliest))


def _refuse_if_ambiguous(
    attempt: _Attempt, raw: RawGame, tags: dict[str, str], texts: list[str]
) -> None:
    dialects = _possible_dialects(attempt.rules, texts)
    if tags.get("format", "").lower() in dialects:
        return
    chosen = next(name for name, each in dialects.items() if each is attempt.dialect)
    for name in filter(dialects.__contains__, attempt.dialect.looks_like):
        if all(map(re.compile(dialects[name].pattern).fullmatch, texts)):
            other = _Attempt(attempt.rules, dialects[name], attempt.start, raw)
            if not other.problems and other.plies != attempt.plies:
                one, another = (
                    each.upper() if len(each) < 5 else each.title() for each in (chosen, name)
                )
                raise Refusal("ambiguous-notation", one=one, another=another)


def _possible_dialects(rules: Rules[Any], texts: list[str]) -> dict[str, Dialect[Any]]:
    written = " ".join(texts)
    return {
        name: each
        for name, each in rules.records.dialects.items()
        if re.search(each.needs, written)
    }


def _candidates(
    tags: dict[str, str], texts: list[str]
) -> Iterator[tuple[Rules[Any], Dialect[Any], Position]]:
    """Each game and dialect that the raw game could be in, those that fit more moves first."""
    options = []
    for rules in _games(tags, texts):
        start = rules.records.set_up(tags.get("fen") or rules.start_fen)
        for name, dialect in _possible_dialects(rules, texts).items():
            fits = sum(bool(re.fullmatch(dialect.pattern, text)) for text in texts[:6])
            options.append((fits, name == tags.get("format", "").lower(), rules, dialect, start))
    options.sort(key=lambda option: option[:2], reverse=True)
    return (option[2:] for option in options if option[0] or option is options[0])


def _games(tags: dict[str, str], texts: list[str]) -> list[Rules[Any]]:
    games, fen = list(GAMES.values()), tags.get("fen", "")
    shown = [rules for rules in games if rules.records.is_shown_by(fen, texts)]
    for name in (tags.get("variant", ""), tags.get("game", "")):
        if named := [rules for rules in games if name.lower() in rules.records.names]:
            # Some programs call every game of a family by the family's name.
            return [each for each in shown if VARIANTS[each.name].family == named[0].name] or named
    if (variant := tags.get("variant", "")).lower() not in ("", "?", "from position"):
        raise Refusal("unknown-variant", variant=variant[:40])
    if fen:
        return [rules_for_fen(fen, texts)]
    # Any other game would have shown itself. It goes last, since a misprint can look like it.
    games = [rules for rules in games if VARIANTS[rules.name].family == rules.name] + shown
    return sorted(games, key=lambda rules: rules.records.first_player.lower() not in tags)
