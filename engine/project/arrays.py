"""Keeps a project's arrays in the Parquet members of its zip. The JSON names member and column."""

import io
from collections import defaultdict
from typing import Any
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from engine.table import Table

Reference = dict[str, Any]


class ArrayWriter:
    def __init__(self, tables: dict[str, Table | None]) -> None:
        """The columns of each of these tables go together, under their own names, into the member named."""
        self._places = {
            id(column.values): (member, column.name)
            for member, table in tables.items()
            for column in (table.columns if table else ())
        }
        self._members: dict[str, dict[str, NDArray[Any]]] = defaultdict(dict)

    def add(self, array: NDArray[Any]) -> Reference:
        member, column = self._places.get(id(array)) or (f"arrays/{len(self._members)}.parquet", "values")
        self._members[member][column] = array.ravel()
        return {"member": member, "column": column, "type": str(array.dtype), "shape": array.shape}

    def write(self, archive: ZipFile) -> None:
        for member, columns in self._members.items():
            with archive.open(member, "w", force_zip64=True) as file:
                pq.write_table(
                    pa.table(columns), file, compression="zstd", use_dictionary=False, write_statistics=False
                )


class ArrayReader:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members: dict[str, pa.Table] = {}

    def get(self, reference: Reference) -> NDArray[Any]:
        member = reference["member"]
        if member not in self._members:
            self._members[member] = pq.ParquetFile(io.BytesIO(self._archive.read(member))).read()
        values = self._members[member].column(reference["column"]).to_numpy()
        return np.array(values, reference["type"]).reshape(reference["shape"])
