"""Classifies every row of a new file, and offers to evaluate on it if it has the outcome."""

import numpy as np
from PySide6.QtWidgets import QStackedWidget

from engine.analysis import Analysis
from engine.choices import Choices
from engine.classifying.frozen import frozen_inputs
from engine.classifying.many import Classified, classify_table
from engine.presentation.phrases import condition, joined
from engine.presentation.subject import subject
from engine.presentation.threshold_words import positive_means
from engine.run import Inputs
from engine.wording import counted, listed, quoted
from gui.export.actions import save_rows
from gui.forms.arranging import fill, row, stack
from gui.forms.messages import Banners, note_banner
from gui.forms.second_file import SecondFileField
from gui.results.latest import Latest
from gui.results.page import Page
from gui.results.placeholder import Placeholder
from gui.results.row_table import RowTable
from gui.results.sentence import Sentence
from gui.session import Session
from gui.widgets import button, tell, tooltip

_MOST_NOTES = 12


class WholeFile(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.classified: Classified | None = None
        self._analysis: Analysis | None = None
        self._settled = True
        self._latest = Latest(self, session.jobs, self._show, self._fail)
        self._freezing = Latest(self, session.jobs, self._evaluate, self._refuse)
        self.file = SecondFileField(session.jobs, "to classify")
        self.file.changed.connect(self._take_file)
        self.choose_button = button("Choose a file…", self.file.choose_button.click, "primary")
        self.placeholder, self.table = Placeholder(self.choose_button), RowTable("Classified rows")
        self.notes, self.sentence = Banners(tallest=92), Sentence()
        self._rows = stack(self.notes, self.table, self.sentence, spacing=6, grow=self.table)
        self._result = QStackedWidget()
        self._result.addWidget(self.placeholder)
        self._result.addWidget(self._rows)
        self.stop_button = button("Stop", self._stop, glyph="stop")
        self.evaluate_button = button("Evaluate on this file", self._freeze, "primary")
        explanation = "Make this file the test set. The models and their thresholds stay as they are now."
        self.evaluate_button.setToolTip(tooltip(explanation))
        self.copy_button = button("Copy", self.copy, glyph="copy")
        self.save_button = button("Save rows", self.save, glyph="download-simple")
        self.save_button.setToolTip(tooltip("Save the file's rows with their results, for Excel or as CSV."))
        foot = row(
            self.evaluate_button, None, self.stop_button, self.copy_button, self.save_button, spacing=6
        )
        fill(self, self.file, self._result, foot, spacing=6, grow=self._result)

    @property
    def up_to_date(self) -> bool:
        return not (self.file.progress.isVisible() or self._latest.busy)

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        before = self._analysis
        self._analysis, self._settled = analysis, settled
        if not before or (before.run, before.shown.key) != (analysis.run, analysis.shown.key):
            self.file.show_tables(analysis.inputs.table, None)
            self._take_file()
        elif self.file.table and before.choices.thresholds != analysis.choices.thresholds:
            self._classify()
        self._allow_actions()

    def forget(self) -> None:
        self._analysis = None
        self._withdraw()

    def copy(self) -> None:
        if self.copy_button.isEnabled():
            self.table.copy_rows()

    def save(self) -> None:
        if self.classified and self.file.table and self.save_button.isEnabled():
            name = f"{self.file.table.source.name.rpartition('.')[0]}, classified"
            save_rows(self, self.session.jobs, name, self.classified.columns)

    def _take_file(self) -> None:
        self._withdraw()
        if not self.file.progress.isHidden():
            self.placeholder.say("Reading the file", "", "table")
        elif self.file.table:
            self.placeholder.wait("Classifying", "")
            self._classify()
        elif self.file.error:
            self.placeholder.fail("The file cannot be read", self.file.problem)
        else:
            text = "Choose a file with the same predictors. Their order and any other columns do not matter."
            self.placeholder.say("Classify a whole file", text, "table")
        self._allow_actions()

    def _classify(self) -> None:
        if analysis := self._analysis:
            self._latest.start(classify_table, analysis, analysis.shown.key, self.file.table)

    def _withdraw(self) -> None:
        self._latest.drop()
        self._freezing.stop()
        self.classified = None
        self.table.clear()
        self._result.setCurrentWidget(self.placeholder)

    def _show(self, classified: Classified) -> None:
        if not self._analysis or not self.file.table or self._latest.busy:
            return
        earlier, self.classified = self.classified, classified
        self.placeholder.bar.hide()
        self._result.setCurrentWidget(self._rows)
        self.table.show_rows(
            (*classified.results, *self.file.table.columns), np.arange(len(classified.called))
        )
        if not earlier or earlier.notes != classified.notes:
            self.notes.show_banners([note_banner(note) for note in classified.notes[:_MOST_NOTES]])
        self.sentence.say_steadily(_sentence(self._analysis, classified), self._settled)
        self._allow_actions()

    def _fail(self, message: str) -> None:
        self._withdraw()
        self.placeholder.fail("This file cannot be classified", message)
        self._allow_actions()

    def _stop(self) -> None:
        self._latest.stop()
        self._withdraw()
        self.placeholder.say("Stopped", "Choose the file again to classify it.", "stop")
        self._allow_actions()

    def _allow_actions(self) -> None:
        current = self.classified is not None and not self._latest.busy and not self.session.stale
        for action in (self.evaluate_button, self.copy_button, self.save_button):
            action.setEnabled(current)
        self.evaluate_button.setVisible(self.classified is not None and self.classified.has_outcome)
        self.choose_button.setVisible(not self._latest.busy and self.file.progress.isHidden())
        self.stop_button.setVisible(self._latest.busy and self.classified is None)

    def _freeze(self) -> None:
        analysis, table = self._analysis, self.file.table
        if analysis and table:
            self._freezing.start(lambda _: frozen_inputs(analysis, analysis.shown.key, table))

    def _evaluate(self, frozen: tuple[Inputs, Choices]) -> None:
        inputs, choices = frozen
        self.run_started.emit()
        self.session.set_inputs(inputs, choices=choices)
        self.session.run()

    def _refuse(self, message: str) -> None:
        tell(self, "The models cannot be evaluated on this file", message)


def _sentence(analysis: Analysis, classified: Classified) -> str:
    pairs = sorted(zip(classified.counts, classified.classes, strict=True), key=lambda pair: -pair[0])
    counts = listed([f"{count:,} as {condition(analysis, name)}" for count, name in pairs if count])
    outcome = quoted(analysis.predictions.outcome)
    return joined(
        f"Of {counted(len(classified.called), 'row')}, {analysis.shown.name} classes {counts or 'none'}.",
        positive_means(subject(analysis)),
        f"The file has the true {outcome} too, so you can evaluate on it." * classified.has_outcome,
    )
