"""Works out the slow results that exported views need, several at a time."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from engine.analysis import Analysis, Request
from engine.jobs import Job
from engine.notes import FourfoldError

T = TypeVar("T")


@dataclass
class _Steady(Job):
    """Holds the bar at `done`, since each request reports its own progress from 0 to 1."""

    job: Job
    done: float = 0.0

    def progress(self, done: float, text: str = "") -> None:
        self.job.progress(self.done, text or "Working out the intervals")

    def map(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]], at_once: int | None = None
    ) -> Iterator[tuple[int, T]]:
        return self.job.map(function, tasks, at_once)


def with_answers(
    job: Job, analysis: Analysis, requests: Iterable[Request[Any]], share: float
) -> tuple[Analysis, dict[Request[Any], str]]:
    """Also gives why some requests have no answer. `share` is the part of the job's progress this takes."""
    wanted = [request for request in dict.fromkeys(requests) if request not in analysis.answers]
    answers, failures, steady = dict(analysis.answers), {}, _Steady(job)
    steady.worker_count = job.worker_count

    def answer(request: Request[Any]) -> None:
        steady.progress(0)
        try:
            answers[request] = request.compute(steady, analysis)
        except FourfoldError as error:
            failures[request] = str(error)
        steady.done += share / len(wanted)

    # Each thread only waits for a worker.
    with ThreadPoolExecutor(job.worker_count) as threads:
        list(threads.map(answer, wanted))
    return replace(analysis, answers=answers), failures
