"""A column made from part of another's text, such as the patient in 'S01_visit2'."""

from dataclasses import replace

import numpy as np

from engine.notes import FourfoldError
from engine.recipe import Kind, PartOfColumn
from engine.table import Column, Table
from engine.wording import quoted


def part_of(column: Column, part: PartOfColumn) -> Column:
    """A cell with too few pieces stays whole, so that it is never joined to unrelated rows."""
    if not part.separator:
        raise FourfoldError(f"Give the character at which to split {quoted(column.name)}.")
    codes, names = column.as_classes()
    kept = [part.separator.join(name.split(part.separator)[: part.parts]) or name for name in names]
    position = {name: index for index, name in enumerate(dict.fromkeys(kept))}
    recoded = np.array([*(position[name] for name in kept), -1], np.int32)
    return Column(part.name, Kind.CATEGORY, recoded[codes], tuple(position))


def with_part(table: Table, part: PartOfColumn) -> Table:
    """The table as it would be read with `part` in its recipe."""
    if part in table.recipe.derived:
        return table
    if part.name in table.by_name:
        raise FourfoldError(f"There is a column {quoted(part.name)} already. Choose another name.")
    return replace(
        table,
        columns=(*table.columns, part_of(table.column(part.column), part)),
        recipe=replace(table.recipe, derived=(*table.recipe.derived, part)),
    )
