"""The dialog that holds the three pages, the progress of reading, and the way forward."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QLineEdit, QPushButton, QStackedWidget, QWidget

from engine.run import Inputs
from gui.forms.arranging import fill, row, rule
from gui.forms.messages import Banner, Banners, Remark
from gui.forms.progress import ProgressStrip
from gui.forms.tab_order import follow_layout
from gui.jobs import Jobs
from gui.widgets import button, label
from gui.wizard.columns_page import ColumnsPage
from gui.wizard.draft import Draft
from gui.wizard.file_page import FilePage
from gui.wizard.question_page import QuestionPage
from gui.wizard.reading import Reading

_STEPS = ("File", "Columns", "Question")
_LAST = len(_STEPS) - 1
_MILLISECONDS_BETWEEN_PAGES = 150


class ImportWizard(QDialog):
    def __init__(
        self,
        jobs: Jobs,
        source: Path | str | None,
        parent: QWidget | None = None,
        inputs: Inputs | None = None,
    ) -> None:
        """`source` is a file or pasted text. With `inputs` it starts on their table and their answers."""
        super().__init__(parent)
        self.setWindowTitle("Data and question" if inputs else "Import a table")
        self.reading = Reading(jobs, source, inputs.table if inputs else None, self)
        self.draft = Draft(jobs, self.reading, inputs.study if inputs else None)
        self._jobs, self._earlier = jobs, inputs
        self._place = 0
        self._finishing = False
        self._error = ""
        self._page_maker = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_PAGES)
        self._page_maker.timeout.connect(self._make_a_page)
        self._build()
        self.draft.changed.connect(self._refresh)
        self.reading.changed.connect(self._refresh)
        self.reading.progressed.connect(self.progress.advance)
        room = self.screen().availableSize()
        self.resize(min(1260, room.width() - 40), min(720, room.height() - 70))
        self.reading.begin()
        self.draft.follow_reading()
        self._turn_to(_LAST if inputs else 0)

    # The pages are made one at a time and after the reading, which takes every core, so that none stalls.

    @cached_property
    def file_page(self) -> FilePage:
        page = FilePage(self.reading)
        page.refresh()
        return page

    @cached_property
    def columns_page(self) -> ColumnsPage:
        return ColumnsPage(self.draft)

    @cached_property
    def question_page(self) -> QuestionPage:
        page = QuestionPage(self._jobs, self.draft, self._earlier)
        page.changed.connect(self._refresh)
        page.columns_wanted.connect(lambda: self._turn_to(1))
        page.attention_wanted.connect(self._review)
        self.finished.connect(page.validation.second_file.cancel)
        return page

    def inputs(self) -> Inputs:
        return self._inputs

    def done(self, result: int) -> None:
        self.draft.close()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field confirms that field, and must not turn the page as well."""
        typing = isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox)
        if not (typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _build(self) -> None:
        self.title = label(role="title")
        self.steps = [self._step(place, name) for place, name in enumerate(_STEPS)]
        self.errors = Banners(tallest=110)
        self._stack = QStackedWidget()
        self.progress = ProgressStrip(self.reading.stop)
        self.progress.setFixedWidth(380)
        self.waiting_for = Remark()
        self.waiting_for.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.back_button = button("Back", lambda: self._turn_to(self._place - 1))
        self.next_button = button("Next", self._go_on, "primary")
        self.next_button.setDefault(True)
        self.next_button.setMinimumWidth(96)
        reason = row(self.waiting_for)
        cancel = button("Cancel", self.reject)
        footer = row(self.progress, reason, cancel, self.back_button, self.next_button, grow=reason)
        footer.setMinimumHeight(36)
        header = row(self.title, None, *self.steps, spacing=4)
        fill(self, header, rule(), self.errors, self._stack, footer, spacing=10, margin=16, grow=self._stack)

    def _step(self, place: int, name: str) -> QPushButton:
        step = button(f"{place + 1}  {name}", lambda: self._turn_to(place), "quiet")
        step.setCheckable(True)
        step.setAccessibleName(f"Step {place + 1}: {name}")
        return step

    def _page(self, place: int) -> FilePage | ColumnsPage | QuestionPage:
        page = self.question_page if place == _LAST else self.columns_page if place else self.file_page
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        return page

    def _make_a_page(self) -> None:
        made = self._stack.count()
        for place in range(len(_STEPS)):
            self._page(place)
            if self._stack.count() > made:
                self._page_maker.start()
                return

    def _turn_to(self, place: int) -> None:
        self._finishing, self._place = False, place
        page = self._page(place)
        self._stack.setCurrentWidget(page)
        self.title.setText(page.title)
        follow_layout(self)
        self._refresh()
        waits = place == _LAST and not self.next_button.isEnabled()
        (self.question_page.outcome.open_question if waits else self.next_button).setFocus()

    def _review(self) -> None:
        self._turn_to(1)
        self.columns_page.show_attention()

    def _go_on(self) -> None:
        # A field that is still being typed in counts too.
        self.next_button.setFocus()
        if self._place < _LAST:
            self._turn_to(self._place + 1)
        else:
            # A change that failed earlier was taken back. One that fails from now on holds Finish up.
            self._finishing = True
            self.reading.forget_error()

    def _refresh(self) -> None:
        reading, place = self.reading, self._place
        readable = reading.table is not None
        problem = self.question_page.problem if place == _LAST else ""
        if readable and self._stack.count() < len(_STEPS) and not self._page_maker.isActive():
            self._page_maker.start()
        for each, step in enumerate(self.steps):
            step.setChecked(each == place)
            step.setEnabled(readable or each == 0)
        self.back_button.setEnabled(place > 0)
        self.next_button.setText("Finish" if place == _LAST else "Next")
        # A click that comes while the last answer is being checked is kept until the check is done.
        self._allow_next(readable and (not problem or self.draft.busy))
        self.waiting_for.say("" if self.draft.busy else problem)
        if reading.busy and self.progress.isHidden():
            self.progress.begin("Reading")
        self.progress.setVisible(reading.busy)
        self._show_error(reading.error or self.draft.error)
        if self._finishing and not self.draft.busy:
            self._finishing = False
            if not problem and not reading.error:
                self._finish()

    def _allow_next(self, allowed: bool) -> None:
        if not allowed and self.next_button.hasFocus():
            # Otherwise Qt would pass the focus on, and Enter would press another button.
            self.setFocus()
        self.next_button.setEnabled(allowed)

    def _show_error(self, error: str) -> None:
        if error != self._error:
            self._error = error
            action = (
                {"Dismiss": self.reading.forget_error}
                if self.reading.table
                else {"Read it again": self.reading.read_again}
            )
            self.errors.show_banners([Banner(error, "serious", dict(action))] if error else [])

    def _finish(self) -> None:
        advice, page = self.draft.advice, self.question_page
        if self.draft.table and advice and advice.study and page.validation.validation:
            study = replace(page.sampling.applied(advice.study), validation=page.validation.validation)
            self._inputs = Inputs(self.draft.table, study, page.validation.test_table)
            self.accept()
