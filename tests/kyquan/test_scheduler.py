"""Who gets an engine, and for how long. The engines are stand-ins, and the test keeps the time."""

from collections import Counter

import gevent
import pytest
from gevent.event import Event

from game.rules import Refusal
from kyquan.computer import engines, machine
from kyquan.computer.engines import EnginePool
from kyquan.computer.machine import Capacity
from kyquan.computer.process import EngineFailure
from kyquan.computer.scheduler import Scheduler, Urgency


class Machine:
    def __init__(self, monkeypatch, cores, room=None):
        self.now, self.started, self.broken = 0.0, [], set()
        self.done, self.jobs = [], []  # who, when they began and when they ended
        self.pool = EnginePool(Capacity(cores, room or 2 * cores), now=lambda: self.now)
        self.scheduler = Scheduler(self.pool, now=lambda: self.now)
        monkeypatch.setattr(engines, "EngineProcess", lambda game, *_: StandIn(self, game))
        monkeypatch.setattr(machine, "has_idle_core", lambda: True)

    def ask(self, who, milliseconds, game="chess", urgency=Urgency.NOW, person=None):
        def search():
            length = milliseconds if urgency is Urgency.NOW else 0
            with self.scheduler.lease(game, urgency, milliseconds=length, person=person) as lease:
                began = self.now
                lease.engine.search(lease.shortened(length) if length else milliseconds)
                self.done.append((who, began, self.now))

        self.jobs.append(gevent.spawn(search))
        gevent.sleep(0)

    def run(self, seconds):
        for _ in range(round(100 * seconds)):
            self.scheduler.tick()
            self.now += 0.01
            for engine in self.started:
                if engine.began is not None and self.now >= engine.ends_at:
                    engine.stop()
            for _ in range(3):
                gevent.sleep(0)

    def idle_for(self, seconds, *, prepares=True):
        for _ in range(seconds):
            self.now += 1
            self.scheduler.maintain(prepares=prepares)
            gevent.sleep(0)

    def alive(self):
        return Counter(each.game for each in self.started if each.is_alive)


class StandIn:
    most_threads, last_words = 8, "Traceback\nImportError: no numba"

    def __init__(self, host, game):
        self.host, self.game, self.is_alive, self.began = host, game, True, None
        host.started.append(self)

    def warm_up(self):
        if self.game in self.host.broken:
            raise EngineFailure("it exited with code 1")

    def search(self, milliseconds):
        self.began, self.stopped = self.host.now, Event()
        self.ends_at = self.began + milliseconds / 1000
        self.stopped.wait()

    @property
    def searched_seconds(self):
        return 0 if self.began is None else self.host.now - self.began

    def stop(self):
        self.began = None
        self.stopped.set()

    def kill(self):
        self.is_alive = False


@pytest.fixture
def sized(monkeypatch):
    made = []

    def make(*size):
        made.append(Machine(monkeypatch, *size))
        return made[-1]

    yield make
    for each in made:
        gevent.killall(each.jobs)


@pytest.mark.parametrize("cores", [1, 2, 8])
def test_a_lone_search_is_whole_and_thirty_share_the_time(sized, cores):
    host = sized(cores)
    host.ask("lone", 2000)
    host.run(3)
    ((_, began, ended),) = host.done
    assert ended - began == pytest.approx(2, abs=0.03)
    for pupil in range(30):
        host.ask(pupil, 2000)
    host.run(2 * 2.5)
    lengths = [ended - began for _, began, ended in host.done[1:]]
    assert len(lengths) == 30
    assert min(lengths) > 0.08 * cores
    assert host.alive() == {"chess": cores}


def test_an_engine_whose_search_is_abandoned_is_not_lent_again(sized):
    host = sized(1)
    host.ask("gone", 1000)
    host.run(0.3)
    (abandoned,) = host.started
    host.jobs[0].kill()
    host.ask("next", 100)
    host.run(0.5)
    assert [who for who, *_ in host.done] == ["next"]
    assert (abandoned.is_alive, host.alive()) == (False, {"chess": 1})


def test_a_hint_goes_before_long_searches_and_study_comes_last(sized):
    host = sized(1)
    host.ask("running", 2000)
    host.run(0.1)
    host.ask("refining", 100, urgency=Urgency.SPARE)
    host.ask("review", 100, urgency=Urgency.REVIEW)
    host.ask("analysis", 100, urgency=Urgency.ANALYSIS)
    host.ask("level 10", 2000)
    host.ask("hint", 200)
    host.run(4)
    order = [who for who, _, _ in host.done]
    assert order == ["running", "hint", "level 10", "analysis", "review", "refining"]
    assert host.done[1][2] < 1


def test_constant_play_does_not_starve_a_review(sized):
    host = sized(1)
    host.ask("first", 400)
    host.ask("review", 100, urgency=Urgency.REVIEW)
    for _ in range(35):
        host.ask("move", 400)
        host.run(0.2)
    assert "review" in [who for who, _, _ in host.done]


def test_one_persons_many_games_do_not_hold_up_another(sized):
    host = sized(2)
    for _ in range(200):
        host.ask("many", 400, person=1)
    host.ask("other", 400, person=2)
    host.run(1.5)
    assert "other" in [who for who, _, _ in host.done]


def test_analysis_has_the_idle_cores_until_they_are_wanted(sized):
    host = sized(4)
    with host.scheduler.lease("chess", Urgency.ANALYSIS) as lease:
        assert host.scheduler.spread(lease) == 4
        assert not host.scheduler.is_wanted_back(lease)
        host.ask("move", 400, "xiangqi")
        host.run(0.1)
        assert host.scheduler.is_wanted_back(lease)
    with host.scheduler.lease("chess", Urgency.ANALYSIS) as lease:
        assert host.scheduler.spread(lease) == 3


def test_study_gives_its_core_to_play_at_once_and_to_less_urgent_study_in_time(sized):
    host = sized(1)
    with host.scheduler.lease("chess", Urgency.ANALYSIS) as lease:
        host.ask("review", 100, urgency=Urgency.REVIEW)
        host.run(1)
        assert not host.scheduler.is_wanted_back(lease)
        host.run(1.5)
        assert host.scheduler.is_wanted_back(lease)
    host.run(1)
    with host.scheduler.lease("chess", Urgency.REVIEW) as lease:
        host.ask("hint", 200)
        assert host.scheduler.is_wanted_back(lease)


def test_an_engine_starts_when_it_is_wanted_or_when_there_is_nothing_to_do(sized):
    host = sized(2)
    host.idle_for(10, prepares=False)
    assert not host.started
    with host.scheduler.lease("xiangqi", Urgency.ANALYSIS):
        host.idle_for(10)
        assert host.alive() == {"xiangqi": 1}
    host.idle_for(20)
    assert sorted(each.game for each in host.started) == sorted(host.pool.ours)


def test_idle_engines_end_but_for_the_games_last_wanted(sized, monkeypatch):
    monkeypatch.setattr(engines, "_GAMES_KEPT_READY", 1)
    host = sized(2)
    for game in ("chess", "xiangqi"):
        for _ in range(2):
            host.ask(game, 400, game)
        host.run(1)
    assert host.alive() == {"chess": 2, "xiangqi": 2}
    host.idle_for(310, prepares=False)
    assert host.alive() == {"xiangqi": 1}
    assert host.pool.program("chess").state.status == "resting"


def test_a_game_takes_the_room_of_one_that_is_no_longer_played(sized):
    host = sized(2, 2)
    for game in ("chess", "xiangqi"):
        for _ in range(2):
            host.ask(game, 400, game)
        host.run(1)
        host.now += 60
    assert host.alive() == {"xiangqi": 2}


def test_a_failed_start_has_its_cause_and_is_tried_again(sized, caplog):
    host, cause = sized(2), "it exited with code 1: ImportError: no numba"
    host.broken.add("chess")
    for _ in range(3):
        with pytest.raises(Refusal) as refused, host.scheduler.lease("chess", Urgency.NOW):
            pytest.fail("it was lent")
        assert (refused.value.code, refused.value.details) == ("engine-failed", {"cause": cause})
        host.now += 4
    state = host.pool.program("chess").state
    assert (state.status, state.cause, len(host.started)) == ("failed", cause, 2)
    assert caplog.text.count("ImportError: no numba") == 1
    host.broken.clear()
    host.now += 60
    with host.scheduler.lease("chess", Urgency.NOW):
        assert host.pool.program("chess").state.cause is None


@pytest.mark.parametrize(
    ("cores", "gigabytes", "chosen", "expected"),
    [(2, 8, None, (2, 4)), (16, 4, None, (4, 4)), (4, 0.5, None, (1, 1)), (2, 1, 3, (3, 3))],
)
def test_the_machine_sets_the_size(cores, gigabytes, chosen, expected):
    assert machine.capacity(cores, int(gigabytes * 1e9), chosen) == expected
