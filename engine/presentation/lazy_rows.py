"""Rows of a long grid that are worded only when they are looked at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from engine.presentation.content import Cell

Row = tuple[Cell, ...]


@dataclass(frozen=True, eq=False)
class LazyRows(Sequence[Row]):
    """`row` must be a module-level function, or a partial of one, to be pickled."""

    items: Sequence[Any]
    row: Callable[[Any], Row]

    def __len__(self) -> int:
        return len(self.items)

    @overload
    def __getitem__(self, at: int) -> Row: ...

    @overload
    def __getitem__(self, at: slice) -> "LazyRows": ...

    def __getitem__(self, at: int | slice) -> "Row | LazyRows":
        return LazyRows(self.items[at], self.row) if isinstance(at, slice) else self.row(self.items[at])
