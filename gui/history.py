"""The states that Undo and Redo move between."""

from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_STEPS = 100


class History(Generic[T]):
    def __init__(self) -> None:
        self._past: list[T] = []
        self._future: list[T] = []

    @property
    def can_go_back(self) -> bool:
        return len(self._past) > 1

    @property
    def can_go_forward(self) -> bool:
        return bool(self._future)

    def record(self, state: T) -> bool:
        """Whether the state was new."""
        if self._past[-1:] == [state]:
            return False
        self._past = [*self._past[-_MOST_STEPS:], state]
        self._future = []
        return True

    def back(self) -> T | None:
        if not self.can_go_back:
            return None
        self._future.append(self._past.pop())
        return self._past[-1]

    def forward(self) -> T | None:
        if not self.can_go_forward:
            return None
        self._past.append(self._future.pop())
        return self._past[-1]
