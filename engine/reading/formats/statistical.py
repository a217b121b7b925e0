"""SPSS, Stata and SAS files, with their labels and missing codes."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from engine.notes import Note, Severity
from engine.reading.buffers import as_doubles, is_text, text_cells, to_arrow, to_numpy
from engine.reading.cells.spelling import MISSING, NO_MEASUREMENT, tidy
from engine.reading.formats import signatures
from engine.reading.formats.sheets import sheet_named
from engine.reading.formats.transport import alone, data_sets
from engine.reading.layout.grid import no_rows
from engine.reading.limits import check_shape
from engine.reading.raw import RawColumn, RawTable
from engine.recipe import Kind
from engine.table import Source, number_text
from engine.wording import listed, quoted

_READERS = {
    signatures.SPSS: pyreadstat.read_sav,
    signatures.SPSS_PORTABLE: pyreadstat.read_por,
    signatures.STATA: pyreadstat.read_dta,
    signatures.SAS: pyreadstat.read_sas7bdat,
    signatures.SAS_TRANSPORT: pyreadstat.read_xport,
}
# A date that has lost its display format is a count of days.
_COUNT_DAYS_FROM_1960 = (signatures.STATA, signatures.SAS, signatures.SAS_TRANSPORT)
# Dashes may be the steps of a scale.
_WORDS_FOR_MISSING = {text for text in MISSING if text.islower()}


def read_statistical(path: Path, source: Source, most_rows: int | None) -> RawTable:
    """The library turns each package's own missing codes into missing values."""
    read = _READERS[source.file_format]
    options: dict[str, Any] = {"output_format": "dict"}
    if source.layout.encoding and source.file_format != signatures.SPSS_PORTABLE:
        options["encoding"] = source.layout.encoding
    catalog = path.with_suffix(".sas7bcat")
    file: Path | BytesIO = path
    if source.file_format == signatures.SAS_TRANSPORT and (several := data_sets(path)):
        sheet = sheet_named(source.layout.sheet or next(iter(several)), [*several], source.name)
        source = replace(source, layout=replace(source.layout, sheet=sheet), sheets=tuple(several))
        file = alone(path, several[sheet])
    try:
        _, about = read(copy(file), metadataonly=True, **options)
        check_shape(source.name, about.number_rows or 0, about.number_columns)
        data, about = read(file, row_limit=most_rows or 0, **options)
        labels = about.variable_value_labels
        if source.file_format == signatures.SAS and catalog.is_file():
            formats = pyreadstat.read_sas7bcat(catalog, output_format="dict")[1].value_labels
            labels = {name: formats.get(label, {}) for name, label in about.variable_to_label.items()}
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError):
        raise signatures.damaged(source.name, source.file_format) from None
    rows = len(next(iter(data.values()), ()))
    if not rows:
        raise no_rows(source.name)
    check_shape(source.name, rows, len(data))
    columns, notes = [], []
    for name in list(data):
        stored = np.float32 if about.readstat_variable_types.get(name) == "float" else np.float64
        values, label = data.pop(name), tidy(about.column_names_to_labels.get(name) or "")
        column = _plain_column(name, values, label, stored, source.file_format in _COUNT_DAYS_FROM_1960)
        if column.kind is None and labels.get(name):
            column, noticed = _labelled(
                column, values, labels[name], about.variable_measure.get(name) == "ordinal"
            )
            notes += noticed
        columns.append(column)
    return RawTable(columns, np.arange(1, rows + 1), source, tuple(notes))


def _plain_column(
    name: str, values: Sequence[Any], label: str, stored: type[np.floating[Any]], days_from_1960: bool
) -> RawColumn:
    first = next((value for value in values if value is not None), 0.0)
    if not isinstance(first, int | float):
        cells = text_cells(["" if value is None else str(value) for value in values])
        return RawColumn(name, cells, Kind.DATE if isinstance(first, date) else None, label)
    cells = as_doubles(to_arrow(np.array(values, stored)))
    return RawColumn(name, cells, label=label, days_from_1960=days_from_1960)


def _labelled(
    column: RawColumn, values: Sequence[Any], labels: Mapping[Any, str], ordinal: bool
) -> tuple[RawColumn, list[Note]]:
    occurring = {value for value in values if value == value and value not in (None, "")}
    named = {code: tidy(labels[code]) for code in sorted(occurring & labels.keys())}
    # A scale with only its ends labelled, or a measurement with a labelled code, stays a number.
    if not named or len(named) < 0.75 * len(occurring):
        return _without_non_answers(column, named)
    texts = {_code_text(code): named.get(code) or _code_text(code) for code in sorted(occurring)}
    levels = tuple(text for text in texts.values() if text.casefold() not in _WORDS_FOR_MISSING)
    return replace(column, kind=Kind.CATEGORY, levels=levels, ordered=ordinal, value_labels=texts), []


def _without_non_answers(column: RawColumn, labels: Mapping[Any, str]) -> tuple[RawColumn, list[Note]]:
    """Among ages, a 97 that is labelled 'Refused' is no age. A 0 labelled 'None' is a count."""
    codes = {code: text for code, text in labels.items() if text.casefold() in NO_MEASUREMENT - {"", "none"}}
    if not codes or is_text(column.cells):
        return column, []
    numbers = to_numpy(column.cells, np.float64)
    cells = to_arrow(np.where(np.isin(numbers, [*codes]), np.nan, numbers))
    shown = listed([f"{_code_text(code)} ({label})" for code, label in codes.items()])
    text = f"In {quoted(column.name)}, what is labelled as no answer counts as missing: {shown}."
    return replace(column, cells=cells), [Note("labelled-missing", Severity.INFO, text, column=column.name)]


def _code_text(code: str | float) -> str:
    return code if isinstance(code, str) else number_text(code)
