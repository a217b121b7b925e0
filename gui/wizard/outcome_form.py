"""Which column is the truth, and which of its classes is the condition."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QProgressBar, QRadioButton, QWidget

from engine.recipe import Kind
from engine.suggestions.outcome import possible_outcomes
from engine.suggestions.positive import against_the_rest
from engine.table import Column, Table
from engine.wording import counted, percent
from gui.forms.arranging import empty, fill, row
from gui.forms.fields import Choice, NumberField, named
from gui.forms.messages import Remark
from gui.widgets import button, label, literal, tooltip
from gui.wizard.advice import Advice
from gui.wizard.class_editor import ClassEditor
from gui.wizard.class_names import ask_names
from gui.wizard.draft import Draft

_LONGEST_CLASS = 260


class OutcomeForm(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._table: Table | None = None
        self._listed: object = None
        self.class_buttons: dict[str, QAbstractButton] = {}
        self.outcome = Choice("Outcome")
        self.outcome.setPlaceholderText("Choose a column")
        self.outcome.chosen.connect(lambda: draft.choose_outcome(self.outcome.value))
        self.about = Remark()
        self.cut = NumberField("Cut at", "value")
        self.cut.setFixedWidth(90)
        self.cut.editingFinished.connect(self._cut)
        self.uncut = button("Undo the cut", lambda: self._set_cut(None), "link")
        self._cutting = row(label("Make two classes by cutting at"), self.cut, self.uncut, None)
        self.keep_each = QRadioButton("Keep each class")
        self.merge = QRadioButton("Some classes against the rest")
        self.keep_each.clicked.connect(lambda: draft.answer(positive=(), merging=False))
        self.merge.clicked.connect(self._begin_merging)
        self._ways = row(self.keep_each, self.merge, None, spacing=18)
        self.question = label(role="heading", wrap=True)
        self.rename = button("Name the classes…", self._rename, "link")
        self.rename.setToolTip("So that figures and reports say cancer where the file says 0")
        self._asking = row(self.question, self.rename, grow=self.question)
        self.hint = Remark()
        self._classes = QWidget()
        self._lines = fill(self._classes, spacing=6)
        self._group = QButtonGroup(self)
        self.editor = ClassEditor(draft)
        parts = (self._ways, self._asking, self._classes, self.editor, self._cutting, self.hint)
        fill(self, self.outcome, self.about, *parts, spacing=10)

    @property
    def open_question(self) -> QWidget:
        """Where the keyboard starts when Finish waits for an answer."""
        buttons = list(self.class_buttons.values())
        return buttons[0] if buttons and not any(each.isChecked() for each in buttons) else self.outcome

    def show_advice(self, table: Table, advice: Advice) -> None:
        if table is not self._table:
            self._table = table
            self.outcome.offer(named(dict.fromkeys((*possible_outcomes(table), *table.by_name))))
        answers, rows = advice.answers, advice.class_rows
        self.outcome.show_value(answers.outcome)
        column = table.by_name.get(answers.outcome or "")
        each, asking = answers.positive == (), answers.positive is None and len(rows) > 1
        self.about.say(_about(column) if column else "")
        self._show_cut(column)
        self._ways.setVisible(len(rows) > 2)
        (self.keep_each if each else self.merge).setChecked(True)
        self.editor.setVisible(each)
        if each and column:
            self.editor.show_column(column)
        self.question.setText(
            "Which classes are the condition (positive)?"
            if len(rows) > 2
            else "Which class is the condition (positive)?"
        )
        for part in (self._asking, self._classes):
            part.setVisible(len(rows) > 1 and not each)
        self._show_classes(rows, answers.positive or ())
        if asking and len(rows) == 2:
            self.hint.say(
                "The values do not say. Sensitivity and specificity depend on your answer.", "caution"
            )
        else:
            self.hint.say("The rarer class is suggested. Check that it is the one." * advice.rarer, "muted")

    def _show_cut(self, column: Column | None) -> None:
        cut = self._draft.reading.rule(column.name).cut if column else None
        number = column is not None and column.kind is Kind.NUMBER and column.profile.distinct > 2
        self._cutting.setVisible(number or cut is not None)
        self.uncut.setVisible(cut is not None)
        if not self.cut.isModified():
            self.cut.show_value(cut)

    def _show_classes(self, rows: dict[str, int], positive: tuple[str, ...]) -> None:
        if list(rows.items()) != self._listed:
            self._listed = list(rows.items())
            empty(self._lines)
            self._group.deleteLater()
            self._group = QButtonGroup(self)
            self.class_buttons = {name: self._class_line(name, rows) for name in rows}
        # An exclusive group would refuse to have none of its buttons ticked.
        self._group.setExclusive(False)
        for name, choice in self.class_buttons.items():
            choice.setChecked(name in positive)
            passed_over = len(rows) == 2 and bool(positive) and name not in positive
            choice.setFocusPolicy(Qt.FocusPolicy.ClickFocus if passed_over else Qt.FocusPolicy.StrongFocus)
        self._group.setExclusive(len(rows) == 2)

    def _class_line(self, name: str, rows: dict[str, int]) -> QAbstractButton:
        share = rows[name] / sum(rows.values())
        size = label(f"{counted(rows[name], 'row')} ({percent(share)})", "muted")
        size.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{sum(rows.values()):,} rows (100%) "))
        choice = QRadioButton() if len(rows) == 2 else QCheckBox()
        choice.setAutoExclusive(False)
        choice.setText(
            literal(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _LONGEST_CLASS))
        )
        choice.setToolTip(tooltip(name))
        choice.setAccessibleName(f"{name}, {size.text()}")
        choice.clicked.connect(self._tick)
        self._group.addButton(choice)
        bar = QProgressBar()
        bar.setAccessibleName(f"Share of {name}")
        bar.setValue(round(100 * share))
        bar.setFixedWidth(110)
        line = row(choice, bar, size, spacing=10, grow=choice)
        self._lines.addWidget(line)
        line.show()
        return choice

    def _tick(self) -> None:
        ticked = tuple(name for name, choice in self.class_buttons.items() if choice.isChecked())
        self._draft.answer(positive=ticked or None, merging=len(self.class_buttons) > 2)

    def _rename(self) -> None:
        assert self._table
        column = self._table.column(self.outcome.value)
        ask_names(self, column, self._draft.reading.rule(column.name), self._draft.name_classes)

    def _begin_merging(self) -> None:
        if not self._draft.answers.positive:
            self._draft.answer(positive=against_the_rest(list(self.class_buttons)) or None, merging=True)

    def _cut(self) -> None:
        if not self.cut.isModified():
            return
        self.cut.setModified(False)
        if self.cut.value is None and self.cut.text().strip():
            self.hint.say("Type the value to cut at as a plain number, such as 6.5 or 1250.", "error")
        else:
            self._set_cut(self.cut.value)

    def _set_cut(self, value: float | None) -> None:
        self._draft.cut_outcome(self.outcome.value, value)


def _about(column: Column) -> str:
    missing = column.profile.missing
    left_out = f"{counted(missing, 'row')} without it will be left out." if missing else ""
    return f"{column.label}\n{left_out}".strip()
