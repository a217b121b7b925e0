"""The side panel: the data, the candidates, how they are validated, and Run."""

from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from engine.jobs.pool import core_count
from engine.validation.cost import long_run_warning
from engine.validation.roles import is_trained
from gui.forms.arranging import fill, row, rule, scrolling, stack
from gui.forms.messages import Remark
from gui.forms.progress import ProgressStrip
from gui.forms.tab_order import follow_layout
from gui.forms.validation import ValidationForm
from gui.model_panel.candidate_editing import CandidateEditing
from gui.model_panel.candidate_list import CandidateList, has_result
from gui.model_panel.data_summary import DataSummary
from gui.model_panel.options_form import OptionsForm
from gui.session import Session
from gui.theme import set_icon
from gui.widgets import ask, button, label, tell

WIDTH = 300


class ModelPanel(QFrame):
    change_data_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("Data, models and validation")
        editing = CandidateEditing(self, session, self.run)
        self.change_button = button("Change", self.change_data_requested.emit, "link")
        self.change_button.setAccessibleName("Change the data or the question")
        self.summary = DataSummary()
        self.add_button = button("Add", editing.add, "link", "plus")
        self.add_button.setAccessibleName("Add a model or a test")
        self.candidates = CandidateList(session, editing)
        self.validation = ValidationForm(session.jobs)
        self.more_button = button("More options", self._unfold, "link", "caret-right")
        self.options = OptionsForm()
        self.status = Remark()
        self.run_button = button("Run", self.run, "primary", "play-fill")
        self.progress = ProgressStrip(session.stop)
        self._arrange()
        self.validation.changed.connect(self._take_validation)
        self.options.changed.connect(self._take_options)
        session.inputs_changed.connect(self._show_inputs)
        session.analysis_changed.connect(self._show_status)
        session.running_changed.connect(self._show_running)
        session.progressed.connect(self.progress.advance)
        self.candidates.refresh()
        self._show_inputs()

    def run(self) -> None:
        session = self._session
        if not session.inputs:
            return
        finished = [each.key for each in session.inputs.study.candidates if has_result(session, each)]
        if self.validation.problem:
            tell(self, "The validation is not complete.", self.validation.problem)
        elif warning := long_run_warning(session.inputs, core_count(), finished):
            ask(self, warning, "You can stop it and keep what is finished.", {"Run": session.run})
        else:
            session.run()

    def _arrange(self) -> None:
        unfold = row(self.more_button, None)
        self._validation_section = _section("VALIDATION", None, self.validation, unfold, self.options)
        sections = stack(
            _section("DATA", self.change_button, self.summary),
            rule(),
            _section("MODELS AND TESTS", self.add_button, self.candidates, indent=6),
            rule(),
            self._validation_section,
            None,
            spacing=0,
        )
        self.options.hide()
        footer = stack(self.status, self.run_button, self.progress)
        footer.setContentsMargins(14, 10, 14, 12)
        self._area, self._footer = scrolling(sections), stack(rule(), footer, spacing=0)
        fill(self, self._area, self._footer, spacing=0, grow=self._area)

    def _unfold(self) -> None:
        self.options.setVisible(self.options.isHidden())
        set_icon(self.more_button, "caret-right" if self.options.isHidden() else "caret-down", "accent")
        if self.options.isVisible():
            # The options have their place only once the layout has run.
            QTimer.singleShot(0, self, lambda: self._area.ensureWidgetVisible(self.options.seed))

    def _take_validation(self) -> None:
        inputs, form = self._session.inputs, self.validation
        if inputs and form.validation:
            study = replace(inputs.study, validation=form.validation)
            if study != inputs.study or form.test_table is not inputs.test_table:
                self._session.set_test_table(form.test_table, study)
        self._show_status()

    def _take_options(self) -> None:
        if self._session.inputs:
            self._session.set_study(self.options.applied(self._session.inputs.study))

    def _show_inputs(self) -> None:
        inputs = self._session.inputs
        self.setEnabled(inputs is not None)
        if inputs:
            self.summary.show_inputs(inputs)
            self.validation.show_validation(inputs.table, inputs.study.validation, inputs.test_table)
            self.validation.show_need(any(map(is_trained, inputs.study.candidates)))
            self.options.show_study(inputs.study)
            # Four counts have no columns to add, no rows to split and nothing to run again.
            for part in (self.add_button, self._validation_section, self._footer):
                part.setVisible(self._session.from_file)
        self._show_status()
        follow_layout(self)

    def _show_running(self, running: bool) -> None:
        if running:
            self.progress.begin("Starting")
        self.progress.setVisible(running)
        self.run_button.setVisible(not running)
        self._show_status()

    def _show_status(self) -> None:
        session = self._session
        self.run_button.setEnabled(not self.validation.problem)
        if session.running:
            self.status.say("")
        elif session.error:
            self.status.say(session.error, "serious")
        elif session.stale:
            self.status.say("The settings have changed. Run again.", "caution")
        else:
            done = session.analysis.run.validation if session.analysis else ""
            self.status.say(done[:1].upper() + done[1:], "muted")


def _section(title: str, action: QWidget | None, *parts: QWidget, indent: int = 14) -> QWidget:
    heading = row(label(title, "section"), None, *([action] if action else []))
    heading.setContentsMargins(14, 0, 6, 0)
    heading.setMinimumHeight(28)
    body = stack(*parts, spacing=6)
    body.setContentsMargins(indent, 0, indent, 0)
    section = stack(heading, body, spacing=2)
    section.setContentsMargins(0, 8, 0, 12)
    return section
