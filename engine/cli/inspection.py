"""How a file reads, as JSON and as text."""

from dataclasses import asdict
from typing import Any

import numpy as np

from engine.notes import Note, most_serious_first
from engine.recipe import Kind
from engine.suggestions.study import inspection_notes
from engine.table import Column, Table
from engine.wording import counted, listed, significant

_MOST_LEVELS = 20


def table_record(table: Table) -> dict[str, Any]:
    return {
        "rows": table.row_count,
        "notes": [note.record() for note in _notes(table)],
        "columns": [_column_record(column) for column in table.columns],
        "sheets": list(table.source.sheets),
        "layout": asdict(table.source.layout),
    }


def table_text(table: Table) -> str:
    from engine.cli.text import aligned, notes_text

    rows = [("Column", "Kind", "Missing", "Values")]
    for record in map(_column_record, table.columns):
        levels = [f"{level} ({count:,})" for level, count in record.get("levels", {}).items()]
        mean = f"mean {significant(record['mean'], 4)}" if record.get("mean") is not None else ""
        rows.append((record["name"], record["kind"], f"{record['missing']:,}", listed(levels) or mean))
    sheet = f", sheet {table.source.layout.sheet}" if table.source.layout.sheet else ""
    size = f"{counted(table.row_count, 'row')}, {counted(len(table.columns), 'column')}"
    parts = (f"{table.source.name}{sheet}: {size}", aligned(rows, 4), notes_text(_notes(table)))
    return "\n\n".join(filter(None, parts))


def _notes(table: Table) -> tuple[Note, ...]:
    return most_serious_first([*table.notes, *inspection_notes(table)])


def _column_record(column: Column) -> dict[str, Any]:
    profile = column.profile
    record: dict[str, Any] = {"name": column.name, "kind": column.kind.value, "missing": profile.missing}
    if column.kind is Kind.NUMBER:
        record["mean"] = float(np.nanmean(column.values)) if profile.distinct else None
    if column.kind is Kind.CATEGORY or profile.distinct <= _MOST_LEVELS:
        codes, names = column.as_classes()
        record["levels"] = dict(zip(names, np.bincount(codes[codes >= 0]).tolist(), strict=True))
    return record | {key: text for key, text in (("label", column.label), ("unit", column.unit)) if text}
