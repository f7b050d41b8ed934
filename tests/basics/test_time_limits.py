import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from basics.errors import GoldsmithError
from basics.time_limits import OutOfTime, call_within, has_time_limit, if_stuck


def for_ever():
    while True:
        with suppress(Exception):
            time.sleep(0.01)


def stopped(work):
    with pytest.raises(OutOfTime):
        call_within(0.5, work)
    assert not has_time_limit()
    return call_within(5, lambda: "and the thread goes on")


def test_the_main_thread_is_stopped_even_in_a_long_sleep():
    assert stopped(lambda: time.sleep(600))


def test_another_thread_is_stopped_and_its_neighbour_is_not():
    with ThreadPoolExecutor(2) as pool:
        neighbour = pool.submit(call_within, 30, lambda: time.sleep(1) or "done")
        assert pool.submit(stopped, for_ever).result() and neighbour.result() == "done"


def test_a_program_keeps_its_own_alarm():
    def own(*_):
        pass

    before = signal.signal(signal.SIGALRM, own)
    try:
        assert stopped(for_ever) and signal.getsignal(signal.SIGALRM) is own
    finally:
        signal.signal(signal.SIGALRM, before)


def test_the_outer_limit_holds():
    assert call_within(30, lambda: call_within(0.5, lambda: time.sleep(0.8) or "done")) == "done"


def test_work_that_swallows_the_interruption_is_reported_as_stuck(monkeypatch):
    monkeypatch.setattr("basics.time_limits.GRACE_SECONDS", 0.5)
    told = []

    def stubborn():
        while not told:
            with suppress(BaseException):
                time.sleep(600)

    with if_stuck(told.append):
        call_within(0.5, stubborn, lambda: GoldsmithError("It is stuck."))
    assert list(map(str, told)) == ["It is stuck."]
