"""Keeping the session's work: Save, the prompt on unsaved changes, and the copy for recovery."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine import PROJECT_SUFFIX
from engine.project.contents import Project, project_of
from engine.project.file import save_project
from gui.file_dialogs import ask_to_save
from gui.jobs import Task
from gui.preferences import remember_project
from gui.recovery import RecoverySlot, new_slot
from gui.session import Session
from gui.widgets import ask, tell

_MILLISECONDS_BEFORE_COPY = 5000


class Saving(QObject):
    changed = Signal()
    announced = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self.path: Path | None = None
        self.copy_timer = QTimer(self, singleShot=True, interval=_MILLISECONDS_BEFORE_COPY)
        self._session, self._window = session, window
        self._edits = self._saved_edits = 0
        self._slot: RecoverySlot | None = None
        self._copying: Task | None = None
        self._saving: Task | None = None
        self._after_saving: list[Callable[[], object]] = []
        self.copy_timer.timeout.connect(self._copy_for_recovery)
        session.edited.connect(self._note_edit)

    @property
    def name(self) -> str:
        inputs = self._session.inputs
        return self.path.stem if self.path else inputs.table.source.name if inputs else ""

    @property
    def unsaved(self) -> bool:
        return self._session.inputs is not None and self._edits != self._saved_edits

    @property
    def safe_to_leave(self) -> bool:
        return not self._saving and not self.unsaved

    def begin(self, path: Path | None, slot: RecoverySlot | None = None) -> None:
        """The session now holds other work: the project at `path`, recovered work, or new data."""
        self.drop_recovery_copy()
        self.path, self._slot = path, slot
        if path:
            self._saved_edits = self._edits
            remember_project(path)
        else:
            self.copy_timer.start()
        self.changed.emit()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if self._session.inputs:
            ask_to_save(
                self._window,
                "Save project: the file will contain the patients' data",
                f"Fourfold project, containing the patients' data (*{PROJECT_SUFFIX})",
                f"{(self.path or Path(self._session.inputs.table.source.name)).stem}{PROJECT_SUFFIX}",
                lambda path: self._write(path, then),
            )

    def when_safe_to_leave(self, leave: Callable[[], object]) -> None:
        """Calls `leave` once the work is saved, or the user has let it go."""
        if self._saving:
            self._after_saving.append(lambda: self.when_safe_to_leave(leave))
        elif self.unsaved:
            answers = {"Save": lambda: self.save(leave), "Don't save": leave}
            ask(
                self._window,
                f"Save your work on {self.name} first?",
                "It has changes that are not saved.",
                answers,
            )
        else:
            leave()

    def drop_recovery_copy(self) -> None:
        self.copy_timer.stop()
        if self._copying:
            self._copying.stop()
        if self._slot:
            self._slot.remove()
        self._slot = None

    def _project(self) -> Project:
        assert self._session.inputs
        return project_of(self._session.inputs, self._session.choices, self._session.analysis)

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        if self._saving:
            self._after_saving.append(lambda: self._write(path, then))
            return
        edits = self._edits

        def saved(_: None) -> None:
            self.path, self._saved_edits, self._saving = path, edits, None
            remember_project(path)
            if not self.unsaved:
                self.drop_recovery_copy()
            self.changed.emit()
            self.announced.emit(f"Saved {path.name}")
            waiting, self._after_saving = self._after_saving, []
            for action in (then, *waiting):
                action()

        def failed(message: str) -> None:
            self._saving, self._after_saving = None, []
            self.announced.emit("")
            tell(self._window, "The project was not saved", f"{message} Your work is still open.")

        self.announced.emit(f"Saving {path.name}…")
        self._saving = self._session.jobs.start(
            save_project, self._project(), path, done=saved, failed=failed, owner=self, in_worker=True
        )

    def _note_edit(self) -> None:
        self._edits += 1
        if not self.copy_timer.isActive():
            self.copy_timer.start()
        self.changed.emit()

    def _copy_for_recovery(self) -> None:
        if not self.unsaved:
            return
        if self._copying and self._copying.running:
            self.copy_timer.start()
            return

        def failed(_: object) -> None:
            self.announced.emit("No recovery copy could be kept. Save your work.")

        try:
            self._slot = self._slot or new_slot()
        except OSError as error:
            failed(error)
            return
        self._copying = self._session.jobs.start(
            save_project,
            self._project(),
            self._slot.path,
            True,
            done=lambda _: None,
            failed=failed,
            owner=self,
            in_worker=True,
        )
