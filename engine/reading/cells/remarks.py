"""What the user is told about a column."""

from collections.abc import Sequence

import numpy as np

from engine.notes import Note, Severity
from engine.reading.cells.written_number import is_unit, written_number
from engine.table import Column
from engine.wording import counted, listed, quoted


def number_notes(column: Column, limits: int, grouping: str, guessed: str) -> list[Note]:
    name, notes = quoted(column.name), []
    if guessed:
        meant, other = ("1234", "1.234") if grouping == guessed else ("1.234", "1234")
        text = (
            f"In {name}, a number such as 1{guessed}234 could be {meant} or {other}. It was read as {meant}. "
            "If that is wrong, choose the column's decimal mark."
        )
        notes.append(Note("ambiguous-decimal-mark", Severity.CAUTION, text, column=column.name))
    if limits:
        text = (
            f"{name} has {counted(limits, 'result')} given as a limit, with < or >. Such a result counts as "
            "just beyond its limit, which keeps its rank."
        )
        notes.append(Note("limits", Severity.INFO, text, column=column.name))
    if codes := column.suspected_codes:
        count = int(np.isin(column.values, [float(code) for code in codes]).sum())
        text = (
            f"In {name}, {listed(codes, last='or')} lies apart from the other values in "
            f"{counted(count, 'row')} and may stand for missing. It counts as a number until you declare it "
            "missing."
        )
        notes.append(Note("suspected-missing-code", Severity.CAUTION, text, column=column.name))
    return notes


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
    if len(units) > 1 and 2 * len(written) > len(sample):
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
    what = f"is not a {column.kind}. It counts" if len(odd) == 1 else f"are not {column.kind}s. They count"
    text = f"{quoted(column.name)} has {counted(len(odd), 'cell')} that {what} as missing until corrected."
    shown = [f"row {cell.row_number} holds {quoted(cell.text[:40])}" for cell in odd[:5]]
    detail = ", ".join(shown) + (", and so on." if len(odd) > 5 else ".")
    return [Note("odd-cells", Severity.CAUTION, text, "R" + detail[1:], column.name)]
