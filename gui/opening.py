"""The ways in: a data file, pasted cells, four counts, a project, recovered work, or a newer export."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from engine import PROJECT_SUFFIX
from engine.analysis import Analysis
from engine.choices import Choices
from engine.jobs import Job
from engine.project.contents import Project, analysis_of
from engine.project.file import open_project
from engine.run import Inputs
from engine.updating import updated_inputs
from gui.counts_dialog import CountsDialog
from gui.file_dialogs import DATA_FILES, DATA_OR_PROJECT, ask_to_open
from gui.forms.arranging import show_dialog
from gui.recovery import RecoverySlot
from gui.saving import Saving
from gui.session import Session
from gui.widgets import label, tell
from gui.wizard.wizard import ImportWizard


class Opening:
    """The work that is open stays as it is until other work has been read and accepted."""

    def __init__(self, session: Session, saving: Saving, window: QWidget, run: Callable[[], None]) -> None:
        self._session, self._saving, self._window, self._run = session, saving, window, run

    def choose_file(self) -> None:
        ask_to_open(self._window, "Open a data file or a project", DATA_OR_PROJECT, self.open_file)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == PROJECT_SUFFIX:
            self._open_project(path)
        else:
            self._import(path)

    def paste(self) -> None:
        if text := QApplication.clipboard().text():
            self._import(text)
        else:
            tell(self._window, "There is nothing to paste", "Copy the cells in your spreadsheet first.")

    def type_counts(self) -> None:
        dialog = CountsDialog(self._window)
        show_dialog(
            dialog, lambda: self._begin(dialog.inputs(), None, Choices(prevalence=dialog.prevalence()))
        )

    def recover(self, slot: RecoverySlot) -> None:
        self._open_project(slot.path, slot)

    def change_data(self) -> None:
        session = self._session

        def change() -> None:
            prevalence = (
                dialog.prevalence() if isinstance(dialog, CountsDialog) else session.choices.prevalence
            )
            session.set_inputs(dialog.inputs(), choices=replace(session.choices, prevalence=prevalence))
            self._run()

        dialog: CountsDialog | ImportWizard
        if session.from_file:
            dialog = ImportWizard(session.jobs, session.source, self._window, session.inputs)
        else:
            dialog = CountsDialog(self._window, session.inputs)
        show_dialog(dialog, change)

    def choose_update(self) -> None:
        ask_to_open(self._window, "Rerun this study on a newer file", DATA_FILES, self.update_from)

    def update_from(self, path: Path) -> None:
        session = self._session
        if not session.inputs:
            return

        def rerun(updated: Inputs) -> None:
            session.set_inputs(updated, path)
            self._run()

        self._read(path, rerun, updated_inputs, session.inputs)

    def _import(self, source: Path | str) -> None:
        wizard = ImportWizard(self._session.jobs, source, self._window)
        show_dialog(wizard, lambda: self._begin(wizard.inputs(), source))

    def _begin(self, inputs: Inputs, source: Path | str | None, choices: Choices | None = None) -> None:
        def begin() -> None:
            self._session.open(inputs, source, choices)
            self._saving.begin(None)
            self._run()

        self._saving.when_safe_to_leave(begin)

    def _open_project(self, path: Path, slot: RecoverySlot | None = None) -> None:
        def begin(opened: tuple[Project, Analysis | None]) -> None:
            project, analysis = opened
            self._session.open(project.inputs, None, project.choices, analysis)
            self._saving.begin(None if slot else path, slot)

        self._saving.when_safe_to_leave(lambda: self._read(path, begin, _read_project))

    def _read(self, path: Path, done: Callable[[Any], object], read: Callable[..., Any], *more: Any) -> None:
        waiting = QProgressDialog("", "Stop", 0, 0, self._window)
        waiting.setLabel(label(f"Reading {path.name}…"))
        waiting.setWindowTitle("Fourfold")
        waiting.open()

        def close() -> None:
            waiting.reset()
            waiting.deleteLater()

        def finished(result: object) -> None:
            close()
            done(result)

        def failed(message: str) -> None:
            close()
            tell(self._window, "The file could not be opened", message)

        task = self._session.jobs.start(
            read,
            path,
            *more,
            done=finished,
            failed=failed,
            owner=waiting,
        )
        waiting.canceled.connect(task.stop)
        waiting.canceled.connect(waiting.deleteLater)


def _read_project(job: Job, path: Path) -> tuple[Project, Analysis | None]:
    project = job.call(open_project, job, path)
    return project, analysis_of(job, project)
