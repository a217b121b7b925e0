import multiprocessing
import threading

import numpy as np
import pytest

from engine.jobs import Job, Shared, Stopped
from engine.jobs.workers import Workers
from engine.notes import FourfoldError
from tests import tasks


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as started:
        yield started


def living():
    return {child.pid for child in multiprocessing.active_children()}


def test_workers_give_what_running_in_place_gives(workers):
    values = Shared(np.arange(100_000.0))
    orders = [(values, add) for add in range(9)]
    assert dict(workers.job().map(tasks.total, orders)) == dict(Job().map(tasks.total, orders))


def test_a_shared_argument_reaches_each_worker_once(workers):
    shared = Shared([1, 2, 3])
    seen = {result for _, result in workers.job().map(tasks.identity_in_worker, [(shared,)] * 12)}
    assert len(seen) == len({process for process, _ in seen})


@pytest.mark.parametrize("order", ["C", "F"])
def test_large_arrays_travel_whole_and_can_be_written_to(workers, order):
    values = np.random.default_rng(0).normal(size=(70_001, 3)).copy(order)
    np.testing.assert_array_equal(workers.job().call(tasks.doubled, values), 2 * values)


def test_a_task_can_start_another_while_its_own_map_holds_every_worker(workers):
    job = workers.job()
    ones = np.ones(3)
    sums = [job.call(tasks.total, ones, result) for _, result in job.map(tasks.total, [(ones, 0)] * 4)]
    assert sums == [6] * 4


def test_a_refusal_in_a_worker_keeps_its_message(workers):
    with pytest.raises(FourfoldError) as raised:
        workers.job().call(tasks.refuse)
    assert str(raised.value) == "No such column."


def test_a_worker_that_dies_gives_a_message_and_the_next_job_works(workers):
    with pytest.raises(FourfoldError, match="ended unexpectedly"):
        workers.job().call(tasks.die)
    assert workers.job().call(tasks.total, np.ones(2), 1) == 3


def test_stop_ends_the_busy_processes_and_closing_ends_the_rest():
    before = living()
    with Workers(2) as own:
        busy = set(own.process_ids)
        job = own.job(on_progress=lambda *_: threading.Thread(target=job.stop).start())
        with pytest.raises(Stopped):
            list(job.map(tasks.report_then_wait, [(job, 600)] * 5))
        assert not busy & living()
        assert own.job().call(tasks.total, np.ones(2), 0) == 2
    assert living() == before
