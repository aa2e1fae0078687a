"""The largest things that a site allows: stored ones, and requests that send them."""

import base64
import json
import random
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from game.arena.arena import Arena, Player
from game.arena.entries import MOST_PLAYERS
from game.catalog import GAMES
from game.grading.survey import Opinion, lines_of
from game.line import Line
from game.match.clock import TimeControl
from game.match.match import Seat
from game.match.moving import MAX_PLIES as GAME_PLIES
from game.match.opening import open_match
from game.match.pair import Pair
from game.records.record import MAX_PLIES, Ply, Record
from game.records.writing import as_pgn
from game.rules import Outcome, Reason
from game.tournament.event import Board
from kyquan.accounts import moderation, users
from kyquan.archive import collections, shelving
from kyquan.archive import store as records
from kyquan.arenas import service as arenas
from kyquan.classes import membership, roster
from kyquan.course.syllabus import SYLLABUSES
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.homework import store as homework
from kyquan.homework.tables import assignment_marks
from kyquan.homework.tasks import MOST_TASKS, Task, checked_topics
from kyquan.play import store, timekeeper
from kyquan.reviews.tables import reviews
from kyquan.settings import Settings
from kyquan.tournaments import service as tournaments
from tools.simulated_events import new_event

LOGIN = {"name": "Owner", "password": "long enough"}
CHESS = GAMES["chess"]
_SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]
RECORD = Record(
    "chess", CHESS.start_fen, [Ply(move, "word " * 18) for move in _SHUFFLE * (MAX_PLIES // 4)]
)


_NAMES = [f"Nguyễn Văn {number}" for number in range(500)]
_PUPIL_IDS = list(range(2, 2 + roster.MOST_PUPILS))  # they come straight after the owner
_TASKS = [Task("step", ref) for ref in SYLLABUSES["chess"].exercises][:MOST_TASKS]
_PLACE = {"game": "chess", "fen": CHESS.start_fen, "moves": _SHUFFLE * 50, "move": "e2e4"}
# The parts of paths that `fill` does not choose.
_PARTS = {"user_id": 1, "pupil_id": _PUPIL_IDS[0], "ply": 1, "entrant": 1, "number": 1, "key": 1}
_WORDS = {"game": "chess", "path": "logo.svg", "puzzle_id": "daily", "name": "rook-mate"}
_WORDS |= {"link": "a", "challenge_id": "a", "reader": "host"}


class Stored(NamedTuple):
    """Ids, as routes name them."""

    game_id: str
    live: str
    unreviewed: str
    record_id: int
    event_id: str
    arena_id: str
    class_id: str
    assignment_id: str


def path_of(rule: str, stored: Stored) -> str:
    """Where a route takes one of several words, it gets the first."""
    known = _PARTS | _WORDS | stored._asdict()
    rule = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule)
    return re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(known[part[1]]), rule)


def longest_line(plies: int) -> Line:
    """Random moves that take a piece or move a pawn only when they must."""
    chance = random.Random(1)
    while True:
        line = Line.starting_at(CHESS.parse_fen(CHESS.start_fen))
        while len(line.moves) < plies:
            moves = CHESS.parse_fen(line.fen).legal_moves
            onward = (line.then(CHESS, move) for move in chance.sample(moves, len(moves)))
            going = [each for each in onward if not CHESS.judge(each.recent)]
            if not going:
                break
            is_due = len(line.recent) > 60
            line = min(going, key=lambda each: (len(each.recent) > 2) == is_due)
        else:
            return line


def _fill_class(owner: users.User, now: int) -> tuple[str, str]:
    """Every pupil has tried every task. Returns its id and an assignment's."""
    class_id = roster.create(owner, "5A", _NAMES[: roster.MOST_PUPILS], now)
    group, chance = membership.require_teacher(class_id, owner), random.Random(1)
    tasks = [(each, checked_topics("chess", each)) for each in _TASKS]
    for _ in range(homework.MOST_ASSIGNMENTS):
        key = homework.new_id()
        made = homework.Assignment(key, class_id, "chess", "", "2030-01-31", now, True, len(tasks))
        homework.add(group, made, tasks, ())
        marks = {"assignment_id": key, "marks": "".join(chance.choices("sshfcg", k=len(tasks)))}
        with database.write() as connection:
            rows = [marks | {"user_id": each} for each in _PUPIL_IDS]
            connection.execute(assignment_marks.insert(), rows)
    return class_id, key


def fill(data_dir: Path) -> Stored:
    """Stores the largest things of one person, who is a host."""
    with create_app(Settings(data_dir, has_rate_limits=False)).test_request_context():
        owner, now = users.register(LOGIN["name"], LOGIN["password"], None), timekeeper.now()
        moderation.set_host(owner, is_host=True)
        of_class = _fill_class(owner, now)
        match = open_match(CHESS, Pair(Seat(owner.id), Seat(owner.id)), now)
        match = msgspec.structs.replace(match, line=longest_line(GAME_PLIES - 2))
        over = msgspec.structs.replace(match, outcome=Outcome(Reason.AGREEMENT))
        short = shelving.prepare(Record("chess", CHESS.start_fen, RECORD.plies[:8]), 0)
        with database.write() as connection:
            live, ended, unreviewed = (
                store.insert(connection, "chess", each, is_public=True)
                for each in (match, over, over)
            )
            home = collections.create(connection, owner.id, "Many")
            many = [short.having(digest=number) for number in range(20_000)]
            shelving.shelve(connection, owner.id, home, many)
            # Every move throws away a win, so that each has to be explained.
            lines = lines_of(CHESS, match.line)
            opinions = [
                Opinion(900, tuple(CHESS.parse_fen(each.fen).legal_moves[:1])) for each in lines
            ]
            done = {
                "subject": ended,
                "game": "chess",
                "version": 1,
                "percent": 100,
                "asked_at": now,
            }
            connection.execute(reviews.insert(), done | {"opinions": json.dumps(opinions)})
        record_ids = [records.add(owner, RECORD) for _ in range(24)]  # a page of them
        pairs = [[(at + 1, 251 + (at + turn) % 250) for at in range(250)] for turn in range(49)]
        rounds = tuple(
            tuple(Board(pair[turn % 2], pair[1 - turn % 2], result="1-0") for pair in each)
            for turn, each in enumerate(pairs)
        )
        event = replace(new_event("swiss", 500, swiss_rounds=50), rounds=rounds)
        event_id = tournaments.create(owner, event, now)
        players = tuple(
            Player(n + 1, None, f"P{n}", "gone", scores=(2,) * 60) for n in range(MOST_PLAYERS)
        )
        arena = Arena(
            "Hour", "chess", TimeControl(Pair(60_000, 60_000), 0), 3_600_000, players=players
        )
        arena_id = arenas.create(owner, arena, now)
    return Stored(ended, live, unreviewed, record_ids[0], event_id, arena_id, *of_class)


def messages(stored: Stored) -> dict[str, object]:
    """By socket event."""
    return {
        "watch": {"id": stored.live},
        "act": {"id": stored.live, "type": "offer", "what": "takeback"},
        "lobby": {},
        "analyse": _PLACE,
        "stop-analysing": {},
    }


def bodies() -> dict[str, list[str]]:
    """By route. One that is not here gets JSON of the usual limit's size."""
    record = msgspec.json.encode(RECORD).decode()
    names, everyone = _NAMES, {"game": "chess", "pupils": _PUPIL_IDS}
    tasks, ids = {"game": "chess", "tasks": msgspec.to_builtins(_TASKS)}, list(range(1, 1001))
    page = "<p>Đến đây <b>Đỏ</b> có thể đi P2-5 hoặc M2.3.</p>" * 100_000
    sheet = base64.b64encode(b"1,An,2015\n" * 500_000).decode()
    as_json: dict[str, list[object]] = {
        "/api/analysis/move": [_PLACE],
        "/api/lessons": [{"game": "chess", "lesson": "rook", "moves": ["a1a2", "a2a1"] * 250}],
        "/api/name-list": [{"text": "An, " * 125_000}, {"file": sheet}],
        "/api/classes": [{"name": "5A", "pupils": names[:200]}],
        "/api/classes/<class_id>/pupils": [{"pupils": names[:200]}],
        **{
            f"/api/classes/<class_id>/{each}": [everyone]
            for each in ("pair", "tournament", "arena")
        },
        "/api/classes/<class_id>/projector": [{"game_id": None}],
        "/api/classes/<class_id>/board": [_PLACE | {"asking": True}],
        "/api/classes/<class_id>/homework": [tasks],
        "/api/classes/<class_id>/delete": [{"name": "5A"}],
        "/api/homework/drafts": [{"game": "chess", "kind": "puzzle", "count": MOST_TASKS}],
        "/api/records/copy": [{"ids": ids, "collection": 1}],
        "/api/records/move": [{"ids": ids, "collection": 2}],
        "/api/records/delete": [{"ids": ids}],
        "/api/tournaments": [
            {"name": "Cup", "game": "chess", "system": "swiss", "rounds": 50, "players": names}
        ],
        "/api/tournaments/import": [
            {
                "game": "chess",
                "trf": "".join(
                    f"001 {n:4}      An{' ' * 73}{'  0000 - H' * 50}\n" for n in range(1, 501)
                ),
            }
        ],
        "/api/tournaments/<event_id>/players": [{"players": names * 4}],
        "/api/tournaments/<event_id>/player": [{"entrant": 1, "name": "Anh"}],
        "/api/tournaments/<event_id>/results": [{"round": 1, "board": 1, "result": "0-1"}],
        "/api/tournaments/<event_id>/settings": [{"name": "Open"}],
    }
    return {route: [json.dumps(each) for each in sent] for route, sent in as_json.items()} | {
        "/api/records": [
            as_pgn(RECORD, None),
            "x" * 1_000_000,
            f"<html>{page}",
            "1. e4 e5 *\n\n" * 4000 + " \n" * 24_900_000,
        ],
        "/records/pgn": [urlencode({"ids": " ".join(map(str, range(500_000)))})],
        "/worksheet": [urlencode({"chosen": json.dumps(tasks)})],
        "/host/backups": ["x" * 100_000_000],
        "/api/analysis/tree": [record],
        "/api/analysis/save": [record],
        "/analysis/pgn": [urlencode({"record": record})],
        "/analysis/sheet": [urlencode({"record": record})],
        "/delete-account": [urlencode({"current": LOGIN["password"]})],
    }
