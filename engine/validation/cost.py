"""The time and memory that candidates will take, told before anything is fitted."""

import math
from collections.abc import Collection

from engine.models.base import INNER_FOLDS, Size
from engine.models.catalogue import fit_seconds
from engine.notes import FourfoldError
from engine.run import Inputs
from engine.study import CrossValidation, HoldOut, LeaveSiteOut, SecondFile
from engine.table import Table
from engine.validation.fits import Fit, fit_of
from engine.validation.naming import candidate_names
from engine.validation.roles import is_trained
from engine.wording import duration

_LONG_SECONDS = 120
_MEMORY_BYTES = 3e9
_BYTES_OF_A_PROCESS = 2e8
# The matrix itself, and about what a model copies of it.
_MATRICES_PER_FIT = 2
_SECONDS_TO_PREPARE_A_CELL = 3e-8
_SECONDS_TO_PREPARE_A_COLUMN = 1e-5


def long_run_warning(inputs: Inputs, workers: int, finished: Collection[str] = ()) -> str | None:
    """What to say before a run that keeps the user waiting. `finished` has the keys that need no fitting."""
    each = {key: work for key, work in _work(inputs, workers).items() if key not in finished}
    # A member that several ensembles use is fitted once.
    total = sum({part: seconds for work in each.values() for part, seconds in work.items()}.values())
    if total < _LONG_SECONDS:
        return None
    slowest = max(each, key=lambda key: sum(each[key].values()))
    name = candidate_names(inputs.study)[slowest]
    most = f"The slowest is {name}" if len(each) > 1 else f"{name} is slow on this much data"
    return f"This run will take about {duration(total)}. {most}."


def _work(inputs: Inputs, workers: int) -> dict[str, dict[tuple[Fit, bool], float]]:
    """By key, the waiting time for each fit that a candidate needs, and for its members' inner fits."""
    table, study, work = inputs.table, inputs.study, {}
    for candidate in filter(is_trained, study.candidates):
        try:
            fit = fit_of(table, study, candidate)
            fits, rows = _fits_and_rows(inputs)
            classes = 2 if study.positive else table.column(study.outcome).profile.distinct
        except FourfoldError:
            continue
        at_once = workers_that_fit(table, [fit], workers)
        size, rounds = Size(rows, matrix_width(table, fit), max(classes, 2)), math.ceil(fits / at_once)
        parts = {(each, False): rounds * one_fit_seconds(each, size) for each in (fit, *fit.members)}
        if fit.learns_from_members:
            parts |= {(member, True): rounds * inner_seconds(member, size) for member in fit.members}
        work[candidate.key] = parts
    return work


def workers_that_fit(table: Table, fits: Collection[Fit], workers: int) -> int:
    """Each worker holds the table and a training matrix, so a large table is given to fewer, but to two."""
    held = 8 * table.row_count * len(table.columns)
    matrix = 8 * table.row_count * max((matrix_width(table, fit) for fit in fits), default=0)
    room = _MEMORY_BYTES - held - _BYTES_OF_A_PROCESS * (workers + 1)
    return min(workers, max(2, int(room // (held + _MATRICES_PER_FIT * matrix + 1))))


def matrix_width(table: Table, fit: Fit) -> int:
    levels = [len(table.by_name[name].levels) for name in fit.predictors]
    return sum(count if count > 2 else 1 for count in levels)


def one_fit_seconds(fit: Fit, size: Size) -> float:
    """On one core, with preparing the rows and without any members."""
    preparing = size.columns * (_SECONDS_TO_PREPARE_A_COLUMN + size.rows * _SECONDS_TO_PREPARE_A_CELL)
    kept = (fit.preparation.select_best or len(fit.predictors)) / len(fit.predictors)
    return preparing + fit_seconds(fit.model, Size(size.rows, math.ceil(size.columns * kept), size.classes))


def inner_seconds(fit: Fit, size: Size) -> float:
    rows = size.rows * (INNER_FOLDS - 1) // INNER_FOLDS
    return INNER_FOLDS * one_fit_seconds(fit, Size(max(rows, 1), size.columns, size.classes))


def _fits_and_rows(inputs: Inputs) -> tuple[int, int]:
    """How many times a candidate is fitted, and on about how many rows."""
    rows, validation = inputs.table.row_count, inputs.study.validation
    if isinstance(validation, HoldOut):
        return 1, max(1, round(rows - (validation.size * rows if validation.size < 1 else validation.size)))
    if isinstance(validation, CrossValidation):
        folds, repeats = max(validation.folds, 2), validation.repeats
    elif isinstance(validation, LeaveSiteOut):
        folds, repeats = max(inputs.table.column(validation.column).profile.distinct, 2), 1
    elif isinstance(validation, SecondFile) and inputs.study.positive:
        folds, repeats = INNER_FOLDS, 1
    else:
        return 1, rows
    return folds * repeats + 1, max(1, rows * (folds - 1) // folds)
