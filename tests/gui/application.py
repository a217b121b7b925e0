"""The whole window, used as a person uses it."""

import time

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QTableView

from gui.background import Background
from gui.main_window import MainWindow
from gui.wizard.wizard import ImportWizard
from tests.gui.user import click, press, shown_text

_PATIENCE_SECONDS = 180


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "The window never got there"
        # QTest.qWait would keep the interpreter's lock from the jobs' threads.
        time.sleep(0.005)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Application:
    def __init__(self, workers, file=None):
        background = Background(workers)
        self.window = MainWindow(background, file)
        self.window.showNormal()
        self.window.resize(1366, 740)
        wait_until(lambda: "work" in vars(self.window))
        work = self.window.work
        self.session, self.saving = work.session, work.saving
        self.panel, self.results = work.space.panel, work.space.results
        self.settle()

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def settle(self):
        """Waits until nothing is being worked out or drawn, and nothing is about to be."""

        def quiet():
            timers = (self.dialog or self.results).findChildren(QTimer)
            soon = any(each.isActive() and each.isSingleShot() and each.interval() < 1000 for each in timers)
            drawn = not self.results.tabs.isVisible() or self.results.page.up_to_date
            calm.append(not self.session.jobs.busy and not soon and drawn)
            return calm[-3:] == [True] * 3

        calm = []
        wait_until(quiet)

    def menu_entry(self, text):
        [entry] = [a for a in self.window.findChildren(QAction) if a.text().replace("&", "") == text]
        return entry

    def menu(self, text):
        entry = self.menu_entry(text)
        assert entry.isEnabled(), f"{text} is greyed out"
        entry.trigger()

    def answer(self, text):
        press(self.dialog, text)

    def choose_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def open(self, path):
        self.menu("Open…")
        self.choose_file(path)
        self.settle()

    def to_question(self, path):
        self.open(path)
        wizard = self.dialog
        assert isinstance(wizard, ImportWizard)
        for _ in range(2):
            click(wizard.next_button)
            self.settle()
        return wizard

    def finish(self):
        self.settle()
        self.answer("Finish")
        self.settle()

    def analyse(self, path):
        self.to_question(path)
        self.finish()

    def save_as(self, path):
        self.menu("Save project as…")
        self.choose_file(path)
        self.settle()

    def show(self, tab, view=None):
        tabs = self.results.tabs
        place = tabs.bar.tabRect(list(tabs.labels.values()).index(tab))
        if tabs.bar.isVisible():
            QTest.mouseClick(tabs.bar, Qt.MouseButton.LeftButton, pos=place.center())
        else:
            tabs.pick(next(name for name, text in tabs.labels.items() if text == tab))
        if view:
            press(self.results.page.picker, view)
        self.settle()
        return self.results.page

    def rows(self):
        """The rows of the tables on display, by their first cell."""
        models = [each.model() for each in self.results.page.findChildren(QTableView) if each.isVisible()]
        rows = [
            [model.index(row, column).data() for column in range(model.columnCount())]
            for model in models
            for row in range(model.rowCount())
        ]
        return {row[0]: row[1:] for row in rows}

    def text(self):
        return shown_text(self.dialog or self.window)

    def throw_away(self):
        """As in a crash, the copy for recovery stays."""
        self.saving.copy_timer.stop()
        self.session.jobs.stop_all()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
