"""Numbers as the cells of a table."""

import math
from collections.abc import Callable

from engine.estimate import Estimate
from engine.presentation.content import Cell
from engine.wording import DASH, decimals, p_value, significant

Written = Callable[[float | None], str]


def count_cell(count: float, strong: bool = False) -> Cell:
    return Cell(decimals(count, 0), float(count), strong=strong)


def number_cell(value: float | None, written: Written = decimals, hover: str = "") -> Cell:
    """NaN, like None, is undefined."""
    known = None if value is None or math.isnan(value) else float(value)
    return Cell(written(known), known, hover)


def precise_cell(value: float | None) -> Cell:
    """For a coordinate of a curve."""
    return number_cell(value, lambda number: significant(number, 4))


def p_cell(p: float | None) -> Cell:
    return number_cell(p, p_value)


def bounds(estimate: Estimate, written: Written = decimals) -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"{written(estimate.low)} to {written(estimate.high)}"


def stated(estimate: Estimate, written: Written = decimals, lead: str = "") -> str:
    """'0.731 (0.618 to 0.820)', with `lead` before the bounds."""
    interval = bounds(estimate, written)
    return f"{written(estimate.value)} ({lead}{interval})" if interval else written(estimate.value)


def estimate_cell(estimate: Estimate | None, written: Written = decimals, strong: bool = False) -> Cell:
    """The value with its interval. The reason for a dash shows on hover."""
    if estimate is None:
        return Cell(DASH)
    text = stated(estimate, written)
    return Cell(text, estimate.value, estimate.remark, strong, low=estimate.low, high=estimate.high)
