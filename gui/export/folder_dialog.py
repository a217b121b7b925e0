"""Saves every figure and table to a folder."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from engine.analysis import Analysis
from engine.export.exhibits import Exhibit, exhibits_of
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
        self._offered = exhibits_of(analysis)
        self._whose = QComboBox(minimumContentsLength=24)
        self._whose.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._whose.addItem("All candidates")
        if len(analysis.predictions.scores) > 1:
            for key, scores in analysis.predictions.scores.items():
                self._whose.addItem(f"{scores.name} and the comparisons", key)
            self._form.add_row("R&esults of", self._whose)
        self._explanation = label(wrap=True)
        self._whose.currentIndexChanged.connect(self._explain)
        self._explain()
        body = QVBoxLayout()
        body.setSpacing(16)
        body.addWidget(self._explanation)
        body.addWidget(self._form)
        self.arrange(body, button("&Choose folder…", self._ask_where, "primary"))
        self.setMinimumWidth(460)

    def _exhibits(self) -> list[Exhibit]:
        key = self._whose.currentData()
        return [each for each in self._offered if key in (None, each.key) or not each.view.per_candidate]

    def _explain(self) -> None:
        self._explanation.setText(
            f"Saves {counted(len(self._exhibits()), 'image')}, with their captions in a text file and "
            "their numbers in an Excel workbook. No patient's row is among them."
        )

    def _ask_where(self) -> None:
        ask_for_folder(self, "Choose a folder for the images", self._check)

    def _check(self, folder: Path) -> None:
        if names := [path.name for path in files_in_the_way(self._exhibits(), folder, self._form.options())]:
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
        arguments = (self._analysis, folder, self._form.options(), overwrite, self._exhibits())
        ExportProgress(self, self._jobs, "Saving the images", export_images, *arguments, done=saved)
