import multiprocessing
import os
import time
from functools import partial
from pathlib import Path

import pytest

from facedown import FacedownError
from facedown.lab.process_pool import WorkerPool


def die_once(mark):
    if not Path(mark).exists():
        Path(mark).touch()
        os._exit(1)
    return "done"


class DiesAsItIsSent:
    def __reduce__(self):
        return str, (die_once("mark"),)


@pytest.fixture
def pool():
    with WorkerPool(1, int) as pool:
        yield pool
    assert not multiprocessing.active_children()


def test_a_call_whose_process_dies_is_made_again(pool):
    assert pool.result(pool.submit(partial(die_once, "mark"), "a call")) == "done"


@pytest.mark.slow
def test_a_process_that_dies_while_idle_is_replaced(pool):
    first = pool.result(pool.submit(os.getpid, "a call"))
    [process] = multiprocessing.active_children()
    process.kill()
    process.join()
    assert pool.result(pool.submit(os.getpid, "a call")) != first


def test_a_call_that_overruns_is_ended_and_the_next_is_made(pool):
    endless, following = pool.submit(partial(time.sleep, 9000), "a", 0.01), pool.submit(str, "b")
    with pytest.raises(TimeoutError):
        pool.result(endless)
    assert pool.result(following) == ""


@pytest.mark.slow
def test_a_call_that_always_ends_its_process_is_named(pool):
    with pytest.raises(FacedownError, match="keep dying in game 3"):
        pool.result(pool.submit(partial(os._exit, 1), "game 3"))


@pytest.mark.slow
def test_processes_that_die_as_they_start_are_given_up():
    with (
        WorkerPool(1, partial(os._exit, 1)) as pool,
        pytest.raises(FacedownError, match="keep dying"),
    ):
        pool.result(pool.submit(int, "a call"))


@pytest.mark.slow
def test_a_process_that_dies_while_it_answers_stops_no_other(pool):
    assert pool.result(pool.submit(DiesAsItIsSent, "a call")) == "done"
