"""Picks existing columns to judge."""

from PySide6.QtWidgets import QDialog, QWidget

from gui.forms.arranging import dialog_buttons, fill
from gui.forms.check_list import CheckList
from gui.forms.messages import Remark
from gui.widgets import label


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, names: list[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.columns = CheckList("Columns to judge", all_or_none=False)
        buttons, self.add_button = dialog_buttons(self, "Add")
        advice = "Tick each column to judge." if names else "The table has no further column of this kind."
        fill(self, label(title, "title"), Remark(advice), self.columns, buttons, margin=18, grow=self.columns)
        self.columns.offer({name: name for name in names}, ())
        self.columns.changed.connect(lambda: self.add_button.setEnabled(bool(self.columns.ticked)))
        self.add_button.setEnabled(False)
        self.resize(420, 480)
