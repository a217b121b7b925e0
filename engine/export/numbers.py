"""Tells a cell that shows one number from a cell that shows more, for spreadsheets."""

import math
import re
from dataclasses import replace

from engine.presentation.content import Cell, Grid

_NUMBER = re.compile(r"(?P<digits>[+−-]?\d[\d,]*(\.(?P<places>\d+))?)(?P<power>e[+−-]?\d+)?(?P<percent>%?)")


def number_of(cell: Cell) -> float | None:
    """The unrounded number, if the cell shows that and nothing else. A percentage is given as a share."""
    match = _NUMBER.fullmatch(cell.text)
    if not match or cell.value is None or not math.isfinite(cell.value):
        return None
    return float(cell.value)


def excel_format(text: str) -> str:
    """The number format that shows a value as this text, or the number it starts with, shows it."""
    match = _NUMBER.match(text)
    if not match:
        return "General"
    places = f".{'0' * len(match['places'])}" if match["places"] else ""
    whole = "#,##0" if "," in match["digits"] else "0"
    return f"{whole}{places}{'E+00' if match['power'] else ''}{match['percent']}"


def with_plain_numbers(grid: Grid) -> Grid:
    """The grid with a column added for each number that is part of a longer cell.

    "0.92 (0.89 to 0.94)" stays as it is, and its value and bounds follow in columns of their own.
    """
    width = len(grid.header)
    grid = replace(grid, rows=list(grid.rows))
    full = [row for row in grid.rows if len(row) == width]
    extras: list[list[str]] = []
    for position in range(width):
        cells = [row[position] for row in full]
        buried = position >= grid.text_columns and any(
            _finite(cell.value) and number_of(cell) is None for cell in cells
        )
        bounded = any(_finite(cell.low) or _finite(cell.high) for cell in cells)
        extras.append(["value"] * buried + ["low", "high"] * bounded)

    def widened(row: tuple[Cell, ...]) -> tuple[Cell, ...]:
        if len(row) != width:
            return row
        return tuple(
            each
            for cell, fields in zip(row, extras, strict=True)
            for each in (cell, *(_plain(getattr(cell, field)) for field in fields))
        )

    words = {"value": "value", "low": "lower limit", "high": "upper limit"}
    header = tuple(
        each
        for name, fields in zip(grid.header, extras, strict=True)
        for each in (name, *(f"{name}: {words[field]}" for field in fields))
    )
    return replace(grid, header=header, rows=[widened(row) for row in grid.rows])


def _finite(value: float | None) -> bool:
    return value is not None and math.isfinite(value)


def _plain(value: float | None) -> Cell:
    return Cell(f"{value:.4g}", value) if _finite(value) else Cell("")
