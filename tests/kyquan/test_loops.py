import time

import gevent
import pytest

from kyquan.feature import Loop
from kyquan.services import services
from kyquan.work import loops

pytestmark = [
    pytest.mark.parametrize("app", ["sqlite"], indirect=True),
    pytest.mark.usefixtures("in_app"),
]


def ends_when_stopped(work, **patience):
    services().loops = loops.Loops([Loop(600, work)])
    with gevent.Timeout(30):
        services().loops.start()
        gevent.sleep(0)
        return services().loops.stop(**patience)


def test_a_stop_lets_a_loop_finish_its_work():
    steps = []

    def query():
        steps.append("asked")
        gevent.idle()
        steps.append("answered")

    assert ends_when_stopped(query)
    assert steps == ["asked", "answered"]


def test_a_stop_ends_spread_work_between_two_batches():
    batches = []
    assert ends_when_stopped(lambda: batches.extend(loops.spread([1], at_a_time=1, seconds=600)))
    assert batches == []


def test_a_stop_gives_up_on_work_that_hangs():
    assert not ends_when_stopped(lambda: gevent.sleep(600), seconds=0)


@pytest.mark.parametrize(
    ("every", "later", "is_healthy"),
    [(1, 10, True), (1, 60, False), (600, 60, True), (600, 610, True), (600, 660, False)],
)
def test_a_loop_is_healthy_until_it_is_long_overdue(every, later, is_healthy):
    services().loops = running = loops.Loops([Loop(every, time.monotonic)])
    running.start()
    assert running.are_healthy(time.monotonic() + later) == is_healthy
    running.stop()
