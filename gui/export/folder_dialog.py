"""Saves every figure and table to a folder."""

from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.analysis import Analysis
from engine.export.exhibits import exhibits_of
from engine.export.images import export_images, files_in_the_way
from engine.wording import counted, listed
from gui.export.frame import ExportDialog
from gui.export.options_form import OptionsForm
from gui.export.progress import Confirmation, ExportProgress
from gui.file_dialogs import ask_for_folder
from gui.jobs import Jobs
from gui.widgets import ask, button, label


class FolderDialog(ExportDialog):
    def __init__(self, parent: QWidget, jobs: Jobs, analysis: Analysis) -> None:
        super().__init__(parent, "Export all figures and tables")
        self._jobs, self._analysis = jobs, analysis
        self._form = OptionsForm("folder")
        self._form.offer_title(None)
        self._form.offer_axis_labels(None)
        explanation = (
            f"Saves {counted(len(exhibits_of(analysis)), 'image')}, with their captions in a text file and "
            "their numbers in an Excel workbook. No patient's row is among them."
        )
        body = QVBoxLayout()
        body.setSpacing(16)
        body.addWidget(label(explanation, wrap=True))
        body.addWidget(self._form)
        self.arrange(body, button("&Choose folder…", self._ask_where, "primary"))
        self.setMinimumWidth(420)

    def _ask_where(self) -> None:
        ask_for_folder(self, "Choose a folder for the images", self._check)

    def _check(self, folder: Path) -> None:
        if names := [path.name for path in files_in_the_way(self._analysis, folder, self._form.options())]:
            heading = f"Replace {counted(len(names), 'file')}?"
            text = f"This folder already has {listed(names, most=4)}."
            ask(self, heading, text, {"Replace": lambda: self._write(folder, overwrite=True)})
        else:
            self._write(folder, overwrite=False)

    def _write(self, folder: Path, overwrite: bool) -> None:
        def saved(paths: list[Path]) -> None:
            self.accept()
            Confirmation(self.opener, f"Saved {counted(len(paths), 'file')} in {folder.name}", folder)

        self._form.remember()
        arguments = (self._analysis, folder, self._form.options(), overwrite)
        ExportProgress(self, self._jobs, "Saving the images", export_images, *arguments, done=saved)
