"""Drives the real window with mouse events and times it: xvfb-run -a uv run benchmarks/window.py [NAME ...].

Times are by the clock. Those in brackets are the processor time of the window's own thread, which other
programs on the computer do not disturb. Memory is summed over the window and its workers, and needs Linux.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPoint, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget
from scale import megabytes, simulated_file

from gui.background import Background
from gui.theme import THEME
from tests.gui.application import Application
from tests.gui.user import click, press

LEFT = Qt.MouseButton.LeftButton
FRAMES, RUNS, RUNS_TO_FILL_CACHES = 60, 50, 10


@dataclass(frozen=True, order=True)
class Span:
    clock: float
    processor: float

    @staticmethod
    def now() -> "Span":
        return Span(time.perf_counter(), time.thread_time())

    def since(self) -> "Span":
        now = Span.now()
        return Span(now.clock - self.clock, now.processor - self.processor)

    def __str__(self) -> str:
        return f"{1000 * self.clock:,.0f} ms ({1000 * self.processor:,.0f})"


def spin(condition: Callable[[], object]) -> None:
    """Runs the event loop, without the pauses of polling, until the condition holds and is painted."""
    pulse = QTimer(interval=2)
    pulse.start()
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


@contextmanager
def longest_stall(doing: str) -> Iterator[None]:
    gaps, last = [], Span.now()

    def beat() -> None:
        nonlocal last
        gaps.append(last.since())
        last = Span.now()

    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(beat)
    heart.start()
    yield
    beat()
    heart.stop()
    print(f"Longest stall while {doing}: {Span(max(gaps).clock, max(gap.processor for gap in gaps))}")


def study(app: Application, path: Path) -> None:
    app.session.open(None)
    app.analyse(path)
    assert app.session.complete, app.session.error


def first_result(app: Application, folder: Path) -> None:
    figures, plots = [], []
    for columns in range(20, 25):
        app.session.open(None)
        wizard = app.to_question(simulated_file(folder, 5_000, columns))
        start = Span.now()
        click(wizard.next_button)
        spin(app.results.tabs.isVisible)
        figures.append(start.since())
        spin(lambda: not app.session.running and app.results.page.up_to_date)
        plots.append(start.since())
        app.settle()
    for name, spans in (("the first result", figures), ("all four plots", plots)):
        print(f"Finish to {name}, 5,000 rows: median {statistics.median_low(spans)}, longest {max(spans)}")


def frames_a_second(app: Application, target: QWidget) -> str:
    """Each frame is a move of the mouse that changes the threshold, waited for until it is painted."""
    places = [
        QPoint(round(target.width() * (0.25 + 0.25 * frame / FRAMES)), target.height() // 2)
        for frame in range(FRAMES + 1)
    ]
    QTest.mousePress(target, LEFT, pos=places[0])
    app.settle()
    start, thresholds = Span.now(), []
    for place in places[1:]:
        QTest.mouseMove(target, place)
        spin(lambda: app.results.page.up_to_date)
        thresholds.append(app.results.bar.number.text())
    spent, frames = start.since(), len(set(thresholds))
    QTest.mouseRelease(target, LEFT, pos=places[-1])
    app.settle()
    return f"{frames / spent.clock:.0f} ({frames / spent.processor:.0f}) frames a second"


def tabs_and_drags(app: Application, folder: Path) -> None:
    study(app, simulated_file(folder, 100_000, 10))
    pane = app.results
    names = list(pane.tabs.labels)
    print("100,000 rows: each tab opened until it is wholly drawn, and the slider dragged on it")
    for name in (*names[1:], names[0]):
        start = Span.now()
        QTest.mouseClick(pane.tabs.bar, LEFT, pos=pane.tabs.bar.tabRect(names.index(name)).center())
        spin(lambda: pane.page.up_to_date)
        opening = start.since()
        app.settle()
        print(f"  {pane.tabs.labels[name]:18}{opening!s:18}{frames_a_second(app, pane.bar.slider)}")
    for tab in ("ROC", "Density"):
        print(f"  A drag on the {tab} figure: {frames_a_second(app, app.show(tab).frame.plot)}")


def saved_as(app: Application, path: Path, doing: str) -> None:
    """The file dialog is the system's, so its own opening is not timed."""
    spin(lambda: isinstance(app.dialog, QFileDialog))
    with longest_stall(doing):
        app.choose_file(path)
        app.settle()
    assert path.exists()


def read_and_run(app: Application, folder: Path, rows: int, columns: int) -> None:
    path = simulated_file(folder, rows, columns)
    app.session.open(None)
    app.menu("Open…")
    app.settle()
    with longest_stall(f"reading {rows:,} x {columns:,}"):
        app.choose_file(path)
        app.settle()
        for _ in range(2):
            app.answer("Next")
            app.settle()
    with longest_stall("running"):
        app.finish()


def wide(app: Application, folder: Path) -> None:
    read_and_run(app, folder, 200, 20_000)


def stalls(app: Application, folder: Path) -> None:
    read_and_run(app, folder, 1_000_000, 10)
    with longest_stall("listing, sorting and scrolling the cases"):
        table = app.show("Cases").table
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Space, *[Qt.Key.Key_PageDown] * 20):
            QTest.keyClick(table, key)
            app.settle()
    press(app.results.page, "Save rows")
    saved_as(app, folder / "cases.csv", "exporting the cases")
    app.menu("Save project as…")
    saved_as(app, folder / "study.fourfold", "saving the project")
    app.menu("Report…")
    app.answer("&Save report…")
    saved_as(app, folder / "report.docx", "exporting the report")


def memory(app: Application, folder: Path) -> None:
    """Each run has a seed of its own, so that nothing comes from a cache, and is looked at on three tabs."""
    study(app, simulated_file(folder, 5_000, 20))
    sizes = []
    for seed in range(2, 2 + RUNS_TO_FILL_CACHES + RUNS):
        app.session.set_study(replace(app.session.inputs.study, seed=seed))
        click(app.panel.run_button)
        for tab in ("ROC", "Cases", "Summary"):
            app.show(tab)
        gc.collect()
        sizes.append(megabytes(os.getpid()))
    every_tenth = ", ".join(f"{size:,.0f}" for size in sizes[RUNS_TO_FILL_CACHES - 1 :: 10])
    print(f"Memory after every tenth of {len(sizes)} runs: {every_tenth} MB")


MEASUREMENTS = {
    "first-result": first_result,
    "tabs": tabs_and_drags,
    "stalls": stalls,
    "wide": wide,
    "memory": memory,
}


def main() -> None:
    application = QApplication([])
    application.setOrganizationName("Fourfold")
    application.setApplicationName("Fourfold benchmark")
    QStandardPaths.setTestModeEnabled(True)
    THEME.apply(application, dark=False)
    background = Background()
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        app = Application(background.workers())
        try:
            for name in sys.argv[1:] or MEASUREMENTS:
                MEASUREMENTS[name](app, Path(scratch))
        finally:
            app.window.work.end()
            background.close()


if __name__ == "__main__":
    main()
