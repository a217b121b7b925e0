"""Jobs whose tasks run in worker processes."""

import threading
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

from engine.jobs.channel import receive
from engine.jobs.job import Job, Stopped
from engine.jobs.pool import Pool, Worker, core_count
from engine.jobs.worker import Outcome, Progress
from engine.notes import FourfoldError

T = TypeVar("T")

# After Stop, a task that ends this soon spares its warm worker.
_GRACE_SECONDS = 0.3
_SECONDS_BETWEEN_LOOKS = 0.1


def _ignore(*_: object) -> None:
    pass


class WorkerJob(Job):
    def __init__(
        self, pool: Pool, on_progress: Callable[[float, str], None], on_partial: Callable[[Any], None]
    ) -> None:
        self.worker_count = pool.count
        self._pool = pool
        self._on_progress = on_progress
        self._on_partial = on_partial
        self._stopped = threading.Event()
        self._borrowed: set[Worker] = set()
        self._lock = threading.Lock()

    def stop(self) -> None:
        """Can be called from any thread. The job's function then gets `Stopped`."""
        self._stopped.set()
        timer = threading.Timer(_GRACE_SECONDS, self._end_borrowed)
        timer.daemon = True
        timer.start()

    def progress(self, done: float, text: str = "") -> None:
        self._raise_if_stopped()
        self._on_progress(done, text)

    def publish(self, partial: object) -> None:
        self._on_partial(partial)

    def map(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]], at_once: int | None = None
    ) -> Iterator[tuple[int, T]]:
        most = min(self.worker_count, at_once or self.worker_count)
        waiting = enumerate(tasks)
        upcoming = next(waiting, None)
        busy: dict[Worker, int] = {}
        finished: list[tuple[int, T]] = []
        try:
            while True:
                while upcoming and len(busy) < most and (worker := self._borrow(not busy)):
                    busy[worker] = upcoming[0]
                    self._talk(worker.start, function, upcoming[1])
                    upcoming = next(waiting, None)
                # Results are handed over only now, so that the workers are busy meanwhile.
                while finished:
                    yield finished.pop(0)
                if not busy:
                    break
                finished = self._collect(busy)
            self._raise_if_stopped()
        finally:
            for worker in busy:
                self._let_go(worker, self._pool.replace)

    def _collect(self, busy: dict[Worker, int]) -> list[tuple[int, Any]]:
        ready = wait([worker.connection for worker in busy], _SECONDS_BETWEEN_LOOKS)
        finished = []
        for worker in [worker for worker in busy if worker.connection in ready]:
            message: Progress | Outcome = self._talk(receive, worker.connection)
            if isinstance(message, Progress):
                self._on_progress(message.done, message.text)
                continue
            finished.append((busy.pop(worker), message.result))
            self._let_go(worker, self._pool.give_back)
            if message.error:
                raise message.error
        return finished

    def _borrow(self, needed: bool) -> Worker | None:
        if self._stopped.is_set():
            return None
        worker = self._pool.borrow() if needed else self._pool.borrow_if_free()
        with self._lock:
            if worker and self._stopped.is_set():
                self._pool.give_back(worker)
                return None
            if worker:
                self._borrowed.add(worker)
        return worker

    def _let_go(self, worker: Worker, to: Callable[[Worker], None]) -> None:
        with self._lock:
            self._borrowed.remove(worker)
        to(worker)

    def _end_borrowed(self) -> None:
        with self._lock:
            for worker in self._borrowed:
                worker.end()

    def _talk(self, exchange: Callable[..., T], *arguments: Any) -> T:
        try:
            return exchange(*arguments)
        except (EOFError, OSError):
            self._raise_if_stopped()
            raise FourfoldError(
                "A background process ended unexpectedly, perhaps because memory ran out. "
                "Nothing is lost: try again, or use fewer rows or columns."
            ) from None

    def _raise_if_stopped(self) -> None:
        if self._stopped.is_set():
            raise Stopped


class Workers:
    """Worker processes that start at once, import the `warm` modules, and serve any number of jobs."""

    def __init__(self, count: int | None = None, warm: tuple[str, ...] = ()) -> None:
        self._pool = Pool(count or core_count(), warm)
        self._pool.fill()

    @property
    def process_ids(self) -> list[int | None]:
        return self._pool.process_ids

    def job(
        self,
        on_progress: Callable[[float, str], None] = _ignore,
        on_partial: Callable[[Any], None] = _ignore,
    ) -> WorkerJob:
        return WorkerJob(self._pool, on_progress, on_partial)

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
