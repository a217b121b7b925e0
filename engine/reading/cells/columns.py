"""Decides what kind of column the cells make, and says what was noticed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints
from engine.notes import FourfoldError, Note, Severity
from engine.reading.buffers import Cells, as_text, is_text, spread_sample, text_cells, texts_at
from engine.reading.cells.annotated import Manner
from engine.reading.cells.classes import level_key, read_classes
from engine.reading.cells.codes import are_diagnosis_codes, are_identifiers, are_lists_of_answers
from engine.reading.cells.dates import are_serial_dates, may_be_serial_dates, read_dates
from engine.reading.cells.machine_written import machine_written
from engine.reading.cells.marks import decimal_marks, grouping_mark
from engine.reading.cells.missing_codes import suspected_codes
from engine.reading.cells.numbers import Numbers, are_no_numbers, read_numbers
from engine.reading.cells.remarks import (
    date_notes,
    mixed_notes,
    number_notes,
    odd_notes,
    respelt_note,
    serial_dates_note,
    suspected_note,
)
from engine.reading.cells.spelling import DASHES, NO_MEASUREMENT, Spellings, spellings_of, tidy
from engine.reading.cells.synonyms import sides
from engine.reading.cells.written_dates import proven_day_first
from engine.reading.cells.written_number import written_number
from engine.reading.raw import RawColumn
from engine.recipe import ColumnRule, Kind
from engine.table import Column, OddCell, number_text
from engine.wording import quoted

Typed = tuple[Column, list[Note]]

_MOST_CLASSES_OF_ANY_SIZE = 20
_UNTICKED = {"y": "N", "yes": "no", "x": "no", "true": "false", "✓": "no", "checked": "unchecked"}


@dataclass(frozen=True)
class Habits:
    """How the file as a whole or an earlier one is written, for a column whose own cells do not tell."""

    decimal_mark: str | None = None
    has_decimal_points: bool = False
    day_first: bool | None = None
    separator: str | None = None
    below_detection: float | None = None


def habits_of(columns: Sequence[RawColumn], separator: str | None) -> Habits:
    cells = [column.cells for column in columns[:100]]
    samples = (spread_sample(each, 100).to_pylist() for each in filter(is_text, cells))
    dates = [text for sample in samples for text in sample if 6 <= len(text) <= 22]
    return Habits(*decimal_marks(cells), proven_day_first(dates), separator)


def typed_column(raw: RawColumn, rule: ColumnRule, habits: Habits, corrections: Mapping[int, str]) -> Typed:
    """`corrections` holds the retyped cells by row number."""
    cells = _corrected(raw.cells, corrections) if corrections else raw.cells
    kind = rule.kind or raw.kind
    if not (kind or rule.missing_codes) and (column := machine_written(raw.name, cells)):
        return replace(column, label=raw.label), []
    if kind in (None, Kind.NUMBER) and (typed := _as_numbers(raw, cells, rule, habits)):
        return typed
    spellings = spellings_of(as_text(cells))
    if kind in (None, Kind.DATE) and (typed := _as_dates(raw, cells, spellings, rule, habits)):
        return typed
    return _as_classes(raw, spellings, rule)


def _corrected(cells: Cells, corrections: Mapping[int, str]) -> Cells:
    texts = as_text(cells).to_pylist()
    for row_number, text in corrections.items():
        if 1 <= row_number <= len(texts):
            texts[row_number - 1] = text
    return text_cells(texts)


def _as_numbers(raw: RawColumn, cells: Cells, rule: ColumnRule, habits: Habits) -> Typed | None:
    insist = Kind.NUMBER in (rule.kind, raw.kind)
    if not insist and _seem_to_measure_nothing(cells, rule, habits):
        return None
    grouping, guessed = grouping_mark(cells, rule.decimal_mark, habits.decimal_mark, habits.separator)
    heading = f"{raw.name} ({raw.unit})" if raw.unit else raw.name
    numbers = read_numbers(
        cells, Manner(grouping, rule.missing_codes, insist, heading, habits.below_detection)
    )
    if not numbers or (not insist and are_identifiers(cells, numbers.values)):
        return None
    if not insist and are_serial_dates(raw.name, numbers.values):
        return _as_dates(replace(raw, kind=Kind.DATE), cells, spellings_of(as_text(cells)), rule, habits)
    odd = _odd_cells(cells, numbers.odd)
    notes = []
    if odd and (answers := _answers_as_digits(numbers, odd)):
        odd = tuple(cell for cell in odd if cell.text not in answers)
        notes.append(respelt_note(raw.name, tuple(answers.items())))
    if not (insist or numbers.unit or raw.unit) and may_be_serial_dates(numbers.values):
        notes.append(serial_dates_note(raw.name))
    if rule.blank_means is not None:
        if not (meaning := written_number(tidy(rule.blank_means), grouping)) or meaning.unit:
            return None if not insist else _refuse_blank(raw.name, rule.blank_means)
        numbers = replace(numbers, values=numbers.values.copy())
        numbers.values[numbers.blank] = meaning.value
    codes = suspected_codes(numbers.values)
    only_ones = (
        len(numbers.blank) > 0 and np.fmin.reduce(numbers.values) == np.fmax.reduce(numbers.values) == 1
    )
    column = Column(
        raw.name,
        Kind.NUMBER,
        numbers.values,
        label=raw.label,
        unit=numbers.unit or raw.unit,
        odd_cells=odd,
        suspected_codes=codes,
        suggested_blank="0" if only_ones and rule.blank_means is None else None,
        below_detection=numbers.below_detection,
    )
    return column, [*notes, *odd_notes(column), *number_notes(column, numbers, grouping, guessed)]


def _seem_to_measure_nothing(cells: Cells, rule: ColumnRule, habits: Habits) -> bool:
    if are_no_numbers(cells) or are_diagnosis_codes(cells):
        return True
    return not rule.decimal_mark and are_lists_of_answers(cells, habits.has_decimal_points)


def _refuse_blank(name: str, meaning: str) -> Typed:
    raise FourfoldError(f"{quoted(name)} holds numbers, so a blank cell cannot mean {quoted(meaning)}.")


def _answers_as_digits(numbers: Numbers, odd: Sequence[OddCell]) -> dict[str, str]:
    """Fills in a stray 'yes' or 'no' among ones and zeros."""
    present = numbers.values[~np.isnan(numbers.values)]
    if not np.isin(present, (0, 1)).all():
        return {}
    answers = {}
    for cell in odd:
        key = level_key(cell.text)
        if (side := sides({"0": 1, "1": 1, key: 1}).get(key)) is not None:
            numbers.values[cell.row_number - 1] = 1 - side
            answers[cell.text] = number_text(1 - side)
    return answers


def _as_dates(
    raw: RawColumn, cells: Cells, spellings: Spellings, rule: ColumnRule, habits: Habits
) -> Typed | None:
    insist = Kind.DATE in (rule.kind, raw.kind)
    dates = read_dates(raw, spellings, rule, habits.day_first, insist)
    if not dates:
        return None
    odd = _odd_cells(cells, dates.odd)
    column = Column(
        raw.name,
        Kind.DATE,
        dates.values,
        label=raw.label,
        odd_cells=odd,
        suspected_codes=dates.placeholders,
        day_first=dates.day_first,
    )
    return column, [*odd_notes(column), *date_notes(column, dates.guess)]


def _as_classes(raw: RawColumn, spellings: Spellings, rule: ColumnRule) -> Typed:
    if raw.value_labels:
        spellings = _labelled(spellings, raw.value_labels, rule.missing_codes)
    kind = rule.kind or raw.kind
    blank_means = tidy(rule.blank_means) if rule.blank_means else None
    classes = read_classes(spellings, raw.levels, rule.missing_codes, blank_means, join_synonyms=kind is None)
    levels, present = classes.levels, int(np.count_nonzero(classes.codes >= 0))
    if kind is None:
        each_its_own = len(levels) == present > 3
        varied = len(levels) > max(_MOST_CLASSES_OF_ANY_SIZE, present / 2)
        kind = Kind.TEXT if (each_its_own or varied) and not classes.ordered else Kind.CATEGORY
    unticked = _UNTICKED.get(level_key(levels[0])) if len(levels) == 1 and classes.has_blanks else None
    column = Column(
        raw.name,
        kind,
        classes.codes,
        levels,
        ordered=(raw.ordered or classes.ordered) and kind is Kind.CATEGORY,
        label=raw.label,
        suspected_codes=() if raw.levels else _non_answers(levels),
        suggested_blank=unticked,
    )
    notes = [respelt_note(raw.name, classes.respelt)] if classes.respelt else []
    if unticked:
        text = (
            f"{quoted(raw.name)} holds one answer and blank cells, which count as missing. "
            "If a blank means no, say so for this column."
        )
        notes.append(Note("blank-may-mean-no", Severity.INFO, text, column=raw.name))
    if column.suspected_codes:
        notes.append(suspected_note(column))
    if not (rule.kind or raw.kind or classes.ordered):
        notes += mixed_notes(column)
    return column, notes


def _non_answers(levels: tuple[str, ...]) -> tuple[str, ...]:
    """Words such as 'unknown' beside a yes and a no."""
    if not 2 < len(levels) < 6:
        return ()
    vague = [level for level in levels if level.casefold() in NO_MEASUREMENT - DASHES - {"none"}]
    others = {level_key(level): 1 for level in levels if level not in vague}
    return tuple(vague) if len(others) == 2 and sides(others) else ()


def _labelled(spellings: Spellings, labels: Mapping[str, str], missing_codes: tuple[str, ...]) -> Spellings:
    texts = [text if text in missing_codes else labels.get(text, text) for text in spellings.texts]
    return replace(spellings, texts=texts)


def _odd_cells(cells: Cells, positions: Ints) -> tuple[OddCell, ...]:
    if not len(positions):
        return ()
    texts = texts_at(cells, positions).to_pylist()
    return tuple(OddCell(at + 1, tidy(text)) for at, text in zip(positions.tolist(), texts, strict=True))
