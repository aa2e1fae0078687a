"""What is reviewed: a game that was played here, or the main line of a record."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import request

from game.catalog import GAMES, VARIANTS
from game.grading.main_line import lines_in
from game.grading.survey import lines_of
from game.line import Line
from game.records.record import Record
from game.rules import Refusal, Rules, Side
from kyquan.accounts.sessions import caller
from kyquan.accounts.users import User
from kyquan.archive import marks, played
from kyquan.archive import store as records
from kyquan.play import fair_play, slow_study
from kyquan.play import store as games
from kyquan.play.store import StoredGame


@dataclass
class OfGame:
    game: StoredGame
    record_id = None

    @property
    def key(self) -> str:
        return self.game.id

    @property
    def rules(self) -> Rules[Any]:
        return self.game.rules

    @cached_property
    def lines(self) -> list[Line]:
        return lines_of(self.rules, self.game.match.line)


@dataclass
class OfRecord:
    record_id: int
    record: Record

    @property
    def key(self) -> str:
        """It changes with the main line, and not with notes or variations."""
        record = self.record
        line = " ".join([record.game, record.start_fen, *(ply.move for ply in record.plies)])
        return f"r{self.record_id}-{hashlib.sha256(line.encode()).hexdigest()[:16]}"

    @property
    def rules(self) -> Rules[Any]:
        return GAMES[self.record.game]

    @cached_property
    def lines(self) -> list[Line]:
        return lines_in(self.record)

    def sides_of(self, user: User | None) -> list[Side]:
        """Those that bear the person's name."""
        mark = marks.mark_of(self.record, user.name if user else "")
        return [side for side in Side if mark & marks.OWN_SIDE[side]]


Subject = OfGame | OfRecord


def stored(key: str, record_id: int | None) -> Subject | None:
    """For the work on a review. None if its record has been deleted, or has other moves now."""
    if record_id is None:
        return OfGame(games.load(key))
    record = records.unchecked(record_id)
    return found if record and (found := OfRecord(record_id, record)).key == key else None


def asked_for(game_id: str, record_id: int) -> Subject:
    """One of the two, if the caller may have its review."""
    return game(game_id) if game_id else record(record_id)


def game(game_id: str) -> OfGame:
    found = games.load(game_id)
    if found.match.outcome is None:
        raise Refusal("game-not-over")
    _require(found.rules, has_moves=bool(found.match.line.moves))
    return OfGame(found)


def record(record_id: int) -> OfRecord:
    subject = OfRecord(record_id, records.load(user := caller(), record_id))
    if request.args.get("of", subject.key) != subject.key:  # which a page says that it shows
        raise Refusal("record-changed")
    _require(subject.rules, has_moves=len(subject.lines) > 1)
    if source := played.game_named_in(subject.record):
        fair_play.refuse_game(source.id)
    slow_study.refuse_near_any(user, subject.lines, subject.rules.name)
    return subject


def _require(rules: Rules[Any], *, has_moves: bool) -> None:
    if not VARIANTS[rules.name].has_engine:
        raise Refusal("no-engine")
    if not has_moves:
        raise Refusal("nothing-to-review")
    fair_play.refuse_player(caller())
