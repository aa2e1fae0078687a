"""How the analysis engines are shared. A stand-in engine keeps the time."""

from contextlib import contextmanager

import pytest

from game.rules import Refusal
from kyquan.analysis import lines
from kyquan.analysis.allowances import Allowances
from kyquan.analysis.searches import Search, Searches
from kyquan.computer.process import MATE, EngineFailure, Variation
from tests.support import CHESS, line_of

NOTHING = {"depth": 0, "lines": []}


class Room:
    """One engine, its pool, and the people who ask it."""

    def __init__(self):
        self.now, self.slices, self.workers = 0.0, 0, []
        self.heard = []  # who, when and what
        self.during_slice = {}  # what happens, by the slice's number
        self.searches = Searches(self, 1, lambda *work: self.workers.append(work), lambda: self.now)

    @contextmanager
    def borrowed(self, _game, _patience):
        yield self

    def analyse(self, _line, milliseconds, **_options):
        self.now += milliseconds / 1000
        self.slices += 1
        self.during_slice.get(self.slices, lambda: None)()
        return [Variation(self.slices, 20, ("e2e4",))]

    def ask(self, name, most_ms=10_000, person=None):
        asker = Asker(self, name)
        line = line_of(CHESS, None, [])
        self.searches.start(Search(person or name, asker, CHESS, line, "san", most_ms))
        return asker

    def run(self):
        ((work, game),) = self.workers
        work(game)

    def times(self, name):
        return [round(at, 1) for who, at, _ in self.heard if who == name]


class Asker:
    def __init__(self, room, name):
        self.room, self.id, self.is_here, self.is_playing = room, name, True, False

    def is_present(self):
        return self.is_here

    def check_entitled(self):
        if self.is_playing:
            raise Refusal("no-help-during-play")

    def tell(self, news):
        self.room.heard.append((self.id, self.room.now, news))

    def refuse(self, refusal):
        self.tell(refusal.code)


def test_a_whole_class_has_lines_before_anyone_goes_deeper():
    room = Room()
    for pupil in range(30):
        room.ask(pupil, most_ms=1000)
    room.during_slice[40] = lambda: room.ask("late", most_ms=1000)
    room.run()
    order = [who for who, _, _ in room.heard]
    assert order[:41] == [*range(30), *range(10), "late"]
    assert room.now == pytest.approx(31)
    assert sum(news["done"] for _, _, news in room.heard) == 31


def test_a_person_has_one_search_however_many_windows():
    room = Room()
    room.ask("first window", person="An")
    room.during_slice[2] = lambda: room.ask("second window", 900, person="An")
    room.run()
    assert room.times("first window") == [0.1, 0.5]
    assert room.heard[1][2]["done"]
    assert room.times("second window") == [0.6, 1.0, 1.4]


def test_a_search_ends_when_its_asker_leaves_or_sits_down_to_a_rated_game():
    room = Room()
    leaver, player = room.ask("leaver"), room.ask("player")
    room.during_slice[3] = lambda: vars(leaver).update(is_here=False)
    room.during_slice[4] = lambda: vars(player).update(is_playing=True)
    room.run()
    assert (room.slices, room.times("leaver")) == (4, [0.1])
    assert room.heard[-1][2] == "no-help-during-play"


def test_one_search_that_fails_does_not_stop_the_others():
    room = Room()
    room.ask("unlucky")
    room.ask("next", 100)
    room.during_slice[1] = lambda: 1 / 0
    room.run()
    assert [(who, news == "server-error") for who, _, news in room.heard] == [
        ("unlucky", True),
        ("next", False),
    ]


def test_an_allowance_runs_down_and_comes_back():
    allowances = Allowances()
    allowances.spend("An", 20 * 60_000, now=0)
    assert allowances.longest_search("An", now=0) == 900
    assert allowances.longest_search("An", now=40) == 10_000
    assert allowances.longest_search("Bình", now=0) == 20 * 60_000


def test_lines_are_checked_and_scored_for_the_first_player():
    position = CHESS.parse_fen(line_of(CHESS, None, "f2f3 e7e5 g2g4").fen)
    given = [
        Variation(5, 50, ("g8f6", "a2a3", "f6f5", "a3a4")),
        Variation(5, 900, ("e8e1",)),
        Variation(6, MATE - 1, ("d8h4",)),
    ]
    shown = lines.improved(NOTHING, CHESS, position, given, "vietnamese")
    assert shown == {
        "depth": 5,
        "lines": [
            {"move": "d8h4", "written": ["Hh4#"], "score": 1 - MATE, "mate": 1},
            {"move": "g8f6", "written": ["Mf6", "a3"], "score": -50, "mate": None},
        ],
    }
    shallow = [each._replace(depth=2, score=0) for each in given]
    assert lines.improved(shown, CHESS, position, shallow, "vietnamese") == shown
    with pytest.raises(EngineFailure):
        lines.improved(NOTHING, CHESS, position, given[1:2], "san")
