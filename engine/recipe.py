"""How a file is read and recoded. Whatever is left as None is guessed from the file."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    TEXT = "text"


@dataclass(frozen=True)
class Layout:
    """Where the table lies in the file. `header_line` counts from 1; `header_rows` is 0 without names."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_line: int | None = None
    header_rows: int | None = None


@dataclass(frozen=True)
class Merge:
    name: str
    levels: tuple[str, ...]


@dataclass(frozen=True)
class ColumnRule:
    """The user's choices for one column.

    `cut` makes two classes of a number: below the value, and at or above it. `order` marks the classes as
    ordered, lowest first. `blank_means` is the class that an empty cell stands for.
    """

    column: str
    kind: Kind | None = None
    decimal_mark: str | None = None
    day_first: bool | None = None
    missing_codes: tuple[str, ...] = ()
    blank_means: str | None = None
    merges: tuple[Merge, ...] = ()
    cut: float | None = None
    order: tuple[str, ...] = ()
    reference: str | None = None


@dataclass(frozen=True)
class PartOfColumn:
    """A new column made of the first `parts` pieces of another's text; a negative count drops the last."""

    name: str
    column: str
    separator: str
    parts: int


@dataclass(frozen=True)
class Condition:
    """A test on one column, such as rgroup < 10. `operator` is one of = != < <= > >=."""

    column: str
    operator: str
    value: str

    def __str__(self) -> str:
        return f"{self.column} {self.operator} {self.value}"


@dataclass(frozen=True)
class Correction:
    """A cell retyped by the user. It belongs to its own file and is never replayed on another."""

    column: str
    row_number: int
    text: str


@dataclass(frozen=True)
class Recipe:
    layout: Layout = Layout()
    rules: tuple[ColumnRule, ...] = ()
    derived: tuple[PartOfColumn, ...] = ()
    keep_where: tuple[Condition, ...] = ()
    corrections: tuple[Correction, ...] = ()
