"""Someone who presses, types and drags at random, in whichever window is in front."""

import logging
import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
    QTabBar,
    QWidget,
)

from engine.examples import EXAMPLES
from gui.results.plot_view import PlotView
from tests.gui.user import click, click_row, type_in

TYPED = ("0", "1", "2", "3", "0.3", "5%", "-1", "1e9", "abc", "<b>R&D $x_$", "")
# These leave the window, restyle every window, or only take long.
AVOIDED = (
    "Open",
    "Show in folder",
    "Open the folder",
    "Dark",
    "Light",
    "Same as the system",
    "Choose folder…",
)
CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
    PlotView,
)
LEFT = Qt.MouseButton.LeftButton


def log(*words):
    """pytest shows the steps when a test fails."""
    logging.warning(" ".join(map(str, words)))


class Misuser:
    def __init__(self, app, seed, folder):
        self.app, self.chance, self.folder = app, random.Random(seed), folder
        self.in_dialog = 0

    def act(self):
        app, dialog, roll = self.app, self.app.dialog, self.chance.random()
        self.in_dialog = self.in_dialog + 1 if dialog else 0
        if isinstance(dialog, QFileDialog):
            self.choose_file(dialog)
        elif dialog and self.in_dialog > 5 and not isinstance(dialog, QMessageBox):
            self.leave(dialog)
        elif dialog:
            self.use_any(dialog)
        elif not app.session.inputs:
            app.window.open_file(self.chance.choice(EXAMPLES).path)
        elif roll < 0.15:
            self.use_menu()
        elif roll < 0.3 and app.panel.run_button.isVisible() and app.panel.run_button.isEnabled():
            self.interrupt_a_run()
        elif roll < 0.5 and app.results.tabs.isVisible():
            app.results.tabs.pick(self.chance.choice(list(app.results.tabs.labels)))
        else:
            self.use_any(app.window)

    def interrupt_a_run(self):
        app = self.app
        folds = [
            each for each in app.panel.findChildren(QAbstractSpinBox) if each.accessibleName() == "Folds"
        ]
        if folds[0].isVisible():
            type_in(folds[0], str(self.chance.randint(2, 6)))
        click(app.panel.run_button)
        for _ in range(self.chance.randint(1, 2)):
            if not app.dialog:
                log("in the middle of the run:")
                self.use_menu() if self.chance.random() < 0.6 else self.use_any(app.window)

    def use_menu(self):
        entries = self.app.window.menuBar().findChildren(QAction)
        entry = self.chance.choice([each for each in entries if self.usable(each) and not each.menu()])
        log("menu", entry.text())
        if "Quit" in entry.text() and self.app.saving.safe_to_leave:
            return
        entry.trigger()

    def leave(self, dialog):
        main = [b for b in dialog.findChildren(QAbstractButton) if b.property("role") == "primary"]
        usable = [each for each in main if each.isVisible() and self.usable(each)]
        log("leave", type(dialog).__name__)
        click(usable[-1]) if usable and self.in_dialog < 12 else dialog.reject()

    def choose_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"saved-{self.chance.getrandbits(32)}"
        else:
            projects = sorted(self.folder.glob("*.fourfold"))
            path = self.chance.choice([*(example.path for example in EXAMPLES), *projects * 3])
        log("file", path.name)
        self.app.choose_file(path)

    def usable(self, control):
        text = control.text().replace("&", "") if isinstance(control, QAction | QAbstractButton) else "-"
        return control.isEnabled() and text not in AVOIDED and not (isinstance(control, QAction) and not text)

    def use_any(self, parent):
        controls = [
            each
            for each in parent.findChildren(QWidget)
            if isinstance(each, CONTROLS)
            and each.isVisible()
            and each.window() is parent
            and self.usable(each)
            and not isinstance(each.parent(), CONTROLS)
        ]
        control = self.chance.choice(controls)
        log(type(control).__name__, control.accessibleName() or control.property("text"))
        if isinstance(control, QAbstractButton):
            self.press(control)
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, self.chance.choice((Qt.Key.Key_Down, Qt.Key.Key_End, Qt.Key.Key_Up)))
        elif isinstance(control, QLineEdit | QAbstractSpinBox):
            type_in(control, self.chance.choice(TYPED), enter=False)
            QTest.keyClick(control, Qt.Key.Key_Tab)
        elif isinstance(control, QAbstractItemView):
            if rows := control.model().rowCount():
                click_row(control, self.chance.randrange(rows))
                QTest.keyClick(control, Qt.Key.Key_Space)
        else:
            start, end = (self.point_in(control) for _ in range(2))
            QTest.mousePress(control, LEFT, pos=start)
            QTest.mouseMove(control, end)
            QTest.mouseRelease(control, LEFT, pos=end)

    def press(self, button):
        menu = button.menu() if hasattr(button, "menu") else None
        if menu:
            menu.aboutToShow.emit()
            self.chance.choice([each for each in menu.actions() if each.text()]).trigger()
        else:
            button.click()
        if popup := QApplication.activePopupWidget():
            popup.close()

    def point_in(self, widget):
        return QPoint(
            round(self.chance.random() * widget.width()), round(self.chance.random() * widget.height())
        )
