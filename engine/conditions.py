"""Tests on one column, such as rgroup < 10, and the rows that meet them."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.arrays import Mask
from engine.notes import FourfoldError
from engine.recipe import Condition, Kind
from engine.table import Column, Table, class_key
from engine.wording import listed, quoted

OPERATORS: dict[str, Callable[[Any, Any], Mask]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OTHER_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
CONDITION = re.compile(r"""\s*("[^"]+"|'[^']+'|[^<>=≠≤≥]+?)\s*(<=|>=|!=|==|<>|[=<>≠≤≥])\s*(\S.*?)\s*""")


def parse_condition(text: str) -> Condition:
    match = CONDITION.fullmatch(text)
    if not match:
        raise FourfoldError(
            f"{quoted(text)} is not a condition. Write a column, one of = != < <= > >=, and a value, "
            "as in age >= 18."
        )
    column, sign, value = match.groups()
    return Condition(_unquoted(column), OTHER_SPELLINGS.get(sign, sign), _unquoted(value))


def rows_meeting(table: Table, condition: Condition) -> Mask:
    """A row whose cell is missing meets no condition."""
    column = table.column(condition.column)
    compare = OPERATORS[condition.operator]
    if column.has_levels:
        meeting: Mask = np.append(_levels_meeting(column, condition), False)[column.values]
        return meeting
    bound = _date(condition) if column.kind is Kind.DATE else typed_number(condition.value)
    if bound is None:
        raise FourfoldError(f"{quoted(column.name)} holds numbers, and {quoted(condition.value)} is not one.")
    # A day that is named without a time stands for the whole day.
    values = column.values.astype(bound.dtype) if isinstance(bound, np.datetime64) else column.values
    return compare(values, bound) & ~column.missing


def _levels_meeting(column: Column, condition: Condition) -> Mask:
    compare = OPERATORS[condition.operator]
    by_size = condition.operator not in ("=", "!=")
    if by_size and not column.ordered:
        numbers, bound = [typed_number(level) for level in column.levels], typed_number(condition.value)
        if bound is None or None in numbers:
            raise FourfoldError(
                f"The classes of {quoted(column.name)} have no order. Use = or !=, or mark them as ordered."
            )
        return compare(np.array(numbers), bound)
    keys = [class_key(level) for level in column.levels]
    if condition.value in column.levels:
        position = column.levels.index(condition.value)
    elif class_key(condition.value) in keys:
        position = keys.index(class_key(condition.value))
    elif by_size:
        classes = listed([quoted(level) for level in column.levels])
        raise FourfoldError(f"{quoted(column.name)} has no class {quoted(condition.value)}, only {classes}.")
    else:
        position = -1
    return compare(np.arange(len(keys)), position)


def typed_number(text: str) -> float | None:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise FourfoldError(f"{quoted(text)} can be read in two ways. Write it without the comma.")
    try:
        value = float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _date(condition: Condition) -> np.datetime64:
    try:
        if re.fullmatch(r"\d{4}(-\d\d){0,2}([ T][\d:]+)?", condition.value):
            return np.datetime64(condition.value)
    except ValueError:
        pass
    raise FourfoldError(f"{quoted(condition.column)} holds dates. Write the date as 2024-01-31.")


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
