"""SPSS, Stata and SAS files, with their labels and missing codes."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from engine.reading.buffers import as_doubles, text_cells, to_arrow
from engine.reading.cells.spelling import tidy
from engine.reading.formats import signatures
from engine.reading.layout.grid import no_rows
from engine.reading.limits import check_shape
from engine.reading.raw import RawColumn, RawTable
from engine.recipe import Kind
from engine.table import Source, number_text

_READERS = {
    signatures.SPSS: pyreadstat.read_sav,
    signatures.SPSS_PORTABLE: pyreadstat.read_por,
    signatures.STATA: pyreadstat.read_dta,
    signatures.SAS: pyreadstat.read_sas7bdat,
    signatures.SAS_TRANSPORT: pyreadstat.read_xport,
}


def read_statistical(path: Path, source: Source, most_rows: int | None) -> RawTable:
    """The library turns each package's own missing codes into missing values."""
    read = _READERS[source.file_format]
    options: dict[str, Any] = {"output_format": "dict"}
    if source.layout.encoding and source.file_format != signatures.SPSS_PORTABLE:
        options["encoding"] = source.layout.encoding
    catalog = path.with_suffix(".sas7bcat")
    try:
        _, about = read(path, metadataonly=True, **options)
        check_shape(source.name, about.number_rows or 0, about.number_columns)
        data, about = read(path, row_limit=most_rows or 0, **options)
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
    columns = [
        _column(
            name,
            data.pop(name),
            tidy(about.column_names_to_labels.get(name) or ""),
            labels.get(name, {}),
            about.variable_measure.get(name) == "ordinal",
            np.float32 if about.readstat_variable_types.get(name) == "float" else np.float64,
        )
        for name in list(data)
    ]
    return RawTable(columns, np.arange(1, rows + 1), source)


def _column(
    name: str,
    values: Sequence[Any],
    label: str,
    labels: Mapping[Any, str],
    ordinal: bool,
    stored: type[np.floating[Any]],
) -> RawColumn:
    first = next((value for value in values if value is not None), 0.0)
    if isinstance(first, int | float):
        cells = as_doubles(to_arrow(np.array(values, stored)))
    else:
        cells = text_cells(["" if value is None else str(value) for value in values])
    if isinstance(first, date):
        return RawColumn(name, cells, Kind.DATE, label)
    occurring = {value for value in values if value == value and value not in (None, "")} if labels else set()
    named = occurring & labels.keys()
    # A scale with only its ends labelled, or a measurement with a labelled code, stays a number.
    if not named or len(named) < 0.75 * len(occurring):
        return RawColumn(name, cells, label=label)
    texts = {
        code if isinstance(code, str) else number_text(code): tidy(labels.get(code, ""))
        for code in sorted(occurring)
    }
    texts = {code: text or code for code, text in texts.items()}
    levels = tuple(texts.values())
    return RawColumn(name, cells, Kind.CATEGORY, label, levels=levels, ordered=ordinal, value_labels=texts)
