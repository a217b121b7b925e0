"""Asking for a file. Each dialog returns at once and starts in the folder that was last used."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from engine import PROJECT_SUFFIX
from gui.preferences import last_folder, remember_folder

_TABLES = "*.csv *.tsv *.txt *.data *.dat *.tab *.xlsx *.xlsm *.xls *.ods *.sav *.zsav *.dta *.sas7bdat *.xpt"
_TABLES += " *.arff *.parquet"
DATA_FILES = f"Tables ({_TABLES});;All files (*)"
DATA_OR_PROJECT = f"Tables and projects ({_TABLES} *{PROJECT_SUFFIX});;All files (*)"


def ask_to_open(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(parent: QWidget, title: str, kinds: str, name: str, chosen: Callable[[Path], object]) -> None:
    """A name typed without a suffix gets that of the kind picked, before Qt asks about overwriting."""
    dialog = _dialog(parent, title, kinds, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rpartition("*")[2].rstrip(")")))
    dialog.selectFile(name)
    dialog.open()


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, "", chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def _dialog(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        remember_folder(path if path.is_dir() else path.parent)
        chosen(path)

    dialog = QFileDialog(parent, title, str(last_folder()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(accept)
    return dialog
