"""One screen with the headline figures, the essential plots, the paragraph and the notes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from engine.analysis import Analysis, Request
from engine.notes import Note, Severity
from engine.presentation.performance.roc import ROC
from engine.presentation.summary import essential_views, headline, paragraph, summary_requests
from engine.presentation.view import View
from engine.wording import counted
from gui.export.actions import copy_content, save_content
from gui.forms.arranging import fill, row, scrolling, stack
from gui.forms.messages import Remark
from gui.results.headline import Headline
from gui.results.notes import NoteList
from gui.results.page import Page
from gui.results.view_frame import ViewFrame
from gui.session import Session
from gui.widgets import button, label, literal, tooltip

_PLOTS = 4


class SummaryPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.headline = Headline()
        self.frames = [ViewFrame(session, small=True) for _ in range(_PLOTS)]
        self.titles = [button("", partial(self._open, place), "quiet") for place in range(_PLOTS)]
        self._views: tuple[View, ...] = ()
        self._cells = [
            stack(row(title, None), frame, spacing=0, grow=frame)
            for title, frame in zip(self.titles, self.frames, strict=True)
        ]
        self.paragraph = Remark(role="")
        self.paragraph.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.paragraph.setAccessibleName("Summary in words")
        self._notes_heading = label(role="heading")
        self.warnings, self.notes = NoteList(), NoteList()
        self.notes_link = button("", self._go_to_notes, "link")
        self.copy_button = button("Copy", self.copy, "quiet", "copy")
        self.copy_button.setToolTip(tooltip("Copy the paragraph."))
        self.save_button = button("Save image", self.save, "quiet", "download-simple")
        self.save_button.setToolTip(tooltip("Save the headline figures as a table."))
        self._plots = QGridLayout()
        self._plots.setHorizontalSpacing(6)
        self._plots.setVerticalSpacing(10)
        for title, frame in zip(self.titles, self.frames, strict=True):
            title.setStyleSheet("QPushButton { font-weight: 600; padding: 1px 3px; }")
            title.setToolTip(tooltip("Show this figure on its own tab."))
            frame.cell_clicked.connect(self.cell_clicked)
        words = stack(self.warnings, self.paragraph, self._notes_heading, self.notes, grow=self.notes)
        heading = row(
            label("In short", "heading"), None, self.notes_link, self.copy_button, self.save_button, spacing=0
        )
        reading = self._reading = scrolling(words)
        reading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        reading.setAccessibleName("Summary and notes")
        body = QWidget()
        columns = QHBoxLayout(body)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(22)
        columns.addLayout(self._plots, 3)
        columns.addWidget(stack(heading, reading, spacing=2, grow=reading), 2)
        fill(self, self.headline, body, grow=body)

    @property
    def up_to_date(self) -> bool:
        return all(frame.up_to_date for frame in self.frames if frame.isVisible())

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        self.headline.show_grid(headline(analysis))
        self.paragraph.say("\n\n".join(paragraph(analysis, beside_headline=True).paragraphs))
        views = essential_views(analysis)
        if settled:
            self._arrange(views)
            self._show_notes(analysis.notes)
            for action in (self.copy_button, self.save_button):
                action.setEnabled(not self.session.stale)
        for view, title, frame in zip(views, self.titles, self.frames, strict=False):
            frame.show_view(view, analysis, settled)
            if settled:
                title.setText(literal(view.label))

    def forget(self) -> None:
        for frame in self.frames:
            frame.forget()

    def requests(self, analysis: Analysis) -> Sequence[Request[Any]]:
        views = essential_views(analysis)
        of_plots = [request for view in views for request in (*view.needs(analysis), *view.wants(analysis))]
        return (*summary_requests(analysis), *of_plots)

    def copy(self) -> None:
        if self.session.analysis:
            copy_content(self, self.session.jobs, paragraph(self.session.analysis))

    def save(self) -> None:
        if self.session.analysis:
            save_content(self, self.session.jobs, headline(self.session.analysis))

    def _open(self, place: int) -> None:
        self.view_asked.emit(self._views[place].name)

    def _show_notes(self, notes: Sequence[Note]) -> None:
        """A serious note can void the results, so it is read before them."""
        serious = [note for note in notes if note.severity is Severity.SERIOUS]
        others = [note for note in notes if note.severity is not Severity.SERIOUS]
        self.warnings.show_notes(serious)
        self.warnings.setVisible(bool(serious))
        self._notes_heading.setText(counted(len(others), "more note" if serious else "note") * bool(others))
        self.notes.show_notes(others)
        self.notes_link.setText(self._notes_heading.text())
        self.notes_link.setVisible(bool(others))

    def _go_to_notes(self) -> None:
        self._reading.verticalScrollBar().setValue(self._notes_heading.y())

    def _arrange(self, views: tuple[View, ...]) -> None:
        if views == self._views:
            return
        self._views, count = views, len(views)
        for place, (cell, frame) in enumerate(zip(self._cells, self.frames, strict=True)):
            self._plots.removeWidget(cell)
            self._plots.addWidget(cell, *divmod(place, 2), 1, 2 if (place, count) == (2, 3) else 1)
            cell.setVisible(place < count)
            if place >= count:
                frame.forget()
        for line, used in enumerate((count > 0, count > 2)):
            self._plots.setRowStretch(line, used)
        # A square plot cannot use more width than its height, and its neighbour can.
        widths = (6, 7) if views[:1] == (ROC,) else (1, 1)
        for column, width in enumerate(widths):
            self._plots.setColumnStretch(column, width * (count > column))
