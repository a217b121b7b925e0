"""From a file's cells and a recipe to a table."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.jobs import Job
from engine.notes import Note, Severity
from engine.reading.alike import habits_like, in_words_of, matched_names, nearer_to, on_scale_of
from engine.reading.cells.columns import Habits, Typed, habits_of, typed_column
from engine.reading.cells.marks import could_be_either
from engine.reading.formats.opening import OPENING_SHARE, raw_table, sheet_names
from engine.reading.raw import RawColumn, RawTable
from engine.reading.recode import recipe_for, recoded, without_recoding
from engine.reading.threads import in_threads
from engine.recipe import ColumnRule, Kind, Layout, Recipe
from engine.table import Column, ColumnNames, Table
from engine.wording import listed, quoted

_MOST_ALIKE = 20
_LONG = 20_000
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 200, 2000


def whole_table(job: Job, origin: Path | str, recipe: Recipe) -> Table:
    return _table(job, raw_table(job, origin, recipe.layout), recipe)


def start_of_table(job: Job, path: Path, recipe: Recipe) -> Table:
    raw = raw_table(job, path, recipe.layout, _PREVIEW_ROWS)
    del raw.columns[_PREVIEW_COLUMNS:]
    shown = {column.name for column in raw.columns}
    rules = tuple(rule for rule in recipe.rules if rule.column in shown)
    corrections = tuple(each for each in recipe.corrections if each.column in shown)
    return _table(job, raw, Recipe(recipe.layout, rules, corrections=corrections))


def table_like(job: Job, path: Path, first: Table, layout: Layout) -> Table:
    chosen = first.recipe.layout
    if layout.sheet is None and chosen.sheet is not None and chosen.sheet in sheet_names(path):
        layout = replace(layout, sheet=chosen.sheet)
    raw, by_hand = raw_table(job, path, layout), replace(chosen, sheet=layout.sheet)
    if by_hand != layout and not any(first.has(column.name) for column in raw.columns):
        raw = raw_table(job, path, by_hand)
    raw = _named_like(raw, first)
    recipe, notes = recipe_for([column.name for column in raw.columns], first, layout)
    return _table(job, replace(raw, notes=(*raw.notes, *notes)), recipe, first)


def _named_like(raw: RawTable, first: Table) -> RawTable:
    names, notes = matched_names([column.name for column in raw.columns], first), raw.notes
    own = list(first.by_name)[: len(first.columns) - len(first.recipe.derived)]
    nameless = 0 in (raw.source.layout.header_rows, first.source.layout.header_rows)
    by_position = nameless and len(names) == len(own) and not set(names) & set(own)
    if by_position or (raw.source.layout.header_rows == 0 and len(names) != len(own)):
        text = (
            f"For want of names, the second file's {len(names)} columns are matched by position to the "
            f"first file's {len(own)}. Check that they come in the same order."
        )
        notes = (*notes, Note("matched-by-position", Severity.CAUTION, text))
    names = own if by_position else names
    columns = [replace(column, name=name) for column, name in zip(raw.columns, names, strict=True)]
    return replace(raw, columns=columns, notes=notes)


def _table(job: Job, raw: RawTable, recipe: Recipe, first: Table | None = None) -> Table:
    names = dict.fromkeys(column.name for column in raw.columns)
    find = ColumnNames(names, raw.source.name).find
    derived = {part.name for part in recipe.derived}
    rules = {find(rule.column): rule for rule in recipe.rules if rule.column not in derived}
    corrections: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for each in recipe.corrections:
        corrections[find(each.column)][each.row_number] = each.text
    habits = habits_of(raw.columns, raw.source.layout.separator)

    def typed(cells: RawColumn) -> Typed:
        rule = rules.get(cells.name) or ColumnRule(cells.name)
        if first and cells.name in first.by_name:
            column, noticed = _typed_like(cells, rule, habits, first.by_name[cells.name])
        else:
            column, noticed = typed_column(cells, rule, habits, corrections.get(cells.name, {}))
        return column.profiled(), noticed

    columns: list[Column] = []
    notes = list(raw.notes)
    raw.columns.reverse()
    pending = (raw.columns.pop() for _ in names)
    for column, noticed in in_threads(typed, pending) if len(raw.lines) > _LONG else map(typed, pending):
        if len(columns) % (1 + len(names) // 100) == 0:
            done = OPENING_SHARE + (1 - OPENING_SHARE) * len(columns) / len(names)
            job.progress(done, "Reading the columns")
        columns.append(column)
        notes += noticed
    pa.default_memory_pool().release_unused()
    source = replace(raw.source, rows_in_file=len(raw.lines))
    rows = np.arange(1, len(raw.lines) + 1)
    return recoded(
        Table(tuple(columns), rows, raw.lines, source, without_recoding(recipe), _condensed(notes)), recipe
    )


def _condensed(notes: list[Note]) -> tuple[Note, ...]:
    """Of a note that many columns get, the first few stay and one more names the other columns."""
    by_code: defaultdict[str, list[Note]] = defaultdict(list)
    for note in notes:
        by_code[note.code].append(note)
    kept: list[Note] = []
    for code, alike in by_code.items():
        if len(alike) > _MOST_ALIKE:
            others = listed([quoted(str(note.column)) for note in alike[_MOST_ALIKE // 2 :]])
            text = f"What was noted for {quoted(str(alike[0].column))} holds too for {others}."
            alike[_MOST_ALIKE // 2 :] = [Note(code, alike[0].severity, text)]
        kept += alike
    return tuple(kept)


def _typed_like(raw: RawColumn, rule: ColumnRule, habits: Habits, model: Column) -> Typed:
    habits = habits_like(habits, model)
    column, notes = typed_column(raw, rule, habits, {})
    if rule.decimal_mark is None and column.kind is Kind.NUMBER and could_be_either(raw.cells):
        readings = [typed_column(raw, replace(rule, decimal_mark=mark), habits, {}) for mark in ".,"]
        column, notes = nearer_to(model, readings) or (column, notes)
    if rule.cut is not None:
        return column, notes
    column, rescaled = on_scale_of(column, model)
    notes += rescaled
    column, matched = in_words_of(column, model, rule)
    if column.kind is model.kind or (column.has_levels and model.has_levels) or rule.kind:
        return column, notes + matched
    # A few rows can look like another kind than the many of the first file.
    forced, forced_notes = typed_column(raw, replace(rule, kind=model.kind), habits, {})
    if forced.odd_cells and forced.missing.all():
        return column, notes
    forced, matched = in_words_of(forced, model, rule)
    return forced, forced_notes + matched
