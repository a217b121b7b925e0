"""Runs the engine's jobs off the window's thread and brings their news back to it."""

import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from engine.jobs import Job, Stopped
from engine.jobs.workers import Workers
from engine.notes import FourfoldError

_UNEXPECTED = "Something went wrong that Fourfold did not expect."


class Task:
    """A job under way. Once it is stopped, none of its callbacks is called."""

    def __init__(self, stop_job: Callable[[], None]) -> None:
        self.running = True
        self._stop_job = stop_job

    def stop(self) -> None:
        if self.running:
            self.running = False
            self._stop_job()


class Jobs(QObject):
    _news = Signal(object)

    def __init__(self, workers: Callable[[], Workers], parent: QObject | None = None) -> None:
        """`workers` is called for each job, so that the processes can start after the window is shown."""
        super().__init__(parent)
        self._workers = workers
        self._threads: dict[Task, threading.Thread] = {}
        self._news.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return any(task.running for task in self._threads)

    def start(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        done: Callable[[Any], object],
        failed: Callable[[str], object],
        progress: Callable[[float, str], object] | None = None,
        partial: Callable[[Any], object] | None = None,
        owner: QObject | None = None,
        in_worker: bool = False,
    ) -> Task:
        """Calls `function(job, *arguments)` on a thread, or wholly `in_worker`; callbacks come on this one.

        `failed` gets the message to show. The job stops once its `owner` is deleted.
        """

        def tell(callback: Callable[..., object] | None, *news: object, last: bool = False) -> None:
            def deliver() -> None:
                if owner is not None and not isValid(owner):
                    task.stop()
                wanted = task.running
                if last:
                    task.running = False
                    self._threads.pop(task, None)
                if wanted and callback:
                    callback(*news)

            self._news.emit(deliver)

        def unexpected(error: Exception) -> None:
            failed(_UNEXPECTED)
            raise error

        def work(job: Job) -> None:
            try:
                result = job.call(function, job, *arguments) if in_worker else function(job, *arguments)
            except Stopped:
                tell(None, last=True)
            except FourfoldError as error:
                tell(failed, str(error), last=True)
            except Exception as error:
                tell(unexpected, error, last=True)
            else:
                tell(done, result, last=True)

        job = self._workers().job(
            lambda share, text: tell(progress, share, text), lambda result: tell(partial, result)
        )
        task = Task(job.stop)
        self._threads[task] = threading.Thread(target=work, args=(job,), daemon=True)
        self._threads[task].start()
        return task

    def stop_all(self) -> None:
        """Stops every job and waits for its thread to end."""
        for task in self._threads:
            task.stop()
        while self._threads:
            self._threads.popitem()[1].join()

    def _deliver(self, deliver: Callable[[], None]) -> None:
        deliver()
