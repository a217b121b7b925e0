"""Every choice about the selected columns, whether that is one of them or thousands."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.recipe import ColumnRule, Kind
from engine.suggestions.outcome import MOST_CLASSES
from engine.suggestions.roles import Role
from engine.table import Column, Table
from engine.wording import counted
from gui.forms.arranging import captioned, fill, row
from gui.forms.fields import Choice, named
from gui.forms.messages import Elided, Remark
from gui.wizard.attention import Attention
from gui.wizard.class_editor import ClassEditor
from gui.wizard.column_list import KIND_TITLES, ROLE_TITLES
from gui.wizard.draft import Draft

_MIXED = object()
_DECIMAL_MARKS = (("As the cells suggest", None), ("Point: 1,234.5", "."), ("Comma: 1.234,5", ","))
_DATE_ORDERS = (
    ("As the cells suggest", None),
    ("Day first: 31/12/2024", True),
    ("Month first: 12/31/2024", False),
)
_MOST_REFERENCES = 1000


class ColumnDetails(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._reading = draft, draft.reading
        self._names: list[str] = []
        self.title = Elided(role="heading")
        self.about = Remark()
        self.attention = Attention(draft.reading)
        self.kind = Choice("Kind", [(title, kind) for kind, title in KIND_TITLES.items()])
        self.role = Choice("Role")
        self.missing_codes = _line("Values that mean missing", "such as -9; 999")
        self.decimal_mark = Choice("Decimal mark", _DECIMAL_MARKS)
        self.date_order = Choice("Order in a date", _DATE_ORDERS)
        self.blank_means = _line("A blank cell means", "missing")
        self.reference = Choice("Reference class, to compare the others with")
        self.classes = ClassEditor(draft)
        fields = (self.missing_codes, self.decimal_mark, self.date_order, self.blank_means, self.reference)
        self._groups: dict[QWidget, QWidget] = {field: captioned(field) for field in fields}
        self._groups[self.classes] = captioned(self.classes, "Classes")
        kind_and_role = row(captioned(self.kind), captioned(self.role))
        fill(
            self,
            self.title,
            self.about,
            kind_and_role,
            self.attention,
            *self._groups.values(),
            None,
            margin=12,
        )
        for choice in (self.kind, self.role, self.decimal_mark, self.date_order):
            choice.setPlaceholderText("Mixed")
        self.kind.chosen.connect(self._change_kind)
        self.role.chosen.connect(self._change_role)
        self.decimal_mark.chosen.connect(lambda: self._change(decimal_mark=self.decimal_mark.value))
        self.date_order.chosen.connect(lambda: self._change(day_first=self.date_order.value))
        self.reference.chosen.connect(lambda: self._change(reference=self.reference.value))
        self.missing_codes.editingFinished.connect(self._declare_missing)
        self.blank_means.editingFinished.connect(self._declare_blank)

    def show_columns(self, table: Table, columns: Sequence[Column]) -> None:
        names = [column.name for column in columns]
        same, self._names = names == self._names, names
        self.setEnabled(bool(columns))
        only = columns[0] if len(columns) == 1 else None
        self.title.setText(only.name if only else f"{counted(len(columns), 'column')} selected")
        self.about.say(only.label if only else "A change here applies to all of them." if columns else "")
        self.attention.show_columns(table, columns, self._draft.advice)
        self._show_role(only is not None)
        kind, rules = _shared(column.kind for column in columns), self._rules()
        self.kind.show_value(kind)
        self.decimal_mark.show_value(_shared(rule.decimal_mark for rule in rules))
        self.date_order.show_value(_shared(rule.day_first for rule in rules))
        codes = _shared("; ".join(rule.missing_codes) for rule in rules)
        blank = _shared(rule.blank_means for rule in rules)
        for line, text in ((self.missing_codes, codes), (self.blank_means, blank)):
            if not (same and line.isModified()):
                line.setText(text if isinstance(text, str) else "")
        derived = any(part.name in names for part in table.recipe.derived)
        readable = self._reading.source is not None and not derived
        classes = only if only and only.kind is Kind.CATEGORY and not derived else None
        blanks = blank is not None or any(column.profile.missing for column in columns)
        shown = {
            self.missing_codes: readable,
            self.decimal_mark: readable and kind is Kind.NUMBER,
            self.date_order: readable and kind is Kind.DATE,
            self.blank_means: readable and blanks and kind in (Kind.CATEGORY, Kind.NUMBER),
            self.reference: bool(classes and not classes.ordered and len(classes.levels) <= _MOST_REFERENCES),
            self.classes: bool(classes and 1 < classes.profile.distinct <= MOST_CLASSES),
        }
        self.kind.setEnabled(readable)
        if classes and shown[self.reference]:
            self.reference.offer(named(classes.levels))
            self.reference.setCurrentIndex(0)
        if classes and shown[self.classes]:
            self.classes.show_column(classes)
        for field, visible in shown.items():
            self._groups[field].setVisible(visible)

    def _rules(self) -> list[ColumnRule]:
        """One empty rule stands for all the columns that have none."""
        names = set(self._names)
        rules = [rule for rule in self._reading.recipe.rules if rule.column in names]
        return rules if len(rules) == len(names) else [*rules, ColumnRule("")]

    def _show_role(self, single: bool) -> None:
        roles = self._draft.advice.roles if self._draft.advice else {}
        offered = list(ROLE_TITLES) if single else [Role.PREDICTOR, Role.IGNORED]
        self.role.offer((ROLE_TITLES[role], role) for role in offered)
        role = _shared(roles[name].role for name in self._names if name in roles)
        self.role.show_value(role)
        # There is always an outcome: it changes by giving that role to another column.
        self.role.setEnabled(role is not Role.OUTCOME)

    def _change(self, **changes: object) -> None:
        self._reading.change_rules(self._names, **changes)

    def _change_kind(self) -> None:
        self._change(kind=self.kind.value, merges=(), cut=None, order=(), reference=None)

    def _change_role(self) -> None:
        draft, role = self._draft, self.role.value
        if role is Role.OUTCOME:
            draft.choose_outcome(self._names[0])
        elif role is Role.PATIENT:
            draft.choose_patient(self._names[0])
        else:
            if draft.advice and [draft.advice.answers.patient] == self._names:
                draft.choose_patient("")
            draft.use(self._names, role is Role.PREDICTOR)

    def _declare_missing(self) -> None:
        if self.missing_codes.isModified():
            self.missing_codes.setModified(False)
            # A comma alone may be a decimal mark, so it separates only when a space follows.
            codes = self.missing_codes.text().replace(", ", ";").split(";")
            self._change(missing_codes=tuple(code.strip() for code in codes if code.strip()))

    def _declare_blank(self) -> None:
        if self.blank_means.isModified():
            self.blank_means.setModified(False)
            self._change(blank_means=self.blank_means.text().strip() or None)


def _shared(values: Iterable[object]) -> object:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else _MIXED


def _line(name: str, hint: str) -> QLineEdit:
    line = QLineEdit()
    line.setAccessibleName(name)
    line.setPlaceholderText(hint)
    return line
