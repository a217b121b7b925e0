"""A field for each predictor of one new case."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from engine.classifying.form import Field
from engine.recipe import Kind
from engine.table import number_text
from engine.wording import significant
from gui.forms.arranging import empty, fill, row, scrolling, stack
from gui.forms.fields import Choice, named
from gui.forms.messages import Elided
from gui.widgets import button, label, tooltip

# A wide table has thousands of predictors, and widgets for them all would take seconds to make.
_FIELDS_AT_ONCE = 24
_FIELD_WIDTH, _LONGEST_EXACT = 160, 8


class CaseForm(QWidget):
    """`values` holds what is typed. It outlasts the fields, so that models can be compared on one case."""

    edited = Signal()
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.editors: dict[str, QLineEdit | Choice] = {}
        self._fields: Sequence[Field] = ()
        self._first = 0
        self._body = QWidget()
        self._grid = QGridLayout(self._body)
        self._grid.setContentsMargins(0, 0, 6, 0)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnStretch(0, 1)
        self._area = scrolling(stack(self._body, None))
        self._span = label(role="muted")
        self.previous = button("Previous", lambda: self._build(self._first - _FIELDS_AT_ONCE), "link")
        self.next = button("Next", lambda: self._build(self._first + _FIELDS_AT_ONCE), "link")
        self._pager = row(self._span, None, self.previous, self.next, spacing=0)
        fill(self, self._area, self._pager, spacing=4, grow=self._area)

    def show_fields(self, fields: Sequence[Field]) -> None:
        if fields != self._fields:
            self._fields = fields
            self._build(0)

    def clear(self) -> None:
        self.values = {}
        self._build(0)

    def _build(self, first: int) -> None:
        self._first, count = first, len(self._fields)
        fields = self._fields[first : first + _FIELDS_AT_ONCE]
        empty(self._grid)
        self.editors = {field.name: self._editor(field) for field in fields}
        for line, field in enumerate(fields):
            editor = self.editors[field.name]
            name = Elided(f"{field.name} ({field.unit})" if field.unit else field.name)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            name.setToolTip(tooltip(f"{name.text()}\n{field.label}".strip()))
            editor.setFixedWidth(_FIELD_WIDTH)
            self._grid.addWidget(name, line, 0)
            self._grid.addWidget(editor, line, 1, Qt.AlignmentFlag.AlignRight)
        self._span.setText(f"Predictors {first + 1:,} to {first + len(fields):,} of {count:,}")
        self.previous.setEnabled(first > 0)
        self.next.setEnabled(first + len(fields) < count)
        self._pager.setVisible(count > _FIELDS_AT_ONCE)
        self._area.verticalScrollBar().setValue(0)

    def _editor(self, field: Field) -> QLineEdit | Choice:
        typed = self.values.get(field.name, "")
        if field.levels:
            choice = Choice(field.name, [("Not known", ""), *named(field.levels)])
            choice.show_value(typed if typed in field.levels else "")
            self.values[field.name] = choice.value
            choice.chosen.connect(lambda: self._take(field.name, choice.value))
            return choice
        line = QLineEdit(typed, placeholderText=_hint(field))
        line.setAccessibleName(field.name)
        if field.low is not None:
            line.setToolTip(tooltip(f"The training rows range from {_hint(field)}."))
        line.textEdited.connect(partial(self._take, field.name))
        line.returnPressed.connect(self.entered)
        return line

    def _take(self, name: str, text: str) -> None:
        self.values[name] = text
        self.edited.emit()


def _hint(field: Field) -> str:
    if field.low is None or field.high is None:
        return "2024-01-31" if field.kind is Kind.DATE else ""
    ends = ((number_text(end), end) for end in (field.low, field.high))
    return " to ".join(text if len(text) <= _LONGEST_EXACT else significant(end, 4) for text, end in ends)
