"""What long work sees of whoever runs it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Stopped(BaseException):
    """The user pressed Stop. It is no `Exception`, so that code which survives a failure lets it pass."""


@dataclass(frozen=True, eq=False)
class Shared(Generic[T]):
    """Marks a large argument that many tasks take: each worker receives it once and keeps it.

    The task's function is given `value` itself.
    """

    value: T


class Job:
    """Runs each task at once in the calling process. `engine.jobs.workers` runs them in other processes.

    A task is a module-level function with arguments that can be pickled. It may take a `Job` too: pass
    this one, and in a worker it arrives as a job that reports its progress here and runs tasks in place.
    """

    worker_count = 1

    def progress(self, done: float, text: str = "") -> None:
        """Reports the share of the work that is done. Raises `Stopped` after Stop."""

    def publish(self, partial: object) -> None:
        """Hands over a result that can be shown while the work goes on."""

    def map(
        self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]], at_once: int | None = None
    ) -> Iterator[tuple[int, T]]:
        """Yields each task's position and result as it finishes. Tasks start in the order given.

        `at_once` limits how many workers take part, for tasks that need much memory.
        """
        for position, arguments in enumerate(tasks):
            yield position, function(*(a.value if isinstance(a, Shared) else a for a in arguments))

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        [(_, result)] = self.map(function, [arguments])
        return result
