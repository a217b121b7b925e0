"""What the pane asks of the page behind each tab."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.analysis import Analysis, Request
from engine.evaluation.counts import are_counts
from gui.session import Session


def has_cases(analysis: Analysis) -> bool:
    """The rows behind four typed counts are nobody's."""
    return not are_counts(analysis.inputs)


class Page(QWidget):
    # The page wants to be refreshed, because the user picked something else on it.
    turned = Signal()
    # The true and the predicted class of a cell of the confusion matrix.
    cell_clicked = Signal(int, int)
    # The name of a view that the user wants to see on its own tab.
    view_asked = Signal(str)
    # The page has started a run, whose results are best seen on the first tab.
    run_started = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    @property
    def up_to_date(self) -> bool:
        """Whether all that the page was last asked to show is on it."""
        raise NotImplementedError

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        """Called only while the page is on display. `settled` is False in the middle of a drag."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drops all that was made from the results, so that nothing old is seen when the page comes back."""
        raise NotImplementedError

    def requests(self, analysis: Analysis) -> Sequence[Request[Any]]:
        return ()

    def copy(self) -> None:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError
