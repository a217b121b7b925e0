"""A file as typed columns, with what was noticed in reading it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, Mask
from engine.notes import FourfoldError, Note
from engine.recipe import Kind, Layout, Recipe
from engine.wording import listed, quoted


@dataclass(frozen=True)
class OddCell:
    """A cell that does not fit its column and counts as missing until it is corrected."""

    row_number: int
    text: str


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` holds, by kind:

    - number: float64, NaN where missing;
    - category and text: int32 positions in `levels`, −1 where missing. The first level is the reference;
    - date: datetime64[s], NaT where missing.

    `suspected_codes` are values that probably stand for missing, as `ColumnRule.missing_codes` takes them.
    """

    name: str
    kind: Kind
    values: NDArray[Any]
    levels: tuple[str, ...] = ()
    ordered: bool = False
    label: str = ""
    unit: str = ""
    odd_cells: tuple[OddCell, ...] = ()
    suspected_codes: tuple[str, ...] = ()

    @property
    def missing(self) -> Mask:
        if self.kind in (Kind.CATEGORY, Kind.TEXT):
            return np.less(self.values, 0)
        return np.isnan(self.values)

    def text(self, row: int) -> str:
        """The cell at a position as the user would write it; empty where missing."""
        value = self.values[row]
        if self.kind in (Kind.CATEGORY, Kind.TEXT):
            return self.levels[value] if value >= 0 else ""
        if np.isnan(value):
            return ""
        if self.kind is Kind.DATE:
            return str(value).removesuffix("T00:00:00").replace("T", " ")
        return f"{value:z.15g}"

    def as_classes(self) -> tuple[Ints, tuple[str, ...]]:
        """Codes (−1 where missing) and the names of the values that occur, for a column of any kind."""
        present = np.flatnonzero(~self.missing)
        _, first, inverse = np.unique(self.values[present], return_index=True, return_inverse=True)
        codes = np.full(len(self.values), -1, np.int32)
        codes[present] = inverse
        return codes, tuple(self.text(row) for row in present[first])


@dataclass(frozen=True)
class Source:
    """The file that a table came from. `layout` is what was used, with every guess filled in."""

    name: str
    sha256: str = ""
    file_format: str = ""
    layout: Layout = Layout()
    sheets: tuple[str, ...] = ()
    rows_in_file: int = 0


@dataclass(frozen=True, eq=False)
class Table:
    """`row_numbers` count the file's data rows from 1; `line_numbers` give each one's line or sheet row."""

    columns: tuple[Column, ...]
    row_numbers: Ints
    line_numbers: Ints
    source: Source
    recipe: Recipe = Recipe()
    notes: tuple[Note, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        """Finds a column by its exact name, or else whatever the letter case and spacing."""
        if name in self.by_name:
            return self.by_name[name]
        matches = [column for column in self.columns if folded(column.name) == folded(name)]
        if len(matches) != 1:
            names = listed([quoted(column.name) for column in self.columns], most=12)
            raise FourfoldError(f"{self.source.name} has no column {quoted(name)}. Its columns are {names}.")
        return matches[0]


def folded(text: str) -> str:
    """The form in which two spellings of a name or class are the same."""
    return " ".join(text.split()).casefold()
