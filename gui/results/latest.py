"""Keeps the result of a job in step with settings that change faster than it runs."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from gui.jobs import Jobs, Task


class Latest(QObject):
    """Runs one job at a time. Of those asked for meanwhile, only the last is run.

    Stopping a job would end its worker, and with it the fitted model that the next one needs.
    """

    def __init__(
        self, parent: QObject, jobs: Jobs, done: Callable[[Any], object], failed: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self._jobs, self._done, self._failed = jobs, done, failed
        self._task: Task | None = None
        self._next: tuple[Any, ...] = ()
        self._unwanted = False

    @property
    def busy(self) -> bool:
        """Whether a result is still to come. `done` may be called with an earlier one before it."""
        return bool(self._next) or (self._task is not None and not self._unwanted)

    def start(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._next = (function, *arguments)
        self._go_on()

    def drop(self) -> None:
        """Nothing that was asked for so far is reported."""
        self._next, self._unwanted = (), True

    def stop(self) -> None:
        if self._task:
            self._task.stop()
        self._task, self._next = None, ()

    def _go_on(self) -> None:
        if self._next and not self._task:
            work, self._next, self._unwanted = self._next, (), False
            self._task = self._jobs.start(
                *work,
                done=lambda result: self._end(self._done, result),
                failed=lambda message: self._end(self._failed, message),
                owner=self,
            )

    def _end(self, report: Callable[[Any], object], news: object) -> None:
        wanted, self._task = not self._unwanted, None
        self._go_on()
        if wanted:
            report(news)
