"""Hands a file to the reader of its format."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TextIO

from engine.jobs import Job
from engine.notes import FourfoldError, Note, Severity
from engine.reading.formats import signatures
from engine.reading.formats.arff import is_arff, read_arff
from engine.reading.formats.delimited import read_delimited
from engine.reading.formats.markup import largest_table
from engine.reading.formats.sheets import sheet_notes
from engine.reading.formats.text import encoding_of, open_text
from engine.reading.formats.transport import data_sets
from engine.reading.formats.workbook import read_workbook, workbook_rows, workbook_sheets
from engine.reading.offers import PASTED_FORMAT
from engine.reading.raw import Advance, RawTable
from engine.recipe import Layout
from engine.table import Source

# The share of a reading's progress that passes before the cells are interpreted.
OPENING_SHARE = 0.6

_SHOWN_LINES = 100
_PASTED_NAME = "Pasted table"


def raw_table(job: Job, origin: Path | str, layout: Layout, most_rows: int | None = None) -> RawTable:
    """`origin` is a file, or pasted text. With `most_rows`, about that many are read."""

    def advance(share: float) -> None:
        job.progress(OPENING_SHARE * min(share, 1), "Reading the file")

    advance(0)
    with _explained(origin), ThreadPoolExecutor(1) as pool:
        source = _source(origin, layout)
        checksum = None if most_rows else pool.submit(_checksum, origin)
        source = _with_encoding(origin, source, whole=not most_rows)
        table = _in_its_format(origin, source, most_rows, advance)
        return replace(
            table,
            source=replace(table.source, sha256=checksum.result() if checksum else ""),
            notes=(
                *_encoding_notes(layout, source.layout),
                *sheet_notes(layout.sheet, table.source.layout.sheet, table.source.sheets),
                *table.notes,
            ),
        )


def _in_its_format(origin: Path | str, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    if isinstance(origin, str) or source.file_format in signatures.TEXTS:
        with open_text(origin, source.layout.encoding, whole=not most_rows) as stream:
            return _from_text(stream, source, most_rows, advance)
    if source.file_format in signatures.WORKBOOKS:
        return read_workbook(origin, source, most_rows, advance)
    # These two libraries are slow to import.
    if source.file_format == signatures.PARQUET:
        from engine.reading.formats.parquet import read_parquet

        return read_parquet(origin, source, most_rows)
    from engine.reading.formats.statistical import read_statistical

    return read_statistical(origin, source, most_rows)


def _from_text(stream: TextIO, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    if source.file_format == signatures.MARKUP:
        tabbed = replace(source, layout=replace(source.layout, separator="\t"))
        table = read_delimited(largest_table(stream, source.name), tabbed, most_rows, advance)
        layout = replace(table.source.layout, separator=None)
        return replace(table, source=replace(table.source, layout=layout))
    return (read_arff if is_arff(stream) else read_delimited)(stream, source, most_rows, advance)


def _encoding_notes(chosen: Layout, used: Layout) -> list[Note]:
    if chosen.encoding or not used.encoding or used.encoding.startswith("utf"):
        return []
    text = f"The text was read in the encoding {used.encoding}. If letters look wrong, choose another."
    return [Note("encoding-guessed", Severity.INFO, text)]


def sheet_names(path: Path) -> tuple[str, ...]:
    with _explained(path):
        file_format = signatures.format_of(path)
        if file_format == signatures.SAS_TRANSPORT:
            return tuple(data_sets(path))
        return workbook_sheets(path, file_format) if file_format in signatures.WORKBOOKS else ()


def first_lines(origin: Path | str, layout: Layout) -> tuple[str, ...]:
    """The start of a text or a sheet as it is. Other formats have no lines."""
    with _explained(origin):
        source = _with_encoding(origin, _source(origin, layout), whole=False)
        if isinstance(origin, str) or source.file_format in signatures.TEXTS:
            with open_text(origin, source.layout.encoding, whole=False) as stream:
                return tuple(line.rstrip("\n")[:2000] for line in islice(stream, _SHOWN_LINES))
        if source.file_format in signatures.WORKBOOKS:
            rows = workbook_rows(origin, source, _SHOWN_LINES)
            return tuple(" ".join(" | ".join(row.cells[:200]).splitlines()).rstrip(" |") for row in rows)
        return ()


def _source(origin: Path | str, layout: Layout) -> Source:
    """Of the user's choices it keeps those that the format has."""
    if (layout.header_line is not None and layout.header_line < 1) or (layout.header_rows or 0) < 0:
        raise FourfoldError("The table's first line counts from 1, and its rows of names from 0.")
    if isinstance(origin, str):
        return Source(_PASTED_NAME, "", PASTED_FORMAT, replace(layout, sheet=None, encoding=None))
    file_format = signatures.format_of(origin)
    if file_format in signatures.WORKBOOKS:
        layout = replace(layout, encoding=None, separator=None)
    elif layout.sheet is not None and not sheet_names(origin):
        raise FourfoldError(f"{origin.name} is not a workbook, so it has no sheets to choose from.")
    elif file_format not in signatures.TEXTS:
        layout = Layout(layout.sheet, layout.encoding)
    return Source(origin.name, "", file_format, layout)


def _with_encoding(origin: Path | str, source: Source, whole: bool) -> Source:
    if isinstance(origin, str) or source.file_format not in signatures.TEXTS or source.layout.encoding:
        return source
    with origin.open("rb") as file:
        encoding = encoding_of(file, whole)
    if encoding is None:
        raise signatures.not_a_table(origin.name, "binary data")
    return replace(source, layout=replace(source.layout, encoding=encoding))


def _checksum(origin: Path | str) -> str:
    if isinstance(origin, str):
        return hashlib.sha256(origin.encode(errors="replace")).hexdigest()
    with origin.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _explained(origin: Path | str) -> Iterator[None]:
    name = _PASTED_NAME if isinstance(origin, str) else origin.name
    try:
        yield
    except FileNotFoundError:
        raise FourfoldError(f"There is no file {origin}. Check its name and folder.") from None
    except IsADirectoryError:
        raise FourfoldError(f"{name} is a folder. Choose a file in it.") from None
    except PermissionError:
        raise FourfoldError(
            f"{name} cannot be opened. Close it in other programs, and check that you may read it."
        ) from None
    except OSError as error:
        raise FourfoldError(f"{name} cannot be read: {error.strerror or error}.") from None
    except UnicodeError:
        raise FourfoldError(
            f"{name} is not in that text encoding, or is cut short. Choose another encoding."
        ) from None
