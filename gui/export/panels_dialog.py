"""Composes a lettered figure from any views."""

from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from engine.analysis import Analysis
from engine.export.drawing.panels import MOST_PANELS, panels_of
from engine.export.exhibits import Built, Exhibit, build_exhibits, exhibits_of, first_panels
from engine.presentation.content import Content
from gui.export.image_dialog import ImageDialog
from gui.jobs import Jobs, Task
from gui.widgets import button, label


class PanelsDialog(ImageDialog):
    def __init__(self, parent: QWidget, jobs: Jobs, analysis: Analysis) -> None:
        super().__init__(parent, jobs, "Figure of several panels", "panels")
        self._analysis = analysis
        self._offered = exhibits_of(analysis)
        self._chosen = first_panels(analysis)
        self._built: dict[Exhibit, Built] = {}
        self._building: Task | None = None
        self._list = QListWidget()
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._adder = QComboBox(placeholderText="Add a panel…", maxVisibleItems=20)
        self._adder.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._adder.addItems([exhibit.label for exhibit in self._offered])
        self._adder.view().setMinimumWidth(min(600, self._adder.view().sizeHintForColumn(0) + 40))
        self._across = QSpinBox(minimum=1, maximum=4, value=2)
        self._titles = QCheckBox("Titles beside the letters")
        self._earlier = button("", lambda: self._move(-1), glyph="arrow-up")
        self._later = button("", lambda: self._move(1), glyph="arrow-down")
        self._remove = button("Remove", self._remove_current, glyph="trash")
        for arrow, name in ((self._earlier, "Move earlier"), (self._later, "Move later")):
            arrow.setAccessibleName(name)
            arrow.setToolTip(name)
        for field, name in (
            (self._list, "Panels"),
            (self._adder, "Add a panel"),
            (self._across, "Panels across"),
        ):
            field.setAccessibleName(name)
        self.columns.insertWidget(0, self._side())
        self.resize(1240, 640)
        self._adder.activated.connect(self._add)
        self._list.currentRowChanged.connect(self._enable)
        self._across.valueChanged.connect(self._compose)
        self._titles.toggled.connect(self._compose)
        self._relist(0)

    def _side(self) -> QWidget:
        side = QWidget()
        side.setFixedWidth(260)
        order, shape = QHBoxLayout(), QFormLayout()
        for action in (self._earlier, self._later, self._remove):
            order.addWidget(action)
        shape.addRow("Panels &across", self._across)
        layout = QVBoxLayout(side)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        for widget in (label("Panels", "heading"), self._adder, self._list):
            layout.addWidget(widget)
        layout.addLayout(order)
        layout.addLayout(shape)
        layout.addWidget(self._titles)
        return side

    def _add(self, position: int) -> None:
        self._chosen.append(self._offered[position])
        self._adder.setCurrentIndex(-1)
        self._relist(len(self._chosen) - 1)

    def _move(self, step: int) -> None:
        row = self._list.currentRow()
        self._chosen.insert(row + step, self._chosen.pop(row))
        self._relist(row + step)

    def _remove_current(self) -> None:
        row = self._list.currentRow()
        del self._chosen[row]
        self._relist(min(row, len(self._chosen) - 1))

    def _relist(self, current: int) -> None:
        self._list.clear()
        lettered = zip(ascii_uppercase, self._chosen, strict=False)
        self._list.addItems(
            [f"{letter}. {each.subject}\n{each.candidate}".strip() for letter, each in lettered]
        )
        self._list.setCurrentRow(current)
        self._enable()
        self._compose()

    def _enable(self) -> None:
        row = self._list.currentRow()
        self._earlier.setEnabled(row > 0)
        self._later.setEnabled(0 <= row < len(self._chosen) - 1)
        self._remove.setEnabled(row >= 0)
        self._adder.setEnabled(len(self._chosen) < MOST_PANELS)

    def _compose(self) -> None:
        if self._building:
            self._building.stop()
        if wanted := [exhibit for exhibit in self._chosen if exhibit not in self._built]:
            self._say("Working out the panels…")
            self._building = self.jobs.start(
                build_exhibits,
                self._analysis,
                wanted,
                done=self._keep,
                failed=self._say,
                progress=lambda share, _: self._say(f"Working out the panels… {share:.0%}"),
                owner=self,
            )
            return
        contents: list[Content] = []
        for letter, exhibit in zip(ascii_uppercase, self._chosen, strict=False):
            built = self._built[exhibit]
            if built.content is None:
                self._say(f"Panel {letter} cannot be made. {built.failure}")
                return
            contents.append(built.content)
        if contents:
            self.show_content(panels_of(contents, self._across.value(), self._titles.isChecked()))
        else:
            self._say("Add the first panel from the list on the left.")

    def _keep(self, built: list[Built]) -> None:
        self._built |= {each.exhibit: each for each in built}
        self._compose()

    def _say(self, message: str) -> None:
        self.show_content(None)
        self.preview.say(message)
