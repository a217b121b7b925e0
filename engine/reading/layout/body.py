"""Tells the rows of data from blank rows, repeated names, totals and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.arrays import Ints, Mask
from engine.notes import FourfoldError, Note, Severity
from engine.reading.buffers import (
    Cells,
    blank_positions,
    is_text,
    may_be_blank,
    positions_matching,
    starts_with_digit,
    texts_at,
    to_arrow,
)
from engine.reading.layout.asides import (
    PAGE_NUMBER,
    SUMMARY,
    SURE_SUMMARY,
    has_summary_label,
    is_note,
    is_scrap_of_prose,
    is_unlike_data,
)
from engine.reading.layout.header import Header, is_rule
from engine.reading.layout.shape import Shape
from engine.reading.layout.sums import (
    MOST_SUMMARY_ROWS,
    sums_up,
    unidentified_summaries,
    unlabelled_summaries,
)
from engine.reading.layout.unused import unused_rows
from engine.table import folded
from engine.wording import counted, listed

_MOST_FOOT_ROWS = 60
_MOST_ODD_ROWS = 50_000


def lines_note(code: str, severity: Severity, lines: Sequence[int], text: str) -> Note:
    """`text` has a place for the count of rows."""
    where = f"See {'line' if len(lines) == 1 else 'lines'} {listed([str(line) for line in lines], most=10)}."
    return Note(code, severity, text.format(counted(len(lines), "row")), where)


def data_rows(
    columns: Sequence[Cells], lines: Ints, header: Header, shape: Shape, whole: bool
) -> tuple[Mask, list[Note]]:
    """Which rows to keep. The last rows are footnotes only if the table is `whole`."""
    kept = np.ones(len(lines), bool)
    kept[_blank_rows(columns)] = False
    repeated = _repeated_names(columns, lines, header, shape)
    kept[repeated] = False
    drawn = _rows_matching(columns, shape, r"^\s*[-=_:+`]{3}")
    kept[[at for at, row in drawn.items() if is_rule(row)]] = False
    totals = _totals(columns, kept, shape)
    kept[totals] = False
    pages = _page_numbers(columns, kept, shape)
    kept[pages] = False
    foot = _foot(columns, kept, lines, shape) if whole else []
    kept[foot] = False
    headings = _headings(columns, kept, shape)
    kept[headings] = False
    totals += unidentified_summaries(columns, np.flatnonzero(kept), lines, shape)
    kept[totals] = False
    unused, with_formulas = unused_rows(columns, np.flatnonzero(kept if whole else []), shape)
    kept[unused] = False
    found = (
        ("repeated-header", repeated, "Left out: {} in which the column names come again."),
        ("totals-left-out", totals, "Left out: {} of totals or other summaries."),
        ("footnotes-left-out", foot, "Left out: {} of notes or totals below the table."),
        ("headings-left-out", headings + pages, "Left out: {} with only a heading or a remark."),
    )
    notes = [
        lines_note(code, Severity.INFO, sorted(lines[rows].tolist()), text)
        for code, rows, text in found
        if rows
    ]
    if len(unused):
        holding = "the same few entries, as formulas give them" if with_formulas else "a number or name"
        text = f"Left out: {{}} at the end with nothing but {holding}."
        severity = Severity.CAUTION if with_formulas else Severity.INFO
        notes.append(lines_note("unused-rows-left-out", severity, lines[unused].tolist(), text))
    return kept, notes


def _blank_rows(columns: Sequence[Cells]) -> Ints:
    rows = blank_positions(columns[0])
    for cells in columns[1:]:
        if not len(rows):
            break
        rows = rows[blank_positions(cells.take(to_arrow(rows)))]
    return rows


def _rows(columns: Sequence[Cells], shape: Shape, positions: Ints) -> dict[int, list[str]]:
    """These rows with their watched cells, and the others blank."""
    if not len(positions):
        return {}
    rows = {at: [""] * len(columns) for at in positions.tolist()}
    for column in shape.watched:
        if column < len(columns):
            for row, text in zip(
                rows.values(), texts_at(columns[column], positions).to_pylist(), strict=True
            ):
                row[column] = text
    return rows


def _leading(columns: Sequence[Cells], shape: Shape) -> list[int]:
    used = sorted(shape.values | shape.words | shape.classes.keys())
    return [at for at in used if at < len(columns)][:2] or [0]


def _rows_matching(columns: Sequence[Cells], shape: Shape, pattern: str) -> dict[int, list[str]]:
    """The rows in which one of the first two columns matches. A match in most rows is data."""
    leading = [columns[at] for at in _leading(columns, shape)]
    matches = [positions_matching(cells, pattern, ~starts_with_digit(cells)) for cells in leading]
    most = max(10, min(len(columns[0]) // 3, _MOST_ODD_ROWS))
    return _rows(columns, shape, np.unique(np.concatenate([m if len(m) <= most else m[:0] for m in matches])))


def _repeated_names(columns: Sequence[Cells], lines: Ints, header: Header, shape: Shape) -> list[int]:
    repeated = set()
    for names in (shape.cells(row.cells) for row in header.rows):
        words = [at for at, name in names.items() if name[0].isalpha() and at < len(columns)]
        if not words:
            continue
        cells, name = columns[words[0]], names[words[0]]
        pattern = r"(?i)^[^\pL\d]*" + r"[^\pL\d]*".join(re.findall(r"[^\W_]+", name)) + r"[^\pL\d]*$"
        found = positions_matching(cells, pattern, ~starts_with_digit(cells))
        first = {at: folded(text) for at, text in names.items()}
        for position, row in _rows(columns, shape, found[:_MOST_ODD_ROWS]).items():
            again = {at: folded(text) for at, text in shape.cells(row).items()}
            known = {at for at, text in again.items() if text in first.values()}
            if len(known) >= 0.75 * max(len(first), len(again)):
                if any(again[at] != first.get(at) for at in known):
                    raise FourfoldError(
                        f"The column names come again at line {lines[position]:,}, in another order. Put the "
                        "columns of both parts in the same order, or save each part as its own file."
                    )
                repeated.add(position)
    return sorted(repeated)


def _totals(columns: Sequence[Cells], kept: Mask, shape: Shape) -> list[int]:
    """Rows labelled as a summary. A label is not enough: 'total' is also an operation, 'average' a grade."""
    labelled = {}
    for position, row in _rows_matching(columns, shape, SUMMARY).items():
        cells = shape.cells(row)
        at = next((at for at, text in cells.items() if re.match(SUMMARY, text)), None)
        classed = any(shape.recurs(each, cells[each]) for each in cells.keys() & shape.classes.keys() - {at})
        if kept[position] and at is not None and not classed:
            labelled[position] = at, cells
    last_other = np.setdiff1d(np.flatnonzero(kept)[-len(labelled) - 1 :], list(labelled))[-1:].sum()
    uses = Counter((at, cells[at]) for at, cells in labelled.values())
    totals: list[int] = []
    for position, (at, cells) in labelled.items():
        sure, first = bool(re.match(SURE_SUMMARY, cells[at])), at == min(cells)
        other_classes = shape.classes.keys() - {at}
        if at in shape.classes:
            unlike_data = bool(other_classes) and not other_classes & cells.keys()
        else:
            unlike_data = at in shape.values or len(cells) < shape.filled
        if position > last_other and uses[at, cells[at]] == 1:
            follows_one = position - 1 in totals[-1:]
            if sure and at in shape.classes and len(cells) >= shape.filled and not follows_one:
                sure = sums_up(
                    columns, np.append(np.flatnonzero(kept[: last_other + 1]), position), cells, shape
                )
            is_total = sure or (first and (unlike_data or follows_one))
        else:
            is_total = sure and first and unlike_data
        if is_total:
            totals.append(position)
    return totals


def _headings(columns: Sequence[Cells], kept: Mask, shape: Shape) -> list[int]:
    """Rows with nothing but a remark in the first column, such as the name of a section."""
    first = _leading(columns, shape)[0]
    if shape.filled < 3 or first + 1 >= len(columns):
        return []
    lone = _blank_rows(columns[first + 1 :])
    rows = _rows(columns, shape, lone[kept[lone]][:_MOST_ODD_ROWS])
    return [at for at, row in rows.items() if is_note(shape.cells(row), shape)]


def _page_numbers(columns: Sequence[Cells], kept: Mask, shape: Shape) -> list[int]:
    """The heads and feet of a printed report's pages."""
    if len(columns) < 3:
        return []
    gappy = kept & may_be_blank(columns[_leading(columns, shape)[-1]])
    found = [positions_matching(columns[at], PAGE_NUMBER, gappy) for at in (0, -1) if is_text(columns[at])]
    rows = _rows(columns, shape, np.concatenate([np.empty(0, int), *found])[:_MOST_ODD_ROWS])
    return [at for at, row in rows.items() if len(shape.cells(row)) <= min(3, shape.filled - 1)]


def _foot(columns: Sequence[Cells], kept: Mask, lines: Ints, shape: Shape) -> list[int]:
    """The last rows, as far up as they are notes, summaries, or a block of such that stands apart."""
    positions = np.flatnonzero(kept)
    rows = _rows(columns, shape, positions[1:][-_MOST_FOOT_ROWS:])
    foot: list[int] = []
    block: list[int] = []
    for index, (position, row) in enumerate(reversed(rows.items()), 2):
        cells = shape.cells(row)
        # Notes that run on over several rows.
        runs_on = bool(foot) and is_scrap_of_prose(cells, shape)
        if not block and (runs_on or is_note(cells, shape) or has_summary_label(cells, shape)):
            foot.append(position)
            continue
        if not is_unlike_data(row, shape) and 2 * len(cells) > shape.filled:
            break
        block.append(position)
        apart = lines[position] - lines[positions[-index]] > 1 + "".join(row).count("\n")
        if apart and any(is_unlike_data(rows[at], shape) for at in block):
            foot, block = foot + block, []
    positions = positions[: len(positions) - len(foot)]
    last = [shape.cells(rows[at]) for at in positions[-MOST_SUMMARY_ROWS:].tolist() if at in rows]
    count = unlabelled_summaries(columns, positions, last, shape)
    return [*foot, *positions[len(positions) - count :].tolist()]
