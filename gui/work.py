"""Everything in the main window that needs the engine, and so is made after the first paint."""

from PySide6.QtWidgets import QWidget

from gui.background import Background
from gui.export.actions import export_all, export_panels, export_report
from gui.jobs import Jobs
from gui.opening import Opening
from gui.saving import Saving
from gui.session import Session
from gui.workspace import Workspace


class Work:
    def __init__(self, background: Background, window: QWidget) -> None:
        self._window = window
        self.session = Session(Jobs(background.workers, window), window)
        self.saving = Saving(self.session, window)
        self.space = Workspace(self.session)
        self.opening = Opening(self.session, self.saving, window, self.space.panel.run)
        self.space.panel.change_data_requested.connect(self.opening.change_data)

    def export_report(self) -> None:
        export_report(self._window, self.session)

    def export_all(self) -> None:
        export_all(self._window, self.session)

    def export_panels(self) -> None:
        export_panels(self._window, self.session)

    def end(self) -> None:
        self.session.jobs.stop_all()
        self.saving.drop_recovery_copy()
