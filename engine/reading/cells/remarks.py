"""What the user is told about a column."""

import re
from collections.abc import Sequence

import numpy as np

from engine.notes import Note, Severity
from engine.reading.cells.dates import Guess
from engine.reading.cells.numbers import Numbers
from engine.reading.cells.written_number import is_unit, written_number
from engine.recipe import Kind
from engine.table import Column
from engine.wording import counted, listed, quoted

_DATE_GUESSES = {
    Guess.DAY_FIRST: (
        "The dates in {} do not show whether the day or the month comes first. "
        "The day was taken to come first."
    ),
    Guess.YEAR_FIRST: "The dates in {} seem to start with the year, and were read so.",
    Guess.SWAPPED_BY_A_SHEET: (
        "In {}, a spreadsheet seems to have swapped day and month wherever the day is 12 or less. "
        "They were swapped back."
    ),
}


def number_notes(column: Column, numbers: Numbers, grouping: str, guessed: str) -> list[Note]:
    name, notes = quoted(column.name), []
    if guessed:
        meant, other = ("1234", "1.234") if grouping == guessed else ("1.234", "1234")
        text = (
            f"In {name}, a number such as 1{guessed}234 could be {meant} or {other}. It was read as {meant}. "
            "If that is wrong, choose the column's decimal mark."
        )
        notes.append(Note("ambiguous-decimal-mark", Severity.CAUTION, text, column=column.name))
    if numbers.doubtful_unit:
        text = (
            f"A few cells of {name} give the unit {quoted(numbers.doubtful_unit)} and the others none. "
            "All were taken to be in the same unit. If they are not, convert them in the file."
        )
        notes.append(Note("unit-on-few-cells", Severity.CAUTION, text, column=column.name))
    if count := numbers.percentages_as_shares:
        text = (
            f"{name} holds shares of 1, as a spreadsheet stores percentages, and "
            f"{counted(count, 'cell')} typed with %. These were brought to the same scale: 50% is 0.5."
        )
        notes.append(Note("percentages-as-shares", Severity.INFO, text, column=column.name))
    if limits := numbers.limits:
        text = (
            f"{name} has {counted(limits, 'result')} given as a limit, with < or >. Such a result counts as "
            "just beyond its limit, which keeps its rank."
        )
        notes.append(Note("limits", Severity.INFO, text, column=column.name))
    if codes := column.suspected_codes:
        count = int(np.isin(column.values, [float(code) for code in codes]).sum())
        notes.append(
            suspected_note(column, f"lies apart from the other values in {counted(count, 'row')} and ")
        )
    return notes


def date_notes(column: Column, guess: Guess | None) -> list[Note]:
    name, notes = quoted(column.name), []
    if guess:
        text = f"{_DATE_GUESSES[guess].format(name)} If that is wrong, choose the order for this column."
        notes.append(Note("ambiguous-date-order", Severity.CAUTION, text, column=column.name))
    if column.suspected_codes:
        notes.append(suspected_note(column))
    return notes


def suspected_note(column: Column, why: str = "") -> Note:
    codes, noun, severity = column.suspected_codes, str(column.kind), Severity.CAUTION
    if column.has_levels:
        codes, noun, severity = tuple(map(quoted, codes)), "class", Severity.INFO
    text = (
        f"In {quoted(column.name)}, {listed(codes, last='or')} {why}may stand for missing. "
        f"It counts as a {noun} until you declare it missing."
    )
    return Note("suspected-missing-code", severity, text, column=column.name)


def serial_dates_note(name: str) -> Note:
    text = (
        f"{quoted(name)} was read as numbers, but may hold dates as a spreadsheet stores them, where "
        "45292 is 1 January 2024. If so, choose the kind Date."
    )
    return Note("may-be-dates", Severity.CAUTION, text, column=name)


def mixed_notes(column: Column) -> list[Note]:
    """Says why a column of mostly measurements was not read as numbers."""
    sample = column.levels[:: max(1, len(column.levels) // 200)]
    written = [each for level in sample if (each := written_number(level)) and level[0] != "0"]
    units = sorted({each.unit for each in written if is_unit(each.unit)})
    words = [level for level in sample if not written_number(level)]
    if any("," in level for level in sample) and all(re.fullmatch(r"\d+(,\d+)*", level) for level in sample):
        text = (
            f"{quoted(column.name)} seems to list ticked options, such as 1,3, so it was not read as "
            "numbers. If its commas are decimal marks, choose the kind Number."
        )
        return [Note("listed-answers", Severity.INFO, text, column=column.name)]
    # The L of lymph node station 4L is no litre.
    beside_bare = any(len(unit) > 1 for unit in units) and any(not each.unit for each in written)
    if (len(units) > 1 or beside_bare) and 2 * len(written) > len(sample):
        cause, detail, advice = "numbers in several units", units, "Convert them to one unit"
    elif words and sum(not each.unit for each in written) > max(10, len(words)):
        cause, detail, advice = "numbers with many other entries", words, "Choose the kind Number"
    else:
        return []
    text = f"{quoted(column.name)} mixes {cause}, so it was not read as numbers. {advice} to use it as such."
    shown = f"It holds {listed([quoted(each[:40]) for each in detail], most=4)}."
    return [Note("mixed-column", Severity.CAUTION, text, shown, column.name)]


def respelt_note(name: str, respelt: Sequence[tuple[str, str]]) -> Note:
    joined = (
        "spelling was joined to its class" if len(respelt) == 1 else "spellings were joined to their classes"
    )
    text = f"In {quoted(name)}, {len(respelt)} other {joined}. To keep all apart, choose the kind Category."
    detail = listed([f"{quoted(typed)} was read as {quoted(meant)}" for typed, meant in respelt])
    return Note("spellings-joined", Severity.CAUTION, text, f"{detail}.", name)


def odd_notes(column: Column) -> list[Note]:
    odd = column.odd_cells
    if not odd:
        return []
    # A bare number is odd only beside numbers that have a unit, and a bracketed one for its brackets.
    written = (None if cell.text.startswith("(") else written_number(cell.text) for cell in odd)
    if column.kind is Kind.NUMBER and all(each and (not each.unit or is_unit(each.unit)) for each in written):
        one, many = "seems to be in another unit", "seem to be in another unit"
    else:
        one, many = f"is not a {column.kind}", f"are not {column.kind}s"
    what = f"{one}. It counts" if len(odd) == 1 else f"{many}. They count"
    text = f"{quoted(column.name)} has {counted(len(odd), 'cell')} that {what} as missing until corrected."
    shown = [f"row {cell.row_number} holds {quoted(cell.text[:40])}" for cell in odd[:5]]
    detail = ", ".join(shown) + (", and so on." if len(odd) > 5 else ".")
    return [Note("odd-cells", Severity.CAUTION, text, "R" + detail[1:], column.name)]
