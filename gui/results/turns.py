"""Spreads slow drawing over turns of the event loop, so that clicks and keys are served in between."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid


class Turns:
    """Takes one step of one owner's work in each turn, oldest owner first."""

    def __init__(self) -> None:
        self._work: dict[QObject, Iterator[None]] = {}
        self._booked = False

    def start(self, owner: QObject, steps: Iterator[None]) -> None:
        """These steps take the place of any that the owner has left."""
        self._work[owner] = steps
        self._book()

    def cancel(self, owner: QObject) -> None:
        self._work.pop(owner, None)

    def _book(self) -> None:
        if self._work and not self._booked:
            self._booked = True
            QTimer.singleShot(0, self._step)

    def _step(self) -> None:
        self._booked = False
        if not self._work:
            return
        owner, steps = next(iter(self._work.items()))
        more = False
        try:
            more = isValid(owner) and next(steps, False) is None
        finally:
            if not more and self._work.get(owner) is steps:
                del self._work[owner]
            self._book()


TURNS = Turns()
