"""What in a column needs a look, with the way to put each thing right."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.notes import Severity
from engine.table import Column, Table
from engine.wording import counted, listed, quoted
from gui.forms.arranging import empty, fill, row
from gui.forms.messages import Remark, note_banner
from gui.widgets import button, label, literal
from gui.wizard.advice import Advice
from gui.wizard.reading import Reading

TELLS_OUTCOME = "Tells the outcome"
_MOST_CELLS = 20


def attention_by_column(table: Table, advice: Advice | None) -> dict[str, str]:
    """A few words for each column that has something to look at."""
    words = {
        note.column: "See the note" for note in table.notes if note.column and note.severity > Severity.INFO
    }
    for column in table.columns:
        if column.odd_cells:
            words[column.name] = f"{counted(len(column.odd_cells), 'cell')} to check"
        elif column.suspected_codes:
            words[column.name] = f"Is {listed(column.suspected_codes, last='or')} missing?"
        elif column.suggested_blank:
            words[column.name] = f"Is blank {quoted(column.suggested_blank)}?"
    for note in advice.warnings if advice else ():
        words[note.column or ""] = TELLS_OUTCOME
    return words


class Attention(QWidget):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self._layout = fill(self, spacing=6)
        self._shown: object = None

    def show_columns(self, table: Table, columns: Sequence[Column], advice: Advice | None) -> None:
        only = columns[0] if len(columns) == 1 else None
        notes = [
            n for n in (*(advice.warnings if advice else ()), *table.notes) if only and n.column == only.name
        ]
        # Fresh advice must not take away a field in which a correction is being typed.
        if self._shown == (list(columns), notes):
            return
        self._shown = (list(columns), notes)
        parts: list[QWidget] = [note_banner(note) for note in notes]
        if self._reading.source is not None:
            parts += self._one_click_answers(table, columns)
            parts += self._cells(only) if only else []
        empty(self._layout)
        for part in parts:
            self._layout.addWidget(part)
        self.setVisible(bool(parts))

    def _one_click_answers(self, table: Table, columns: Sequence[Column]) -> list[QWidget]:
        by_code: dict[str, list[str]] = {}
        for column in columns:
            for code in column.suspected_codes:
                by_code.setdefault(code, []).append(column.name)
        buttons: list[QWidget] = []
        for code, names in list(by_code.items())[:6]:
            where = f" in {counted(len(names), 'column')}" if len(columns) > 1 else ""
            buttons.append(
                button(literal(f"Treat {code} as missing{where}"), partial(self._declare, names, code))
            )
            alike = [column.name for column in table.columns if code in column.suspected_codes]
            if len(alike) > len(names):
                text = f"Do so in all {len(alike):,} columns where it stands out"
                buttons.append(button(text, partial(self._declare, alike, code), "link"))
        if len(columns) == 1 and (meaning := columns[0].suggested_blank):
            answer = partial(self._reading.change_rules, [columns[0].name], blank_means=meaning)
            buttons.append(button(literal(f"Read blank cells as {quoted(meaning)}"), answer))
        return buttons

    def _declare(self, names: list[str], code: str) -> None:
        rules = self._reading.rules(names)
        self._reading.set_rules(replace(rule, missing_codes=(*rule.missing_codes, code)) for rule in rules)

    def _cells(self, column: Column) -> list[QWidget]:
        corrected = {
            c.row_number: c.text for c in self._reading.recipe.corrections if c.column == column.name
        }
        odd = {cell.row_number: cell.text for cell in column.odd_cells[:_MOST_CELLS]}
        if not odd and not corrected:
            return []
        cells = sorted((corrected | odd).items())
        lines = [self._cell(column.name, number, text, number in corrected) for number, text in cells]
        more = len(column.odd_cells) - len(odd)
        advice = "Type the right value and press Enter. Your file is not changed."
        return [
            label("Cells to check" if odd else "Corrected cells", "heading"),
            *lines,
            Remark(advice + (f" {more:,} more follow when these are done." if more else "")),
        ]

    def _cell(self, name: str, number: int, text: str, corrected: bool) -> QWidget:
        def correct() -> None:
            if field.text() != text:
                self._reading.correct(name, number, field.text())

        field = QLineEdit(text)
        field.setAccessibleName(f"Row {number} of {name}")
        field.editingFinished.connect(correct)
        caption = label(f"Row {number:,}", "muted")
        caption.setMinimumWidth(64)
        undo = (
            [button("Undo", lambda: self._reading.correct(name, number, None), "link")] if corrected else []
        )
        return row(caption, field, *undo, spacing=4, grow=field)
