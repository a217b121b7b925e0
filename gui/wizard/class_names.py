"""Words for a column's classes, so that figures say 'cancer' where the file says 0."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from engine.recipe import ColumnRule, Kind, Merge
from engine.suggestions.classes import class_rows
from engine.table import Column, class_key
from engine.wording import counted, quoted
from gui.forms.arranging import dialog_buttons, fill, row, scrolling, show_dialog, stack
from gui.forms.messages import Elided, Remark
from gui.widgets import label

_LINE_HEIGHT, _LINES_IN_VIEW = 40, 9


class NamesDialog(QDialog):
    def __init__(self, parent: QWidget, column: Column, rule: ColumnRule) -> None:
        super().__init__(parent)
        self.setWindowTitle("Name the classes")
        self._in_file = {class_key(level): merge.name for merge in rule.merges for level in merge.levels}
        self.fields: dict[str, QLineEdit] = {}
        lines = []
        for name, count in class_rows(column).items():
            field = self.fields[name] = QLineEdit(placeholderText=name)
            field.setAccessibleName(f"New name of {name}")
            field.setFixedWidth(220)
            old = Elided(f"{name}  ·  {counted(count, 'row')}")
            lines.append(row(old, field, grow=old))
        area = scrolling(stack(*lines, None))
        self.problem = Remark(role="error")
        heading = stack(
            label("Name the classes", "title"),
            Remark(
                f"Figures and reports use these names for {quoted(column.name)}. The file stays as it is."
                + " Classes with the same name become one." * (len(lines) > 2)
            ),
            spacing=2,
        )
        buttons, self.apply_button = dialog_buttons(self, "Use these names")
        fill(self, heading, area, self.problem, buttons, spacing=14, margin=18, grow=area)
        self.resize(460, 170 + _LINE_HEIGHT * min(len(lines), _LINES_IN_VIEW))

    @property
    def names(self) -> dict[str, str]:
        """Two spellings of one name become the first."""
        typed = {old: " ".join(field.text().split()) or old for old, field in self.fields.items()}
        spelt: dict[str, str] = {}
        return {old: spelt.setdefault(class_key(new), new) for old, new in typed.items()}

    def accept(self) -> None:
        names = self.names
        # A recipe that is applied again would rename a class once more if it had another's earlier name.
        owners = self._in_file | {class_key(old): old for old in names}
        taken = [new for old, new in names.items() if names.get(owners.get(class_key(new), old)) != new]
        if taken:
            self.problem.say(f"{quoted(taken[0])} already stands for another class.")
        elif len(set(names.values())) < 2:
            self.problem.say("At least two classes need different names.")
        else:
            super().accept()


def ask_names(
    parent: QWidget, column: Column, rule: ColumnRule, take: Callable[[dict[str, str], ColumnRule], object]
) -> None:
    """`take` gets each class's new name, and the rule that gives it."""
    dialog = NamesDialog(parent, column, rule)
    show_dialog(dialog, lambda: take(dialog.names, _renaming(column, rule, dialog.names)))


def _renaming(column: Column, rule: ColumnRule, names: dict[str, str]) -> ColumnRule:
    if all(old == new for old, new in names.items()):
        return rule
    earlier = {merge.name: merge.levels for merge in rule.merges}
    levels: dict[str, tuple[str, ...]] = {}
    for old, new in names.items():
        levels[new] = levels.get(new, ()) + earlier.get(old, (old,))
    ordered = column.ordered or (column.kind is Kind.NUMBER and len(levels) > 2)
    return replace(
        rule,
        merges=tuple(Merge(name, own) for name, own in levels.items() if own != (name,)),
        order=tuple(levels) if ordered else (),
        reference=names.get(rule.reference) if rule.reference else None,
    )
