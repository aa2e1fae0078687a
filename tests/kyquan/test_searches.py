"""How the analysis engines are shared. A stand-in engine keeps the time."""

from contextlib import contextmanager
from types import SimpleNamespace

import gevent
import msgspec
import pytest
from gevent.event import Event

from game.rules import Refusal
from kyquan.analysis import lines
from kyquan.analysis.allowances import Allowances
from kyquan.analysis.searches import Searches
from kyquan.analysis.turns import Search, TimeSource
from kyquan.analysis.views import Answer
from kyquan.computer.process import MATE, EngineFailure, Variation
from tests.support import CHESS, line_of

NOTHING = Answer()


class Room:
    """One engine, its scheduler, and the people who ask it. The engine gains a depth every tick."""

    def __init__(self):
        self.now_ms, self.workers, self.turns = 0, [], []
        self.heard = []  # who, when and what
        self.events = {}  # what happens, by the time
        self.cores, self.is_needed = 1, False
        clock = TimeSource(lambda: self.now_ms / 1000, self.sleep)
        self.searches = Searches(self, lambda *work: self.workers.append(work), clock)

    def sleep(self, seconds):
        gevent.sleep(0)  # the engine begins
        self.now_ms += round(1000 * seconds)
        self.events.get(self.now_ms, lambda: None)()
        self.report(self.variations())
        if self.now_ms >= self.ends_at:
            self.stop()
            gevent.idle()

    def variations(self):
        return [Variation(self.now_ms, 20, ("e2e4",))]

    @contextmanager
    def lease(self, _game, _urgency):
        yield SimpleNamespace(engine=self)
        self.is_needed = False

    def spread(self, _lease):
        return 1

    def is_wanted_back(self, _lease):
        return self.is_needed

    def analyse(self, _line, milliseconds, width, threads, report):
        began, self.stopped = self.now_ms, Event()
        self.ends_at, self.report = began + milliseconds, report
        self.stopped.wait()
        self.turns.append(self.now_ms - began)
        return self.variations()

    def stop(self):
        self.stopped.set()

    def ask(self, name, most_ms=10_000, person=None):
        asker = Asker(self, name)
        line = line_of(CHESS, None, [])
        self.searches.start(Search(person or name, asker, CHESS, line, "san", most_ms))
        return asker

    def run(self):
        ((work, game),) = self.workers
        work(game)

    def times(self, name):
        return [at for who, at, _ in self.heard if who == name]


class Asker:
    def __init__(self, room, name):
        self.room, self.id, self.is_here, self.is_playing = room, name, True, False

    def is_present(self):
        return self.is_here

    def check_entitled(self):
        if self.is_playing:
            raise Refusal("no-help-during-play")

    def tell(self, news):
        self.room.heard.append((self.id, self.room.now_ms, news))

    def refuse(self, refusal):
        self.tell(refusal.code)


def test_a_lone_search_has_one_long_turn_and_its_news_is_throttled():
    room = Room()
    room.ask("An", most_ms=1200)
    room.run()
    assert (room.turns, room.times("An")) == ([1200], [100, 400, 700, 1000, 1200])
    assert [news.done for _, _, news in room.heard] == [False] * 4 + [True]
    assert room.searches.allowances.longest_search("An", now=1.2) == 20 * 60_000 - 1200


def test_a_whole_class_has_lines_before_anyone_goes_deeper():
    room = Room()
    for pupil in range(30):
        room.ask(pupil, most_ms=3000)
    room.run()
    assert [room.times(pupil)[0] for pupil in range(30)] == list(range(100, 3001, 100))
    assert room.turns == [100] * 30 + [400] * 30 + [2000] * 30 + [500] * 30
    assert sum(news.done for _, _, news in room.heard) == 30


def test_a_long_turn_gives_way_to_a_newcomer():
    room = Room()
    room.ask("An")
    room.ask("Bình")
    room.events[1200] = lambda: room.ask("late")
    room.run()
    assert room.turns[:6] == [100, 100, 400, 400, 400, 100]
    assert room.times("late")[0] == 1500


def test_a_search_gives_way_to_play_and_then_goes_on():
    room = Room()
    room.ask("An", most_ms=1000)
    room.events[300] = lambda: vars(room).update(is_needed=True)
    room.run()
    assert room.turns == [300, 700]


def test_a_person_has_one_search_however_many_windows():
    room = Room()
    room.ask("first window", person="An")
    room.events[200] = lambda: room.ask("second window", 900, person="An")
    room.run()
    assert room.turns == [200, 900]
    assert [news.done for who, _, news in room.heard if who == "first window"] == [False, True]


@pytest.mark.parametrize("how", ["closes the page", "hides the page", "sits down to a rated game"])
def test_a_search_ends_when_its_asker(how):
    room = Room()
    asker = room.ask("An")
    room.events[400] = {
        "closes the page": lambda: vars(asker).update(is_here=False),
        "hides the page": lambda: room.searches.stop("An"),
        "sits down to a rated game": lambda: vars(asker).update(is_playing=True),
    }[how]
    room.run()
    assert sum(room.turns) <= 450
    after = [news for _, at, news in room.heard if at >= 400]
    assert after == (["no-help-during-play"] if asker.is_playing else [])


def test_one_search_that_fails_does_not_stop_the_others():
    room = Room()
    room.ask("unlucky")
    room.ask("next", 100)
    room.events[50] = lambda: 1 / 0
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
    even = pytest.approx(45, abs=3)
    assert msgspec.to_builtins(shown) == {
        "done": False,
        "depth": 5,
        "lines": [
            {"move": "d8h4", "written": ["Hh4#"], "score": 1 - MATE, "mate": 1, "chance": 0},
            {"move": "g8f6", "written": ["Mf6", "a3"], "score": -50, "mate": None, "chance": even},
        ],
    }
    shallow = [each._replace(depth=2, score=0) for each in given]
    assert lines.improved(shown, CHESS, position, shallow, "vietnamese") == shown
    with pytest.raises(EngineFailure):
        lines.improved(NOTHING, CHESS, position, given[1:2], "san")
