"""From the outcome column to each row's class."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.suggestions.labels import match_labels
from engine.suggestions.outcome import MOST_CLASSES
from engine.suggestions.positive import positive_classes
from engine.table import Column, Table, class_key
from engine.validation.tables import Tables
from engine.wording import listed, quoted

MISSING = -1
UNKNOWN = -2


@dataclass(frozen=True, eq=False)
class Outcome:
    """`truth` indexes `classes` for every row of the tables, or is MISSING or UNKNOWN.

    `class_of` gives the class of each value as the first table spells it.
    """

    name: str
    classes: tuple[str, ...]
    ordered: bool
    truth: Ints
    class_of: dict[str, int]


def read_outcome(tables: Tables, name: str, positive: tuple[str, ...]) -> Outcome:
    column = tables.first.column(name)
    positive = positive_classes(column, positive)
    codes, values = column.as_classes()
    if positive:
        classes, class_of = _positive_against_rest(values, positive)
    else:
        classes, class_of = values, {value: position for position, value in enumerate(values)}
    truth = np.array([*class_of.values(), MISSING], np.int32)[codes]
    if tables.second is not None:
        more, classes = _in_second_file(tables.second, column, classes, class_of)
        truth = np.concatenate([truth, more])
    ordered = len(classes) > 2 and _is_ordered(column)
    return Outcome(column.name, classes, ordered, truth, class_of)


def _is_ordered(column: Column) -> bool:
    return column.ordered or column.kind is Kind.NUMBER


def _positive_against_rest(
    values: tuple[str, ...], positive: tuple[str, ...]
) -> tuple[tuple[str, ...], dict[str, int]]:
    rest = [value for value in values if value not in positive]
    positive_name = listed(positive, last="or")
    rest_name = listed(rest, last="or") if len(rest) <= max(2, len(positive)) else f"not {positive_name}"
    return (rest_name, positive_name), {value: int(value in positive) for value in values}


def _in_second_file(
    table: Table, first: Column, classes: tuple[str, ...], class_of: dict[str, int]
) -> tuple[Ints, tuple[str, ...]]:
    """Of two classes, a value that means neither is UNKNOWN. With more, it is a class never learnt."""
    column = table.column(first.name)
    codes, values = column.as_classes()
    known = {class_key(value): position for value, position in class_of.items()}
    found = {value: class_of.get(value, known.get(class_key(value), UNKNOWN)) for value in values}
    if values and set(found.values()) == {UNKNOWN}:
        meanings = match_labels(values, tuple(class_of)) if len(class_of) == 2 else {}
        found |= {value: class_of[meaning] for value, meaning in meanings.items()}
    if values and set(found.values()) == {UNKNOWN}:
        raise FourfoldError(
            f"In {table.source.name}, the outcome {quoted(first.name)} holds "
            f"{listed([quoted(value) for value in values])}, but the first file has "
            f"{listed([quoted(value) for value in class_of])}. Spell the classes alike in both files."
        )
    if len(classes) > 2:
        new = tuple(value for value in values if found[value] == UNKNOWN)
        if _is_ordered(first) or len(classes) + len(new) > MOST_CLASSES:
            new = ()
        found |= {value: len(classes) + position for position, value in enumerate(new)}
        classes += new
    return np.array([*found.values(), MISSING], np.int32)[codes], classes
