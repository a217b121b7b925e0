"""Classifies a case that is typed in."""

from PySide6.QtWidgets import QStackedWidget

from engine.analysis import Analysis
from engine.classifying.form import case_fields
from engine.classifying.one import Verdict, classify_case
from gui.export.actions import copy_content, save_content
from gui.forms.arranging import fill, row, stack
from gui.results.classify.form import CaseForm
from gui.results.classify.verdict_view import VerdictView
from gui.results.latest import Latest
from gui.results.page import Page
from gui.results.placeholder import Placeholder
from gui.session import Session
from gui.widgets import button, tooltip

_FORM_WIDTH = 370


class OneCase(Page):
    """A verdict is never left beside values, a model or a threshold other than its own."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdict: Verdict | None = None
        self._analysis: Analysis | None = None
        self._asked = False
        self.form, self.placeholder, self.view = CaseForm(), Placeholder(), VerdictView()
        self._fields = Latest(self, session.jobs, self.form.show_fields, self._fail)
        self._latest = Latest(self, session.jobs, self._show, self._fail)
        self._result = QStackedWidget()
        self._result.addWidget(self.placeholder)
        self._result.addWidget(self.view)
        self.classify_button = button("Classify", self._ask, "primary")
        self.clear_button = button("Clear", self.start_again, "quiet")
        self.copy_button = button("Copy", self.copy, glyph="copy")
        self.copy_button.setToolTip(tooltip("Copy the result and its reason as text."))
        self.form.edited.connect(self._invite)
        self.form.entered.connect(self._ask)
        left = stack(self.form, row(self.classify_button, self.clear_button, None), grow=self.form)
        left.setFixedWidth(_FORM_WIDTH)
        right = stack(self._result, row(None, self.copy_button), grow=self._result)
        fill(self, row(left, right, spacing=20, grow=right))
        self._invite()

    @property
    def up_to_date(self) -> bool:
        return not (self._fields.busy or self._latest.busy)

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        before = self._analysis
        other_model = not before or (before.run, before.shown.key) != (analysis.run, analysis.shown.key)
        self._analysis = analysis
        if other_model:
            self._fields.drop()
            self._fields.start(lambda _: case_fields(analysis, analysis.shown.key))
            if self._asked:
                self._ask()
        elif self._asked and before and before.choices.thresholds != analysis.choices.thresholds:
            self._classify()
        self._allow_export()

    def start_again(self) -> None:
        self.form.clear()
        self._invite()

    def forget(self) -> None:
        self._analysis = None
        self._fields.stop()
        self._withdraw()

    def copy(self) -> None:
        if self.verdict and self.up_to_date:
            copy_content(self, self.session.jobs, self.view.words)

    def save(self) -> None:
        if self.verdict and self.up_to_date:
            save_content(self, self.session.jobs, self.view.table or self.view.words)

    def _invite(self) -> None:
        self._asked = False
        self._withdraw()
        text = "Type in its values and press Classify. The range of the data is shown in grey."
        self.placeholder.say("Classify a new case", text, "user-focus")

    def _ask(self) -> None:
        self._asked = True
        self._withdraw()
        self.placeholder.wait("Classifying", "")
        self._classify()

    def _classify(self) -> None:
        if analysis := self._analysis:
            self._latest.start(classify_case, analysis, analysis.shown.key, dict(self.form.values))

    def _withdraw(self) -> None:
        self._latest.drop()
        self.verdict = None
        self._result.setCurrentWidget(self.placeholder)
        self._allow_export()

    def _show(self, verdict: Verdict) -> None:
        # While another is on its way, this one is for a threshold that has moved on.
        if self._analysis and not self._latest.busy:
            self.verdict = verdict
            self.placeholder.bar.hide()
            self._result.setCurrentWidget(self.view)
            self.view.show_verdict(self._analysis, verdict, self.form.values)
            self._allow_export()

    def _fail(self, message: str) -> None:
        self._asked = False
        self._withdraw()
        self.placeholder.fail("This case cannot be classified", message)

    def _allow_export(self) -> None:
        self.copy_button.setEnabled(self.verdict is not None and not self.session.stale)
