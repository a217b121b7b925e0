"""From the cells under a header to named columns. Text files and sheets share this."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.arrays import Ints
from engine.notes import FourfoldError, Note, Severity
from engine.reading.buffers import Cells, blank_positions, may_be_blank, to_arrow
from engine.reading.cells.spelling import tidy
from engine.reading.layout import orange
from engine.reading.layout.body import data_rows
from engine.reading.layout.header import Header
from engine.reading.layout.names import Heading, distinct_names, headings
from engine.reading.layout.shape import Row, Shape
from engine.reading.raw import RawColumn, RawTable
from engine.table import Source
from engine.wording import counted


def no_rows(name: str) -> FourfoldError:
    return FourfoldError(f"{name} has no rows of data. Check that it is the right file and was saved whole.")


def table_under(
    source: Source,
    head: Sequence[Row],
    header: Header,
    shape: Shape,
    cells: list[Cells],
    lines: Ints,
    whole: bool,
) -> RawTable:
    """Takes `cells` over, so that a large table is not held twice."""
    if not len(lines) or not cells:
        raise no_rows(source.name)
    kept, notes = data_rows(cells, lines, header, shape, whole)
    rows = np.flatnonzero(kept)
    if not len(rows):
        raise no_rows(source.name)
    if len(rows) < len(kept):
        for at, column in enumerate(cells):
            cells[at] = column[: len(rows)] if rows[-1] == len(rows) - 1 else column.take(to_arrow(rows))
    width = len(cells)
    texts = [[*map(tidy, row.cells[:width]), *[""] * (width - len(row.cells))] for row in header.rows]
    is_orange = orange.is_orange_header(texts)
    titles = headings(texts[:1] if is_orange else texts, width)
    used = [at for at in range(width) if titles[at].name or not _is_empty(cells[at])]
    if header.rows and (beside := _beside_the_table(used, titles, cells)):
        used = used[: -len(beside)]
        text = f"Left out: notes that stand beside the table, in {counted(len(beside), 'column')}."
        notes.append(Note("side-notes-left-out", Severity.INFO, text))
    names, name_notes = distinct_names([titles[at].name or f"column {at + 1 - used[0]}" for at in used])
    columns = [
        RawColumn(name, cells[at], label=titles[at].label, unit=titles[at].unit)
        for name, at in zip(names, used, strict=True)
    ]
    cells.clear()
    if is_orange:
        columns = [orange.declared(column, texts[1][at]) for column, at in zip(columns, used, strict=True)]
        flags = {name: set(texts[2][at].split()) for name, at in zip(names, used, strict=True)}
        source = replace(
            source,
            outcome=next((name for name in names if flags[name] & orange.OUTCOME_FLAGS), None),
            annotations=tuple(name for name in names if flags[name] & orange.ANNOTATION_FLAGS),
        )
    layout = replace(source.layout, header_line=head[header.start].line, header_rows=len(header.rows))
    notes = [*_header_notes(head, header), *name_notes, *notes]
    return RawTable(columns, lines[rows], replace(source, layout=layout), tuple(notes))


def _beside_the_table(used: list[int], titles: Sequence[Heading], cells: Sequence[Cells]) -> list[int]:
    """The last columns, if they hold a legend or sums: past a gap, mostly blank, and half unnamed."""
    beside: list[int] = []
    for position in range(len(used) - 1, 0, -1):
        column = cells[used[position]]
        if 2 * len(blank_positions(column)) <= len(column):
            break
        if used[position] > used[position - 1] + 1:
            block = used[position : len(used) - len(beside)]
            if 2 * sum(bool(titles[at].name) for at in block) > len(block):
                break
            beside = used[position:]
    return beside


def _is_empty(cells: Cells) -> bool:
    return bool(may_be_blank(cells[:1])[0]) and len(blank_positions(cells)) == len(cells)


def _header_notes(head: Sequence[Row], header: Header) -> list[Note]:
    notes = []
    if above := sum(any(map(str.strip, row.cells)) for row in head[: header.start]):
        start = head[header.start].line
        text = f"Left out: {counted(above, 'line')} above the table, which starts at line {start}."
        notes.append(Note("titles-left-out", Severity.INFO, text))
    if len(header.rows) > 1:
        text = (
            f"Lines {header.rows[0].line} to {header.rows[-1].line} describe the columns, and are not data."
        )
        notes.append(Note("several-header-rows", Severity.INFO, text))
    if not header.rows:
        text = "The file has no row of names, so its columns are called column 1, column 2 and so on."
        notes.append(Note("no-header", Severity.INFO, text))
    return notes
