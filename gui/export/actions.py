"""What the window's Copy, Save and Export commands do. Each returns at once."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from engine.analysis import Analysis
from engine.arrays import Ints
from engine.export.plain_text import file_stem
from engine.export.rows import write_rows
from engine.presentation.content import Content, Plot
from engine.table import Column
from gui.export.copying import copy_image, copy_words
from gui.export.folder_dialog import FolderDialog
from gui.export.image_dialog import ImageDialog
from gui.export.panels_dialog import PanelsDialog
from gui.export.progress import Confirmation, ExportProgress
from gui.export.remembered import recall_image_options
from gui.export.report_dialog import ReportDialog
from gui.file_dialogs import ask_to_save
from gui.jobs import Jobs
from gui.session import Session
from gui.widgets import tell


def copy_content(parent: QWidget, jobs: Jobs, content: Content) -> None:
    """A figure is copied at the size last chosen for images, and a table as a real table."""
    if isinstance(content, Plot):
        copy_image(parent, jobs, content, recall_image_options("image"))
    else:
        copy_words(parent, jobs, content)


def save_content(parent: QWidget, jobs: Jobs, content: Content) -> None:
    dialog = ImageDialog(parent, jobs)
    dialog.show_content(content)
    dialog.open()


def save_rows(
    parent: QWidget, jobs: Jobs, name: str, columns: Sequence[Column], rows: Ints | None = None
) -> None:
    """`rows` are the positions on display, in their order. `name` suggests the file's."""

    def write(path: Path) -> None:
        def saved(_: None) -> None:
            Confirmation(parent, f"Saved {path.name}", path)

        ExportProgress(parent, jobs, "Saving the rows", write_rows, columns, path, rows, done=saved)

    kinds = "Excel workbook (*.xlsx);;CSV (*.csv)"
    ask_to_save(
        parent, "Save rows (the file will hold patients' data)", kinds, f"{file_stem(name)}.xlsx", write
    )


def export_all(parent: QWidget, session: Session) -> None:
    _open(FolderDialog, parent, session)


def export_panels(parent: QWidget, session: Session) -> None:
    _open(PanelsDialog, parent, session)


def export_report(parent: QWidget, session: Session) -> None:
    _open(ReportDialog, parent, session)


def _open(dialog: Callable[[QWidget, Jobs, Analysis], QDialog], parent: QWidget, session: Session) -> None:
    if session.analysis and session.complete and session.analysis.predictions.scores:
        dialog(parent, session.jobs, session.analysis).open()
    elif session.running:
        tell(parent, "The results are not ready yet.", "Export them when the run has finished.")
    elif session.stale:
        tell(parent, "These results no longer match the settings.", "Press Run, and then export them.")
    else:
        tell(parent, "There are no finished results to export.", "Press Run first.")
