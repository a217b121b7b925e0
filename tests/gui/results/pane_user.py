"""The results pane alone, at the size it has on a 1366×768 screen."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from gui.results.pane import ResultsPane
from tests.gui.application import wait_until
from tests.gui.user import press, shown_text

LEFT = Qt.MouseButton.LeftButton
NAME = Qt.ItemDataRole.AccessibleTextRole


class PaneUser:
    def __init__(self, session):
        self.session, self.pane = session, ResultsPane(session)
        self.pane.resize(1066, 670)
        self.pane.show()
        self.pane.activateWindow()
        self.bar = self.pane.bar

    @property
    def page(self):
        return self.pane.page

    def run(self, inputs):
        self.session.open(inputs)
        self.session.run()
        self.settle()
        assert self.session.complete
        assert not self.session.analysis.run.failures

    def settle(self):
        def quiet():
            due = any(timer.isActive() for timer in self.pane.findChildren(QTimer) if timer.isSingleShot())
            drawn = not self.pane.tabs.isVisible() or self.page.up_to_date
            calm.append(drawn and not self.session.jobs.busy and not due)
            return calm[-2:] == [True] * 2

        calm = []
        wait_until(quiet)

    def show(self, tab, view=None):
        bar = self.pane.tabs.bar
        assert bar.isVisible()
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(list(self.pane.tabs.labels.values()).index(tab)).center())
        if view:
            press(self.page.picker, view)
        self.settle()
        return self.page

    def text(self):
        return shown_text(self.pane)

    def choose_file(self, path):
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()


def place_of(plot, x, y):
    """Where a point of a plot's data is in its widget."""
    figure = plot.picture.figure
    across, up = figure.transFigure.inverted().transform(plot.picture.drawn.axes.transData.transform((x, y)))
    return QPoint(round(across * plot.width()), round((1 - up) * plot.height()))


def rows_of(table):
    model = table.model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def column_of(table, heading):
    model = table.model()
    headings = [model.headerData(at, Qt.Orientation.Horizontal, NAME) for at in range(model.columnCount())]
    return [row[headings.index(heading)] for row in rows_of(table)]
