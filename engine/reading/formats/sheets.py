"""The choice among several tables in one file."""

from collections.abc import Sequence

from engine.notes import FourfoldError, Note, Severity
from engine.table import folded
from engine.wording import listed, quoted


def sheet_named(wanted: str, sheets: Sequence[str], file_name: str) -> str:
    found = wanted if wanted in sheets else next((n for n in sheets if folded(n) == folded(wanted)), None)
    if found is None:
        known = listed([*map(quoted, sheets)], most=12)
        raise FourfoldError(f"{file_name} has no sheet {quoted(wanted)}, only {known}.")
    return found


def sheet_notes(wanted: str | None, read: str | None, sheets: Sequence[str]) -> tuple[Note, ...]:
    if wanted or len(sheets) < 2:
        return ()
    text = f"The file has {len(sheets)} sheets, and {quoted(str(read))} was read. You can choose another."
    return (Note("sheet-chosen", Severity.INFO, text),)
