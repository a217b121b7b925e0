"""The order in which tasks start, and which candidates each one's end completes."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from engine.validation.tasks import Task


class Schedule:
    """Takes the tasks that each candidate needs, by key. `first` belongs to none, and starts before all.

    The quickest candidates go first, so that there is soon something to look at. But a task so long that
    the other workers would stand idle at the end starts at once.
    """

    def __init__(self, needs: Mapping[str, Sequence[Task]], first: Task, workers: int) -> None:
        quickest_first = sorted(needs, key=lambda key: sum(task.seconds for task in needs[key]))
        self._open = {key: set(needs[key]) for key in quickest_first}
        tasks = [*dict.fromkeys(task for key in quickest_first for task in needs[key])]
        share = sum(task.seconds for task in tasks) / workers
        long = sorted((t for t in tasks if t.seconds > share / 2 and not t.after), key=lambda t: -t.seconds)
        self._first = first
        self._waiting = deque(dict.fromkeys([*long[: workers - 1], *([] if first.done else [first]), *tasks]))
        self._seconds = sum(task.seconds for task in self._waiting)
        self._seconds_done = 0.0

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def current(self) -> str | None:
        """The candidate that should end next."""
        return next(iter(self._open), None)

    @property
    def share_done(self) -> float:
        return min(1.0, self._seconds_done / self._seconds) if self._seconds else 1.0

    def startable(self) -> Iterator[Task]:
        """Looks again before each task, since results arrive meanwhile. Ends when all the rest must wait."""
        while task := next((t for t in self._waiting if all(each.done for each in t.after)), None):
            self._waiting.remove(task)
            yield task

    def finish(self, task: Task) -> None:
        self._seconds_done += task.seconds
        for left in self._open.values():
            left.discard(task)

    def completed(self) -> list[str]:
        """Closes the candidates that need nothing more."""
        keys = [key for key, left in self._open.items() if not left]
        for key in keys:
            del self._open[key]
        return keys

    def fail(self, task: Task) -> list[str]:
        """Closes the candidates that needed the task, and drops the work that only they needed."""
        keys = [key for key, left in self._open.items() if task in left]
        for key in keys:
            del self._open[key]
        needed = {self._first}.union(*self._open.values())
        self._seconds_done += task.seconds + sum(t.seconds for t in self._waiting if t not in needed)
        self._waiting = deque(each for each in self._waiting if each in needed)
        return keys
