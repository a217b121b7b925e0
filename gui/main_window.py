"""The main window: the start page, and in its place the workspace once there is work."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QObject, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFileOpenEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from gui.background import Background
from gui.menus import Menus
from gui.recovery import abandoned_slot
from gui.start_page import StartPage
from gui.theme import THEME
from gui.toast import Toast

if TYPE_CHECKING:
    from gui.work import Work

_FIRST_SIZE, _ROOM_FOR_FRAME = QSize(1366, 820), QSize(40, 70)
_MILLISECONDS_BETWEEN_LOOKS = 20


class MainWindow(QMainWindow):
    def __init__(self, background: Background, file: Path | None = None) -> None:
        super().__init__()
        self._background, self._first_file = background, file
        self._painted = self._may_close = False
        self.start_page = StartPage()
        self.start_page.open_requested.connect(lambda: self.work.opening.choose_file())
        self.start_page.paste_requested.connect(lambda: self.work.opening.paste())
        self.start_page.counts_requested.connect(lambda: self.work.opening.type_counts())
        self.start_page.file_chosen.connect(self.open_file)
        self.start_page.recovery_answered.connect(self._answer_recovery)
        self._abandoned = abandoned_slot()
        self.start_page.recovery.setVisible(self._abandoned is not None)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(self._pages)
        self.toast = Toast(self)
        self.menus = Menus(self)
        self.setWindowTitle("Fourfold")
        self.setAcceptDrops(True)
        geometry = QSettings().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize() - _ROOM_FOR_FRAME
            self.resize(_FIRST_SIZE.boundedTo(room))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @cached_property
    def work(self) -> "Work":
        # A click can come before the engine has loaded.
        self.setCursor(Qt.CursorShape.WaitCursor)
        self._background.workers()
        from gui.work import Work

        work = Work(self._background, self)
        self.unsetCursor()
        self._pages.addWidget(work.space)
        session = work.session
        for signal in (session.inputs_changed, session.analysis_changed, session.running_changed):
            signal.connect(self._follow_work)
        work.saving.changed.connect(self._follow_work)
        work.saving.announced.connect(self.toast.say)
        return work

    def open_file(self, path: Path) -> None:
        self.work.opening.open_file(path)

    def close_work(self) -> None:
        def close() -> None:
            self.work.session.open(None)
            self.work.saving.begin(None)
            self.start_page.show_recent()

        self.work.saving.when_safe_to_leave(close)

    def show_help(self, page: str = "") -> None:
        from gui.help_window import HelpWindow

        (self.findChild(HelpWindow) or HelpWindow(self)).show_page(page)

    def show_about(self) -> None:
        from gui.about_dialog import AboutDialog

        AboutDialog(self).open()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._load)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            self.open_file(path)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.open_file(Path(event.file()))
        return super().eventFilter(watched, event)

    def closeEvent(self, event: QCloseEvent) -> None:
        def allow() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)

        started = "work" in vars(self)
        if started and not self._may_close and not self.work.saving.safe_to_leave:
            event.ignore()
            self.work.saving.when_safe_to_leave(allow)
            return
        QSettings().setValue("geometry", self.saveGeometry())
        if started:
            self.work.end()

    def _load(self) -> None:
        self._background.start()
        self.start_page.show_icons()
        THEME.changed.connect(self.start_page.show_icons)
        self._wait_for_engine()

    def _wait_for_engine(self) -> None:
        if not self._background.loaded:
            QTimer.singleShot(_MILLISECONDS_BETWEEN_LOOKS, self, self._wait_for_engine)
            return
        self._follow_work()
        if self._first_file:
            self.open_file(self._first_file)

    def _follow_work(self) -> None:
        session, saving = self.work.session, self.work.saving
        self.menus.follow(session)
        self._pages.setCurrentWidget(self.work.space if session.inputs else self.start_page)
        name = saving.name
        self.setWindowTitle(f"{'*' * saving.unsaved}{name} – Fourfold" if name else "Fourfold")

    def _answer_recovery(self, recover: bool) -> None:
        slot, self._abandoned = self._abandoned, None
        self.start_page.recovery.hide()
        if slot and recover:
            self.work.opening.recover(slot)
        elif slot:
            slot.remove()


def _dropped_file(dragged: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()), None)
