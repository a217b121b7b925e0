"""A table and its second file as one run of rows."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

import numpy as np

from engine.arrays import Ints
from engine.jobs import Shared
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.run import Inputs
from engine.study import SecondFile
from engine.table import Column, Table, class_key, folded
from engine.wording import listed, quoted


@dataclass(frozen=True, eq=False)
class Tables:
    """The second table's rows follow the first's, as `Predictions.rows` counts them."""

    first: Table
    second: Table | None = None
    _joined: dict[str, Column] = field(default_factory=dict)

    @property
    def row_count(self) -> int:
        return self.first.row_count + (self.second.row_count if self.second else 0)

    def column(self, name: str) -> Column:
        """Refuses a column that either table lacks."""
        column = self.first.column(name)
        if self.second is None:
            return column
        if column.name not in self._joined:
            other = in_terms_of(column, self.second)
            self._joined[column.name] = replace(other, values=np.concatenate([column.values, other.values]))
        return self._joined[column.name]

    def can_join(self, name: str) -> bool:
        try:
            self.column(name)
        except FourfoldError:
            return False
        return True

    def column_or_blank(self, name: str) -> Column:
        """Counts the column as missing in a second table that lacks it."""
        column = self.first.column(name)
        if self.second is None or self.second.has(name):
            return self.column(name)
        return replace(
            column, values=np.concatenate([column.values, blank(column, self.second.row_count).values])
        )


_in_use: WeakValueDictionary[tuple[int, int], Shared[Tables]] = WeakValueDictionary()


def shared_tables(inputs: Inputs) -> Shared[Tables]:
    """The same object for as long as anything holds it, so that a worker receives the tables once."""
    second = None
    if isinstance(inputs.study.validation, SecondFile):
        second = inputs.test_table
        if second is None:
            raise FourfoldError("No second file has been chosen as the test set. Choose one.")
    return _in_use.setdefault((id(inputs.table), id(second)), Shared(Tables(inputs.table, second)))


def column_in_analysis(inputs: Inputs, name: str, rows: Ints) -> Column:
    """A column's values in `Predictions.rows`. They are missing in a second file that lacks the column."""
    return at_rows(shared_tables(inputs).value.column_or_blank(name), rows)


def require_columns(table: Table, names: Iterable[str]) -> None:
    """Names all that are missing at once."""
    if lacking := [quoted(name) for name in names if not table.has(name)]:
        raise FourfoldError(
            f"{table.source.name} lacks the {'column' if len(lacking) == 1 else 'columns'} "
            f"{listed(lacking, most=12)}. Names must be those of the first file, in any order or "
            "letter case."
        )


def at_rows(column: Column, rows: Ints) -> Column:
    return replace(column, values=column.values[rows])


def blank(column: Column, count: int) -> Column:
    nothing = {Kind.NUMBER: np.nan, Kind.DATE: "NaT"}.get(column.kind, -1)
    return replace(column, values=np.full(count, nothing, column.values.dtype))


def in_terms_of(column: Column, table: Table) -> Column:
    """The table's column of that name, coded as `column` is. Categories new to it follow its levels."""
    other = table.column(column.name)
    if other.missing.all():
        return blank(column, table.row_count)
    if column.has_levels:
        codes, names = other.as_classes()
        levels = list(column.levels)
        place = {class_key(level): position for position, level in enumerate(levels)}
        place |= {level: position for position, level in enumerate(levels)}
        moved = []
        for name in names:
            moved.append(place.get(name, place.setdefault(class_key(name), len(levels))))
            if moved[-1] == len(levels):
                levels.append(name)
        return replace(column, values=np.array([*moved, -1], np.int32)[codes], levels=tuple(levels))
    if other.kind is not column.kind:
        raise FourfoldError(
            f"{quoted(column.name)} holds {column.kind}s in the first file but not in {table.source.name}. "
            "Correct that file, or leave the column out."
        )
    if column.unit and other.unit and folded(column.unit) != folded(other.unit):
        raise FourfoldError(
            f"{quoted(column.name)} is in {column.unit} in the first file but in {other.unit} in "
            f"{table.source.name}. Convert one of them, or leave the column out."
        )
    return replace(column, values=other.values)
