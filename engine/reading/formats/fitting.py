"""Rows with too many or too few cells."""

from dataclasses import dataclass, field
from itertools import accumulate
from operator import sub

from engine.arrays import Ints
from engine.notes import FourfoldError, Note, Severity
from engine.reading.layout.body import lines_note
from engine.reading.layout.shape import Content, Row, Shape, content


@dataclass
class Fitter:
    """Brings rows to the table's width where that shifts no cell, and keeps the lines of those it touched."""

    width: int
    shape: Shape
    padded: list[int] = field(default_factory=list)
    closed_up: list[int] = field(default_factory=list)
    cut_off: list[int] = field(default_factory=list)
    maybe_shifted: list[int] = field(default_factory=list)
    refused: list[int] = field(default_factory=list)

    def fitted(self, row: Row) -> list[str] | None:
        cells, width = row.cells, self.width
        if len(cells) == width:
            return cells
        if len(cells) < width:
            if self.shape.clashes(["", *cells[1:]]):
                self.refused.append(row.line)
                return None
            # Many programs leave off an empty column of remarks.
            if any(at >= len(cells) for at in self.shape.values) or len(cells) < self.shape.filled:
                self.padded.append(row.line)
            return cells + [""] * (width - len(cells))
        if not any(map(str.strip, cells[width:])):
            return self._without_blank_end(row)
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) == width and not self.shape.clashes(filled):
            self.closed_up.append(row.line)
            return filled
        if self._only_a_remark_follows(cells):
            self.cut_off.append(row.line)
            return cells[:width]
        self.refused.append(row.line)
        return None

    def _without_blank_end(self, row: Row) -> list[str] | None:
        """Where a row may end in a blank, that may have been pushed out by a separator inside a cell."""
        shape, cells = self.shape, row.cells[: self.width]
        inside = shape.cells(cells)
        if len(row.cells) <= shape.length or self.width - 1 in shape.never_blank or len(inside) < 3:
            return cells
        as_it_is, moved_back = self._misfits(cells), self._misfits(row.cells[1:])
        # For each cell that may be the one too many, the misfits before it and those after it.
        ends = zip(
            accumulate(as_it_is, initial=0), accumulate(moved_back, sub, initial=sum(moved_back)), strict=True
        )
        if min(map(sum, ends)) < sum(as_it_is):
            self.refused.append(row.line)
            return None
        self.maybe_shifted.append(row.line)
        return cells

    def _misfits(self, cells: list[str]) -> list[bool]:
        return [self.shape.is_misfit(at, cells[at]) for at in self.shape.watched if at < self.width]

    def _only_a_remark_follows(self, cells: list[str]) -> bool:
        """Whether the cells are in their columns up to the end of the table, and only words lie beyond."""
        shape, inside = self.shape, self.shape.cells(cells[: self.width])
        return (
            all(content(cell) is not Content.VALUE for cell in cells[self.width :])
            and any(
                at in inside and (at in shape.values or at in shape.classes)
                for at in (self.width - 2, self.width - 1)
            )
            and all(shape.recurs(at, inside[at]) for at in shape.classes.keys() & inside.keys())
            and not shape.clashes(cells[: self.width])
        )

    def check(self, name: str, fitted_rows: int) -> None:
        if len(self.refused) > max(2, fitted_rows / 5):
            raise FourfoldError(
                f"Line {self.refused[0]} of {name} and {len(self.refused) - 1:,} more do not have the "
                f"table's {self.width} cells. Check the separator, and put quotes around cells that "
                "contain it."
            )

    def notes(self, kept_lines: Ints) -> tuple[Note, ...]:
        padded = sorted(set(self.padded).intersection(kept_lines.tolist())) if self.padded else []
        found = (
            ("long-rows", self.cut_off, "Words beyond the last column were left out in {}."),
            (
                "extra-separator",
                self.maybe_shifted,
                "A separator too many in {}. Check that no cell has shifted.",
            ),
            ("short-rows", padded, "Too few cells in {}. The last columns count as missing there."),
            (
                "doubled-separator",
                self.closed_up,
                "A separator too many in {}. The empty cell was taken out.",
            ),
            (
                "rows-do-not-fit",
                self.refused,
                "Left out: {} whose cells do not line up with the columns. Correct the file to use them.",
            ),
        )
        return tuple(lines_note(code, Severity.CAUTION, lines, text) for code, lines, text in found if lines)
