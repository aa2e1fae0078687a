import gevent
from flask import Flask

from kyquan import loops


def stopped_while(work, **patience):
    loops.every(app := Flask(__name__), 600, work)
    with app.app_context(), gevent.Timeout(30):
        (running,) = loops.start_all()
        gevent.sleep(0)
        loops.stop_all([running], **patience)
    return running


def test_a_stop_lets_a_loop_finish_its_work():
    steps = []

    def query():
        steps.append("asked")
        gevent.idle()
        steps.append("answered")

    assert stopped_while(query).dead
    assert steps == ["asked", "answered"]


def test_a_stop_ends_spread_work_between_two_batches():
    batches = []
    assert stopped_while(lambda: batches.extend(loops.spread([1], at_a_time=1, seconds=600))).dead
    assert batches == []


def test_a_stop_gives_up_on_work_that_hangs():
    running = stopped_while(lambda: gevent.sleep(600), seconds=0)
    assert not running.dead
    running.kill()
