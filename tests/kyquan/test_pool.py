"""Long work in real helper processes."""

import io
import itertools
import operator
import os
import pickle
import subprocess
import sys

import psutil
import pytest

from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.work import pool
from tests.support import refused

pytestmark = [
    pytest.mark.parametrize("app", ["sqlite"], indirect=True),
    pytest.mark.usefixtures("in_app", "with_helpers"),
]


def test_work_runs_elsewhere_and_a_helper_serves_again_after_a_failure():
    helper = pool.run(os.getpid)
    assert helper != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        pool.run(int, "x")
    assert pool.run(os.getpid) == helper


@pytest.mark.parametrize("work", [(os._exit, 1), (bytearray, 10**9)], ids=["dies", "memory"])
def test_a_helper_that_dies_or_runs_out_of_memory_is_replaced(work):
    first = pool.run(os.getpid)
    with refused("work-failed"):
        pool.run(*work)
    assert pool.run(os.getpid) != first


def test_a_callback_runs_here():
    assert pool.run(operator.call, callback=os.getpid) == os.getpid()


def test_rate_limits_are_counted_in_the_server():
    for _ in range(3):
        pool.run(rate_limits.spend, "chat", 1)
        rate_limits.spend("chat", 1)
    with refused("too-often"):
        pool.run(rate_limits.spend, "chat", 1)


def test_work_that_nobody_waits_for_is_ended():
    helper, endless = pool.run(os.getpid), services().pool.stream(itertools.count)
    assert [next(endless), next(endless)] == [0, 1]
    endless.close()
    assert not psutil.pid_exists(helper)


def test_a_helper_whose_server_dies_in_mid_work_reports_no_failure():
    sent = pickle.dumps((services().settings,)) + pickle.dumps((rate_limits.spend, ("chat", 1)))
    command = [sys.executable, "-m", "kyquan.cli.helper"]
    helper = subprocess.run(command, input=sent, capture_output=True, check=True)
    said = io.BytesIO(helper.stdout)
    assert (pool.receive(said)[0], said.read(), helper.stderr) == ("call", b"", b"")


def test_a_pool_that_is_started_again_keeps_its_helper(monkeypatch):
    monkeypatch.setattr(pool, "_RETIRED_AFTER_SECONDS", 0)
    again = services().pool
    pool.run(os.getpid)
    again.close()
    again.is_started = True
    monkeypatch.setattr(pool, "_SETTLED_AFTER_SECONDS", 0)
    before = set(psutil.Process().children())
    again.maintain()
    (helper,) = set(psutil.Process().children()) - before
    assert pool.run(os.getpid) == helper.pid
