"""A row of choices of which one is on: the tabs, or the views of a tab. All of them can always be reached."""

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QTabBar, QWidget

from gui.forms.fields import Choice
from gui.widgets import literal

_TAB_STYLES = ("", "QTabBar::tab { padding: 9px 4px; }")
_PILL_STYLE = "QPushButton:!checked { color: palette(placeholder-text); }"
_MARGIN, _GAP = 8, 2


class Picker(QWidget):
    """The user's pick returns when it is offered again."""

    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.labels: dict[str, str] = {}
        self._wanted = ""

    @property
    def current(self) -> str:
        return self._wanted if self._wanted in self.labels else next(iter(self.labels))

    def offer(self, labels: dict[str, str]) -> None:
        """`labels` are by name. With only one there is nothing to pick, and nothing is shown."""
        if labels != self.labels:
            self.labels = labels
            self._build()
            self._mark(self._place)
        self.setVisible(len(labels) > 1)

    def pick(self, name: str) -> None:
        earlier, self._wanted = self.labels and self.current, name
        if self.labels and self.current != earlier:
            self._mark(self._place)
            self.picked.emit()

    def step(self, by: int) -> None:
        self._pick_at((self._place + by) % len(self.labels))

    @property
    def _place(self) -> int:
        return list(self.labels).index(self.current)

    def _pick_at(self, place: int) -> None:
        self.pick(list(self.labels)[place])

    def _build(self) -> None:
        raise NotImplementedError

    def _mark(self, place: int) -> None:
        raise NotImplementedError


class Tabs(Picker):
    """In a narrow window they close up, and then give way to a list."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bar, self.list = QTabBar(), Choice(name)
        self.bar.setAccessibleName(name)
        self.bar.setExpanding(False)
        self.list.setFixedWidth(280)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(_MARGIN, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addWidget(self.list)
        layout.addStretch()
        self.setFixedHeight(self.fontMetrics().height() + 20)
        self.bar.currentChanged.connect(self._pick_at)
        self.list.activated.connect(self._pick_at)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _build(self) -> None:
        with QSignalBlocker(self.bar):
            while self.bar.count():
                self.bar.removeTab(0)
            for text in self.labels.values():
                self.bar.addTab(literal(text))
        self.list.offer((text, name) for name, text in self.labels.items())
        self._fit()

    def _mark(self, place: int) -> None:
        with QSignalBlocker(self.bar):
            self.bar.setCurrentIndex(place)
        self.list.setCurrentIndex(place)

    def _fit(self) -> None:
        for style in _TAB_STYLES:
            self.bar.setStyleSheet(style)
            if fits := self.bar.sizeHint().width() + _MARGIN <= self.width():
                break
        self.bar.setVisible(fits)
        self.list.setVisible(not fits)


class Pills(Picker):
    """They run on into a second line where one is too short. The arrow keys move among them."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setStyleSheet(_PILL_STYLE)
        self.buttons: dict[str, QPushButton] = {}
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self._pick_at)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _build(self) -> None:
        for old in self.buttons.values():
            self._group.removeButton(old)
            old.hide()
            old.deleteLater()
        self.buttons = {name: QPushButton(literal(text), self) for name, text in self.labels.items()}
        for place, pill in enumerate(self.buttons.values()):
            pill.setProperty("role", "quiet")
            pill.setCheckable(True)
            self._group.addButton(pill, place)
            pill.show()
        self._arrange()

    def _mark(self, place: int) -> None:
        self._group.button(place).setChecked(True)

    def _arrange(self) -> None:
        left = top = bottom = 0
        for pill in self.buttons.values():
            size = pill.sizeHint()
            if left and left + size.width() > self.width():
                left, top = 0, bottom + _GAP
            pill.setGeometry(left, top, size.width(), size.height())
            left, bottom = left + size.width() + _GAP, top + size.height()
        self.setFixedHeight(bottom)
