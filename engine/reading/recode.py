"""The steps of a recipe that need no file: merging, cutting, ordering, new columns and keeping rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engine.conditions import rows_meeting
from engine.notes import FourfoldError, Note, Severity
from engine.parts import with_part
from engine.recipe import ColumnRule, Kind, Layout, Recipe
from engine.table import Column, Table, class_key, number_text
from engine.wording import listed, quoted


def can_recode(table: Table, recipe: Recipe) -> bool:
    """Whether `recipe` only adds to what made the table, so that the file is not needed again."""
    done = table.recipe
    before, after = _by_column(done.rules), _by_column(recipe.rules)
    return (
        (done.layout, done.corrections) == (recipe.layout, recipe.corrections)
        and set(done.keep_where) <= set(recipe.keep_where)
        and all(
            _follows(before.get(name, ColumnRule(name)), after.get(name, ColumnRule(name)))
            for name in before.keys() | after.keys()
        )
    )


def recoded(table: Table, recipe: Recipe) -> Table:
    """The table as `recipe` would have made it."""
    if not can_recode(table, recipe):
        raise FourfoldError(f"That change needs the file {table.source.name}. Open it again to make it.")
    done = table.recipe
    dropped = {part.name for part in done.derived if part not in recipe.derived}
    columns = {column.name: column for column in table.columns if column.name not in dropped}
    before, derived = _by_column(done.rules), {part.name for part in recipe.derived}
    for rule in recipe.rules:
        if rule != before.get(rule.column) and rule.column not in derived:
            name = table.column(rule.column).name
            columns[name] = _recoded_column(columns[name], rule)
    kept_parts = tuple(part for part in done.derived if part in recipe.derived)
    table = replace(table, columns=tuple(columns.values()), recipe=replace(done, derived=kept_parts))
    for part in recipe.derived:
        table = with_part(table, part)
    table = _filtered(table, recipe)
    return replace(table, columns=tuple(column.profiled() for column in table.columns), recipe=recipe)


def recipe_for(names: Sequence[str], first: Table, layout: Layout) -> tuple[Recipe, list[Note]]:
    """The first file's recipe, as far as it is about these columns."""
    recipe, present = first.recipe, set(names)
    rules = [replace(rule, column=first.column(rule.column).name) for rule in recipe.rules]
    derived = tuple(
        p for p in recipe.derived if first.column(p.column).name in present and p.name not in present
    )
    present |= {part.name for part in derived}
    conditions = tuple(each for each in recipe.keep_where if first.column(each.column).name in present)
    notes = [
        Note(
            "condition-not-applied",
            Severity.CAUTION,
            f"The second file has no column {quoted(each.column)}, so its rows were not chosen by it.",
        )
        for each in recipe.keep_where
        if each not in conditions
    ]
    return Recipe(layout, tuple(rule for rule in rules if rule.column in present), derived, conditions), notes


def recoded_like(second: Table, first: Table) -> Table:
    """A second table whose file is not at hand, after the first one's recipe has changed."""
    names = [name for name in second.by_name if name not in {part.name for part in second.recipe.derived}]
    return recoded(second, recipe_for(names, first, second.recipe.layout)[0])


def without_recoding(recipe: Recipe) -> Recipe:
    """The part of a recipe that says how cells are read."""
    return replace(recipe, rules=tuple(map(_reading_part, recipe.rules)), derived=(), keep_where=())


def with_levels(column: Column, names: Sequence[str], order: Sequence[str] = ()) -> Column:
    """`names` gives each level's new name. Those in `order` come first."""
    present = dict.fromkeys(names)
    levels = tuple(dict.fromkeys([*(name for name in order if name in present), *present]))
    position = {name: at for at, name in enumerate(levels)}
    moved = np.array([*(position[name] for name in names), -1], np.int32)
    return replace(column, values=moved[column.values], levels=levels)


def as_category(column: Column) -> Column:
    codes, levels = column.as_classes()
    if column.has_levels:
        return replace(column, values=codes, levels=levels)
    return replace(column, kind=Kind.CATEGORY, values=codes, levels=levels, unit="", suspected_codes=())


def _by_column(rules: Sequence[ColumnRule]) -> Mapping[str, ColumnRule]:
    return {rule.column: rule for rule in rules}


def _reading_part(rule: ColumnRule) -> ColumnRule:
    return replace(rule, merges=(), cut=None, order=(), reference=None)


def _follows(before: ColumnRule, after: ColumnRule) -> bool:
    return (
        _reading_part(before) == _reading_part(after)
        and before.merges == after.merges[: len(before.merges)]
        and before.cut in (None, after.cut)
        and (bool(after.order) or not before.order)
        and (before.reference is None or after.reference is not None or bool(after.order))
    )


def _recoded_column(column: Column, rule: ColumnRule) -> Column:
    if rule.cut is not None:
        column = _cut(column, rule.cut)
    if not (rule.merges or rule.order or rule.reference):
        return column
    column = as_category(column)
    merged = {class_key(level): merge.name for merge in rule.merges for level in merge.levels}
    column = with_levels(column, [merged.get(class_key(level), level) for level in column.levels])
    spelt = {class_key(level): level for level in column.levels} | {level: level for level in column.levels}
    wanted = rule.order or ((rule.reference,) if rule.reference else ())
    order = [spelt.get(name) or spelt.get(class_key(name), name) for name in wanted]
    # A class with no place in the order leaves the column without one.
    ordered = set(column.levels) <= set(order) if rule.order else column.ordered and not rule.reference
    return replace(with_levels(column, column.levels, order), ordered=ordered)


def _cut(column: Column, cut: float) -> Column:
    levels = (f"< {number_text(cut)}", f"≥ {number_text(cut)}")
    if column.has_levels and set(column.levels) <= set(levels):
        return column
    values = column.values
    if column.kind is not Kind.NUMBER:
        try:
            values = np.array([*map(float, column.levels), np.nan])[values]
        except (ValueError, IndexError):
            raise FourfoldError(
                f"{quoted(column.name)} does not hold numbers, so it cannot be cut."
            ) from None
    codes = np.where(np.isnan(values), -1, values >= cut).astype(np.int32)
    return replace(column, kind=Kind.CATEGORY, values=codes, levels=levels, ordered=True, unit="")


def _filtered(table: Table, recipe: Recipe) -> Table:
    conditions = [each for each in recipe.keep_where if each not in table.recipe.keep_where]
    if not conditions:
        return table
    kept = np.logical_and.reduce([rows_meeting(table, condition) for condition in conditions])
    if not kept.any():
        raise FourfoldError(f"No row of {table.source.name} meets {listed([*map(str, recipe.keep_where)])}.")
    dropped = set(table.row_numbers[~kept].tolist())
    columns = []
    for column in table.columns:
        odd = tuple(cell for cell in column.odd_cells if cell.row_number not in dropped)
        shorter = replace(column, values=column.values[kept], odd_cells=odd)
        columns.append(as_category(shorter) if column.has_levels else shorter)
    return replace(
        table,
        columns=tuple(columns),
        row_numbers=table.row_numbers[kept],
        line_numbers=table.line_numbers[kept],
    )
