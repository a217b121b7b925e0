"""One candidate in the panel: its colour, its name, and its AUC or why it has none."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QToolButton, QWidget

from gui.forms.arranging import fill, row
from gui.forms.messages import Elided, Remark
from gui.theme import set_icon
from gui.widgets import button, label, tooltip


@dataclass(frozen=True)
class Standing:
    name: str
    colour: str
    result: str
    failure: str
    shown: bool


@dataclass(frozen=True)
class RowActions:
    show: Callable[[], object]
    edit: Callable[[], object]
    duplicate: Callable[[], object]
    remove: Callable[[], object]


class CandidateRow(QWidget):
    def __init__(self, actions: RowActions) -> None:
        super().__init__()
        self.button = button("", actions.show, "quiet")
        self.button.setCheckable(True)
        # Two of one model differ at the end of their names.
        self.name = Elided(cut=Qt.TextElideMode.ElideMiddle)
        self.result = label(role="muted")
        self.failure = Remark(role="error")
        self.failure.setContentsMargins(26, 0, 4, 0)
        self._mend = row(button("Settings…", actions.edit, "link"), None)
        self._mend.setContentsMargins(17, 0, 0, 0)
        self._swatch = QFrame()
        self._swatch.setFixedSize(10, 10)
        inside = QHBoxLayout(self.button)
        inside.setContentsMargins(8, 0, 6, 0)
        inside.setSpacing(8)
        for part in (self._swatch, self.name, self.result):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            inside.addWidget(part, int(part is self.name))
        self.button.setFixedHeight(self.fontMetrics().height() + 14)
        self.menu = QMenu(self)
        self.menu.addAction("Settings…", actions.edit)
        self.menu.addAction("Duplicate…", actions.duplicate)
        self.remove_action = self.menu.addAction("Remove", actions.remove)
        self.more = QToolButton()
        set_icon(self.more, "dots-three-outline-vertical-fill")
        self.more.clicked.connect(
            lambda: self.menu.popup(self.more.mapToGlobal(QPoint(0, self.more.height())))
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.menu.popup(self.mapToGlobal(at)))
        delete = QShortcut(QKeySequence.StandardKey.Delete, self, self.remove_action.trigger)
        delete.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        fill(
            self,
            row(self.button, self.more, spacing=0, grow=self.button),
            self.failure,
            self._mend,
            spacing=0,
        )

    def show_standing(self, standing: Standing, removable: bool) -> None:
        self.name.setText(standing.name)
        self.result.setText(standing.result)
        self.failure.say(standing.failure)
        self._mend.setVisible(bool(standing.failure))
        self._swatch.setStyleSheet(f"background: {standing.colour}; border-radius: 5px;")
        self.button.setChecked(standing.shown)
        self.button.setToolTip(tooltip(standing.name))
        self.button.setAccessibleName(f"{standing.name}, {standing.failure or standing.result}".strip(", "))
        self.more.setAccessibleName(f"Options for {standing.name}")
        self.remove_action.setEnabled(removable)
