"""Which rows a model is tested on. The wizard and the model panel both ask it with this form."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.conditions import rows_meeting
from engine.notes import FourfoldError
from engine.study import CrossValidation, HoldOut, LeaveSiteOut, RowsWhere, SecondFile, Validation
from engine.table import Table
from engine.wording import counted, quoted
from gui.forms.arranging import captioned, fill, row
from gui.forms.condition import ConditionField
from gui.forms.fields import Choice, WholeNumber, named
from gui.forms.messages import Remark
from gui.forms.second_file import SecondFileField
from gui.jobs import Jobs

_METHODS: dict[type[Validation], tuple[str, str]] = {
    CrossValidation: ("Cross-validation", "No row is tested by a model that saw it."),
    HoldOut: ("Random hold-out", "Some rows are set aside at random for testing."),
    RowsWhere: ("Test rows picked by a column", "Rows that meet the condition are kept for testing."),
    LeaveSiteOut: ("Leave out one site at a time", "Each site is tested by a model built on the others."),
    SecondFile: ("A second file", "Models are built on the first file and tested on this one."),
}
_ALL_ROWS = ("On all rows", "Nothing is trained, so no row needs to be set aside.")
_PER_CENT, _ROWS = "per cent of the rows", "rows"


class ValidationForm(QWidget):
    """`validation` is None while the answer is incomplete, and `problem` then says what it lacks."""

    changed = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.validation: Validation | None = CrossValidation()
        self.problem = ""
        self._trains = True
        self._table: Table | None = None
        self._offered: Table | None = None
        self.method = Choice("How to validate", [(title, kind) for kind, (title, _) in _METHODS.items()])
        self.folds = WholeNumber("Folds", 2, 100, CrossValidation.folds)
        self.repeats = WholeNumber("Repeats", 1, 100, CrossValidation.repeats)
        self.held_out = WholeNumber("Set aside", 1, 99, round(100 * HoldOut.size))
        self.unit = Choice("Counted in", named((_PER_CENT, _ROWS)))
        self.condition = ConditionField()
        self.site = Choice("Column that names the site")
        self.site.setPlaceholderText("Column that names the site")
        self.second_file = SecondFileField(jobs)
        self.remark = Remark()
        self._details: dict[type[Validation], QWidget] = {
            CrossValidation: row(captioned(self.folds), captioned(self.repeats)),
            HoldOut: row(self.held_out, self.unit, grow=self.unit),
            RowsWhere: self.condition,
            LeaveSiteOut: self.site,
            SecondFile: self.second_file,
        }
        fill(self, self.method, *self._details.values(), self.remark)
        self.unit.chosen.connect(self._convert_size)
        numbers = (field.valueChanged for field in (self.folds, self.repeats, self.held_out))
        others = (self.method.chosen, self.site.chosen, self.condition.changed, self.second_file.changed)
        for signal in (*numbers, *others):
            signal.connect(self._edited)
        self._refresh()

    @property
    def test_table(self) -> Table | None:
        return self.second_file.table if isinstance(self.validation, SecondFile) else None

    @property
    def splitting_column(self) -> str | None:
        if isinstance(self.validation, RowsWhere):
            return self.validation.condition.column
        return self.validation.column if isinstance(self.validation, LeaveSiteOut) else None

    def show_need(self, trains: bool) -> None:
        """Where nothing is trained, cross-validation comes to judging every row."""
        if trains != self._trains:
            self._trains, kept = trains, self.method.value
            self.method.offer((self._wording(kind)[0], kind) for kind in _METHODS)
            self.method.show_value(kept)
            self._refresh()

    def _wording(self, kind: type[Validation]) -> tuple[str, str]:
        return _ALL_ROWS if kind is CrossValidation and not self._trains else _METHODS[kind]

    def show_table(self, table: Table) -> None:
        """Keeps the answers, on a table that was read with other choices."""
        if table is not self._table:
            self._table = table
            self.second_file.follow(table)
            self._refresh()

    def show_validation(self, table: Table, validation: Validation, test_table: Table | None) -> None:
        self.second_file.show_tables(table, test_table)
        self.show_table(table)
        self.method.show_value(type(validation))
        self._offer_columns()
        match validation:
            case CrossValidation(folds, repeats):
                self.folds.show_value(folds)
                self.repeats.show_value(repeats)
            case HoldOut(size):
                self.unit.show_value(_PER_CENT if size < 1 else _ROWS)
                self._show_size(size * 100 if size < 1 else size)
            case RowsWhere(condition):
                self.condition.show_condition(condition)
            case LeaveSiteOut(column):
                self.site.show_value(column)
        self._refresh()

    def _show_size(self, size: float) -> None:
        rows = self._table.row_count if self._table else 100
        self.held_out.blockSignals(True)
        self.held_out.setMaximum(99 if self.unit.value == _PER_CENT else max(1, rows - 1))
        self.held_out.setValue(round(size))
        self.held_out.blockSignals(False)

    def _convert_size(self) -> None:
        if self._table and isinstance(self.validation, HoldOut):
            size, rows = self.validation.size, self._table.row_count
            count = size * rows if size < 1 else size
            self._show_size(count if self.unit.value == _ROWS else 100 * count / rows)
            self._edited()

    def _edited(self) -> None:
        self._refresh()
        self.changed.emit()

    def _offer_columns(self) -> None:
        """Only once they are needed, since there may be tens of thousands."""
        if (
            self._table
            and self._table is not self._offered
            and self.method.value in (RowsWhere, LeaveSiteOut)
        ):
            self._offered, site = self._table, self.site.value
            self.condition.show_table(self._table)
            self.site.offer(named(self._table.by_name))
            self.site.show_value(site)

    def _refresh(self) -> None:
        self._offer_columns()
        for kind, detail in self._details.items():
            detail.setVisible(kind is self.method.value and self._wording(kind) is not _ALL_ROWS)
        try:
            self.validation, remark = self._collected()
            self.problem = ""
        except FourfoldError as error:
            self.validation, self.problem, remark = None, str(error), ""
        self.remark.say(
            self.problem or remark or self._wording(self.method.value)[1],
            "caution" if self.problem else "muted",
        )

    def _collected(self) -> tuple[Validation, str]:
        kind = self.method.value
        if kind is HoldOut:
            return HoldOut(self.held_out.value() / (100 if self.unit.value == _PER_CENT else 1)), ""
        if kind is RowsWhere:
            return self._picked_rows()
        if kind is LeaveSiteOut:
            return self._sites()
        if kind is SecondFile:
            if self.second_file.problem:
                raise FourfoldError(self.second_file.problem)
            return SecondFile(), ""
        return CrossValidation(self.folds.value(), self.repeats.value()), ""

    def _sites(self) -> tuple[Validation, str]:
        if not self.site.value or not self._table:
            raise FourfoldError("Choose the column that names each row's site.")
        sites = self._table.column(self.site.value).profile.distinct
        if sites < 2:
            raise FourfoldError(f"{quoted(self.site.value)} names fewer than two sites.")
        return LeaveSiteOut(
            self.site.value
        ), f"Each of {sites:,} sites is tested by a model built on the others."

    def _picked_rows(self) -> tuple[Validation, str]:
        condition = self.condition.condition
        if not condition or not self._table:
            raise FourfoldError("Say which rows to test on: a column, a comparison and a value.")
        tested, rows = int(rows_meeting(self._table, condition).sum()), self._table.row_count
        if tested in (0, rows):
            lacking = "Every row meets it, so none is left to train on." if tested else "No row meets it."
            raise FourfoldError(f"{condition}: {lacking}")
        return RowsWhere(condition), f"{counted(tested, 'row')} for testing, {rows - tested:,} for training."
