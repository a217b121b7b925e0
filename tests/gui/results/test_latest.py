import threading

from gui.results.latest import Latest
from tests.gui.application import wait_until


def held(jobs, session):
    """A `Latest` whose jobs wait for the gate, and the lists of what ran and what was reported."""
    gate, ran, reported = threading.Event(), [], []
    latest = Latest(session, jobs, reported.append, reported.append)

    def start(number):
        latest.start(lambda _: (gate.wait(), ran.append(number), number)[-1])

    return latest, start, gate, ran, reported


def test_of_the_jobs_asked_for_meanwhile_only_the_last_is_run(jobs, session):
    latest, start, gate, ran, reported = held(jobs, session)
    for number in range(1, 5):
        start(number)
    gate.set()
    wait_until(lambda: not latest.busy)
    assert ran == reported == [1, 4]


def test_a_dropped_job_is_never_reported(jobs, session):
    latest, start, gate, ran, reported = held(jobs, session)
    start(1)
    latest.drop()
    assert not latest.busy
    start(2)
    gate.set()
    wait_until(lambda: not latest.busy)
    assert (ran, reported) == ([1, 2], [2])
