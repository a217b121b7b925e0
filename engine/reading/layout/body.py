"""Tells the rows of data from blank rows, repeated names, totals and footnotes."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.arrays import Ints, Mask
from engine.notes import Note, Severity
from engine.reading.buffers import Cells, positions_matching, starts_with_digit, to_arrow
from engine.reading.cells.spelling import tidy
from engine.reading.cells.written_number import written_number
from engine.reading.layout.header import Header, is_rule
from engine.reading.layout.shape import Content, Shape, content
from engine.table import folded
from engine.wording import counted, listed

_SUMMARY_WORDS = (
    r"(?:grand |sub-? ?|overall |column )?totals?|sum|mean|average|avg|median|sd|std|st\.? ?dev|std\.? ?dev|"
    r"standard deviation|min|max|minimum|maximum|count|overall|summe|gesamt|insgesamt|mittelwert|moyenne|somme|"
    r"totale|totaal|media|promedio|suma|razem|średnia|toplam|итого|всего|среднее|合计|总计|合計|平均|합계"
)
_SUMMARY = rf"(?i)^\s*(?:{_SUMMARY_WORDS})(?:[\s:.(].{{0,30}})?$"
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
    repeated = _repeated_names(columns, header, shape)
    kept[repeated] = False
    drawn = _rows_matching(columns, shape, r"^\s*[-=_:+`]{3}")
    kept[[at for at, row in drawn.items() if is_rule(row)]] = False
    totals = _totals(columns, kept, shape)
    kept[totals] = False
    foot = _foot(columns, kept, lines, shape) if whole else []
    kept[foot] = False
    found = (
        ("repeated-header", repeated, "Left out: {} in which the column names come again."),
        ("totals-left-out", totals, "Left out: {} of totals or other summaries."),
        ("footnotes-left-out", foot, "Left out: {} of notes or totals below the table."),
    )
    return kept, [
        lines_note(code, Severity.INFO, sorted(lines[rows].tolist()), text)
        for code, rows, text in found
        if rows
    ]


def blank_positions(cells: Cells) -> Ints:
    return positions_matching(cells, r"^[\s\pZ\pC]*$", ~starts_with_digit(cells))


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
                rows.values(), columns[column].take(to_arrow(positions)).to_pylist(), strict=True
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


def _repeated_names(columns: Sequence[Cells], header: Header, shape: Shape) -> list[int]:
    repeated = set()
    for names in (shape.cells(row.cells) for row in header.rows):
        words = [at for at, name in names.items() if name[0].isalpha() and at < len(columns)]
        if not words:
            continue
        cells, name = columns[words[0]], names[words[0]]
        pattern = r"(?i)^[^\pL\d]*" + r"[^\pL\d]*".join(re.findall(r"[^\W_]+", name)) + r"[^\pL\d]*$"
        found = positions_matching(cells, pattern, ~starts_with_digit(cells))
        for position, row in _rows(columns, shape, found[:_MOST_ODD_ROWS]).items():
            texts = shape.cells(row)
            same = sum(folded(texts.get(at, "")) == folded(name) for at, name in names.items())
            if same >= 0.75 * max(len(names), len(texts)):
                repeated.add(position)
    return sorted(repeated)


def _totals(columns: Sequence[Cells], kept: Mask, shape: Shape) -> list[int]:
    """Rows labelled as a summary. The label is not enough: 'total' is also an operation, 'average' a grade."""
    rows = {at: shape.cells(row) for at, row in _rows_matching(columns, shape, _SUMMARY).items() if kept[at]}
    others = kept.copy()
    others[list(rows)] = False
    last_other = np.flatnonzero(others)[-1:].sum()
    uses = Counter(cell for cells in rows.values() for cell in cells.items())
    totals = []
    for position, cells in rows.items():
        at = next((at for at, text in cells.items() if re.match(_SUMMARY, text)), None)
        classes = shape.classes.keys() - {at}
        if at is None or any(shape.classes[each][cells.get(each, "").casefold()] > 1 for each in classes):
            continue
        closes_the_table = position > last_other and uses[at, cells[at]] == 1
        if closes_the_table or (
            at == min(cells) and (at not in shape.classes or 0 < len(classes - cells.keys()) == len(classes))
        ):
            totals.append(position)
    return totals


def _foot(columns: Sequence[Cells], kept: Mask, lines: Ints, shape: Shape) -> list[int]:
    """The last rows, as far up as they are notes, or a block of them that stands apart."""
    positions = np.flatnonzero(kept)
    rows = _rows(columns, shape, positions[1:][-_MOST_FOOT_ROWS:])
    foot: list[int] = []
    block: list[int] = []
    for index, (position, row) in enumerate(reversed(rows.items()), 2):
        cells, apart = (
            shape.cells(row),
            lines[position] - lines[positions[-index]] > 1 + "".join(row).count("\n"),
        )
        if not block and (_is_note(cells, shape) or _is_sum(columns, positions[: 1 - index], cells, shape)):
            foot.append(position)
            continue
        clashes = shape.clashes(row)
        if not (clashes and 2 * clashes >= len(cells)) and 2 * len(cells) > shape.filled:
            break
        block.append(position)
        if apart and any(shape.clashes(rows[at]) for at in block):
            foot, block = foot + block, []
    return foot


def _is_note(cells: dict[int, str], shape: Shape) -> bool:
    if not cells or shape.filled < 2 or len(cells) > max(1, min(2, shape.filled // 3)):
        return False
    at, text = next(iter(cells.items()))
    if content(text) is not Content.WORDS:
        return False
    if at in shape.classes:
        return shape.classes[at][text.casefold()] < 2
    return at not in shape.words or text.count(" ") > 2 or bool(re.search(r"^[*†‡#(]|[:=]", text))


def _is_sum(columns: Sequence[Cells], above: Ints, cells: dict[int, str], shape: Shape) -> bool:
    """A row without a label whose numbers are the sums or means of their columns."""
    numbers = {at: number for at, text in cells.items() if (number := written_number(text, ""))}
    if (
        len(cells) >= shape.filled
        or len(numbers) < len(cells)
        or not numbers
        or not 3 <= len(above) <= 100_000
    ):
        return False
    for at, number in numbers.items():
        texts = columns[at].take(to_arrow(above)).to_pylist()
        values = [each.value for text in texts if (each := written_number(tidy(text)))]
        total = math.fsum(values)
        is_sum = math.isclose(number.value, total, rel_tol=1e-6) and total > max(values, default=math.inf)
        is_mean = (
            number.value % 1 and values and math.isclose(number.value, total / len(values), rel_tol=1e-6)
        )
        if not (is_sum or is_mean):
            return False
    return True
