import gevent
from flask import Flask

from kyquan import loops


def test_a_loop_stops_even_if_being_stopped_makes_its_work_fail(caplog):
    def query():
        try:
            gevent.sleep(60)
        finally:
            raise OSError("a command is in progress")

    loops.every(app := Flask(__name__), 0, query)
    with app.app_context(), gevent.Timeout(30):
        running = loops.start_all()
        gevent.sleep(0)
        loops.stop_all(running)
    assert "query failed" in caplog.text
    assert running[0].dead
