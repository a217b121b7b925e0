"""Asks what the report should hold and in which format, and writes it."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from engine.analysis import Analysis
from engine.export.plain_text import file_stem
from engine.export.report import ReportFormat, write_report
from engine.export.report_options import ReportOptions, optional_exhibits, usual_options
from engine.export.sections.checklists import Checklist
from engine.wording import counted
from gui.export.frame import ExportDialog
from gui.export.progress import Confirmation, ExportProgress
from gui.export.remembered import recall, remember
from gui.file_dialogs import ask_to_save
from gui.jobs import Jobs
from gui.widgets import button, label

_FORMATS = {ReportFormat.WORD: "Word document", ReportFormat.PDF: "PDF", ReportFormat.EXCEL: "Excel workbook"}
_ALWAYS = (
    "Every report also has the summary, the methods with references, the flow of rows, characteristics "
    "by outcome and all notes. It holds no patient's row."
)


class TickList(QTreeWidget):
    """Items to tick, each standing for a name, under optional headings."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(8)
        self._items: dict[str, QTreeWidgetItem] = {}
        self._headings: dict[str, QTreeWidgetItem] = {}

    def offer(self, name: str, text: str, ticked: bool, heading: str = "") -> None:
        if heading and heading not in self._headings:
            group = self._headings[heading] = QTreeWidgetItem(self, [heading])
            group.setFlags(Qt.ItemFlag.ItemIsEnabled)
            group.setExpanded(True)
            font = self.font()
            font.setBold(True)
            group.setFont(0, font)
            group.setSizeHint(0, QSize(0, self.fontMetrics().height() + 12))
        self._items[name] = QTreeWidgetItem(self._headings.get(heading) or self.invisibleRootItem(), [text])
        self._items[name].setSizeHint(0, QSize(0, self.fontMetrics().height() + 7))
        self._items[name].setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        return tuple(
            name for name, item in self._items.items() if item.checkState(0) == Qt.CheckState.Checked
        )


class ReportDialog(ExportDialog):
    def __init__(self, parent: QWidget, jobs: Jobs, analysis: Analysis) -> None:
        super().__init__(parent, "Export report")
        self._jobs, self._analysis = jobs, analysis
        self._exhibits = optional_exhibits(analysis)
        usual = usual_options(analysis, self._exhibits)
        self._views, self._candidates = TickList("Figures and tables"), TickList("In detail for")
        self._fill_lists(usual.views, usual.candidates)
        self._title = QLineEdit(usual.title, maxLength=200)
        self._title.setCursorPosition(0)
        self._format = QComboBox()
        self._format.addItems([f"{name} (.{suffix})" for suffix, name in _FORMATS.items()])
        self._format.setCurrentIndex(list(_FORMATS).index(ReportFormat(recall("report/format", "docx"))))
        self._checklist = QComboBox()
        self._checklist.addItems(list(Checklist))
        self._checklist.setCurrentText(usual.checklist)
        self._greyscale = QCheckBox("Figures in &greyscale")
        self._greyscale.setChecked(recall("report/greyscale", False) == "True")
        self._count = label("", "muted")
        self.arrange(self._body(), button("&Save report…", self._ask_where, "primary"))
        self.resize(820, 600)
        for ticks in (self._views, self._candidates):
            ticks.itemChanged.connect(self._recount)
        self._recount()

    def _fill_lists(self, views: Collection[str], candidates: Collection[str]) -> None:
        for name, exhibit in {exhibit.view.name: exhibit for exhibit in self._exhibits}.items():
            self._views.offer(name, exhibit.view.label, name in views, exhibit.tab.label)
        for key, scores in self._analysis.predictions.scores.items():
            self._candidates.offer(key, scores.name, key in candidates)

    def _body(self) -> QHBoxLayout:
        form = QFormLayout()
        form.setVerticalSpacing(8)
        for name, field in (("Title", self._title), ("Format", self._format), ("Checklist", self._checklist)):
            field.setAccessibleName(name)
            form.addRow(f"&{name}", field)
        form.addRow("", self._greyscale)
        left, right, body = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        left.addWidget(label("Report", "heading"))
        left.addLayout(form)
        left.addSpacing(8)
        for widget in (
            label("In detail for", "heading"),
            self._candidates,
            label(_ALWAYS, "muted", wrap=True),
        ):
            left.addWidget(widget)
        for widget in (label("Figures and tables", "heading"), self._views, self._count):
            right.addWidget(widget)
        body.setSpacing(24)
        for side in (left, right):
            side.setSpacing(8)
            body.addLayout(side, 1)
        return body

    def _options(self) -> ReportOptions:
        return ReportOptions(
            self._title.text().strip(),
            self._views.ticked(),
            self._candidates.ticked(),
            Checklist(self._checklist.currentText()),
            self._greyscale.isChecked(),
        )

    def _recount(self) -> None:
        count = sum(map(self._options().includes, self._exhibits))
        self._count.setText(f"{counted(count, 'figure or table', 'figures and tables')} chosen")

    def _ask_where(self) -> None:
        suffix = list(_FORMATS)[self._format.currentIndex()]
        name = f"{file_stem(Path(self._analysis.inputs.table.source.name).stem)}-report.{suffix}"
        remember("report/format", suffix)
        remember("report/greyscale", self._greyscale.isChecked())
        ask_to_save(self, "Save report", f"{_FORMATS[suffix]} (*.{suffix})", name, self._write)

    def _write(self, path: Path) -> None:
        def saved(_: None) -> None:
            self.accept()
            Confirmation(self.opener, f"Saved {path.name}", path)

        arguments = (self._analysis, path, self._options())
        ExportProgress(self, self._jobs, "Writing the report", write_report, *arguments, done=saved)
