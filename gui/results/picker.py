"""A row of choices of which one is on: the tabs, or the views of a tab."""

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QWidget

from gui.forms.fields import Choice
from gui.widgets import literal

_PILLS = """
QTabBar::tab { border: 1px solid transparent; border-radius: 6px; padding: 4px 8px; margin-right: 2px; }
QTabBar::tab:selected { background: palette(highlight); border-color: transparent; }
QTabBar::tab:selected:focus { border-color: palette(link); }
"""


class Picker(QWidget):
    """Where the row does not fit, a list takes its place. The user's pick returns when it is offered again."""

    picked = Signal()

    def __init__(self, name: str, pills: bool = True) -> None:
        super().__init__()
        self.bar, self.list = QTabBar(), Choice(name)
        self.bar.setAccessibleName(name)
        self.bar.setExpanding(False)
        self.bar.setStyleSheet(_PILLS if pills else "")
        self.list.setFixedWidth(280)
        self._labels: dict[str, str] = {}
        self._wanted = ""
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0 if pills else 8, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addWidget(self.list)
        layout.addStretch()
        self.bar.currentChanged.connect(self._pick)
        self.list.activated.connect(self.bar.setCurrentIndex)

    @property
    def current(self) -> str:
        return list(self._labels)[self.bar.currentIndex()]

    def offer(self, labels: dict[str, str]) -> None:
        """`labels` are by name. With only one there is nothing to pick, and nothing is shown."""
        if labels != self._labels:
            self._labels = labels
            with QSignalBlocker(self.bar):
                while self.bar.count():
                    self.bar.removeTab(0)
                for text in labels.values():
                    self.bar.addTab(literal(text))
                self.bar.setCurrentIndex(list(labels).index(self._wanted) if self._wanted in labels else 0)
            self.list.offer((text, name) for name, text in labels.items())
            self.list.show_value(self.current)
            self._fit()
        self.setVisible(len(labels) > 1)

    def pick(self, name: str) -> None:
        self.bar.setCurrentIndex(list(self._labels).index(name))

    def step(self, by: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + by) % max(1, self.bar.count()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        fits = self.bar.sizeHint().width() + 8 <= self.width()
        self.bar.setVisible(fits)
        self.list.setVisible(not fits)

    def _pick(self) -> None:
        self._wanted = self.current
        self.list.show_value(self._wanted)
        self.picked.emit()
