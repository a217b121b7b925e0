"""The page of any `Tab`: a picker among its views, their controls, the view, and its sentence."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from engine.analysis import Analysis, Request
from engine.presentation.content import Grid, Plot
from engine.presentation.model.tab import MODEL_TAB
from engine.presentation.phrases import context
from engine.presentation.subject import subject
from engine.presentation.view import Tab, View
from gui.export.actions import copy_content, save_content
from gui.forms.arranging import fill, row
from gui.forms.messages import Elided, Remark
from gui.results.controls import Controls
from gui.results.page import Page
from gui.results.picker import Pills
from gui.results.sentence import Sentence
from gui.results.view_frame import ViewFrame
from gui.session import Session
from gui.widgets import button, tooltip


class ViewPage(Page):
    def __init__(self, session: Session, tab: Tab) -> None:
        super().__init__(session)
        self._tab = tab
        self.picker = Pills(f"Views of {tab.label}")
        self.members = Pills("Views of this kind")
        self.controls = Controls(session)
        self.frame = ViewFrame(session)
        self.sentence = Sentence()
        self.caption = Remark()
        self.caption.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.caption_button = button("Caption", self.turned.emit, "quiet", "text-align-left")
        self.caption_button.setToolTip(tooltip("Show a caption to go with this in a paper."))
        self.numbers_button = button("Numbers", self.turned.emit, "quiet", "table")
        self.numbers_button.setToolTip(tooltip("Show the numbers that the figure draws."))
        self.caption_button.setCheckable(True)
        self.numbers_button.setCheckable(True)
        self.copy_button = button("Copy", self.copy, glyph="copy")
        self.save_button = button("Save image", self.save, glyph="download-simple")
        self.picker.picked.connect(self.turned)
        self.members.picked.connect(self.turned)
        self.frame.cell_clicked.connect(self.cell_clicked)
        actions = (self.numbers_button, self.caption_button, self.copy_button, self.save_button)
        self.context = Elided(role="muted")
        self.context.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.context.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        foot = row(self.controls, self.context, row(*actions, spacing=6), spacing=16, grow=self.context)
        parts = (self.picker, self.members, self.frame, self.caption, self.sentence, foot)
        fill(self, *parts, spacing=6, grow=self.frame).addStretch()

    @property
    def up_to_date(self) -> bool:
        return self.frame.up_to_date

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        if settled:
            self._offer(self._tab.views_of(analysis))
            self.controls.offer(self.view.controls, analysis)
            self.context.setText(self._context(analysis))
        numbers = self.numbers_button.isChecked()
        self.frame.show_view(self.view, analysis, settled, numbers)
        self.sentence.say_steadily(self._tab.sentence_of(self.view, analysis), settled)
        content = self.frame.content
        captioned = content if isinstance(content, Plot | Grid) else None
        if settled:
            self.caption.say(captioned.caption if captioned and self.caption_button.isChecked() else "")
        self.caption_button.setVisible(captioned is not None)
        self.numbers_button.setVisible(self.frame.has_numbers)
        for action in (self.copy_button, self.save_button):
            action.setEnabled(content is not None and not self.session.stale)

    def forget(self) -> None:
        self.frame.forget()

    def requests(self, analysis: Analysis) -> Sequence[Request[Any]]:
        return (*self.view.needs(analysis), *self.view.wants(analysis))

    def copy(self) -> None:
        if self.frame.content:
            copy_content(self, self.session.jobs, self.frame.content)

    def save(self) -> None:
        if self.frame.content:
            save_content(self, self.session.jobs, self.frame.content)

    def _offer(self, views: tuple[View, ...]) -> None:
        """The members of a family appear in a second row once it is picked."""
        self.picker.offer({view.family or view.name: view.family or view.label for view in views})
        picked = self.picker.current
        self.members.offer({view.name: view.label for view in views if picked in (view.family, view.name)})

    def _context(self, analysis: Analysis) -> str:
        """The positive class and the rows. A model's own views say which rows they are about."""
        if self._tab is MODEL_TAB:
            return ""
        if not self.view.per_candidate:
            return context(analysis)
        training_rows = "training_rows" in self.view.controls and analysis.choices.training_rows
        return subject(analysis, training_rows=training_rows).context

    @property
    def view(self) -> View:
        return next(view for view in self._tab.views if view.name == self.members.current)
