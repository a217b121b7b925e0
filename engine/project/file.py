"""Saving and opening a project."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_origin
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError
from pyarrow import ArrowException

from engine.atomic import written_whole
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.plain_data import json_converter
from engine.project.arrays import ArrayReader, ArrayWriter, Reference
from engine.project.contents import Project
from engine.versions import versions

FORMAT = 1
_INDEX = "project.json"
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RuntimeError)


def save_project(job: Job, project: Project, path: Path, private: bool = False) -> None:
    inputs = project.inputs
    arrays = ArrayWriter({"table.parquet": inputs.table, "test-table.parquet": inputs.test_table})
    index = {
        "format": FORMAT,
        "versions": versions(),
        "project": _converter(store=arrays.add).unstructure(project),
    }
    text = json.dumps(
        index, ensure_ascii=False, indent=1, allow_nan=False, default=lambda scalar: scalar.item()
    )
    with written_whole(path, private) as temporary, ZipFile(temporary, "w") as archive:
        archive.writestr(_INDEX, text, ZIP_DEFLATED)
        job.progress(0.5, "Saving")
        arrays.write(archive)


def open_project(job: Job, path: Path) -> Project:
    job.progress(0, "Opening")
    try:
        with ZipFile(path) as archive:
            index = json.loads(archive.read(_INDEX))
            if index["format"] > FORMAT:
                raise FourfoldError(
                    f"{path.name} was saved by a newer Fourfold ({index['versions']['Fourfold']}). "
                    "Update Fourfold to open it."
                )
            return _converter(fetch=ArrayReader(archive).get).structure(index["project"], Project)
    except FileNotFoundError:
        raise FourfoldError(f"{path.name} was not found. It may have been moved or renamed.") from None
    except (PermissionError, IsADirectoryError) as error:
        raise FourfoldError(f"{path.name} could not be opened: {str(error.strerror).lower()}.") from None
    except (*_DAMAGE, OSError, BaseValidationError, ForbiddenExtraKeysError, ArrowException) as error:
        raise FourfoldError(
            f"{path.name} is damaged, or is not a Fourfold project. Open a backup, or import the data again."
        ) from error


def _converter(
    store: Callable[[Any], Reference] | None = None, fetch: Callable[[Reference], Any] | None = None
) -> Converter:
    def is_array(annotation: Any) -> bool:
        origin = get_origin(annotation) or annotation
        # From NumPy 2.5 `NDArray` is a type alias, which keeps what it stands for in `__value__`.
        return np.ndarray in (origin, get_origin(getattr(origin, "__value__", None)))

    converter = json_converter()
    if store:
        converter.register_unstructure_hook_func(is_array, store)
    if fetch:
        converter.register_structure_hook_func(is_array, lambda reference, _: fetch(reference))
    return converter
