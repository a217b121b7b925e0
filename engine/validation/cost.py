"""How long candidates will take, told before anything is fitted."""

import math

from engine.jobs.pool import core_count
from engine.models.base import INNER_FOLDS, Size
from engine.models.catalogue import fit_seconds
from engine.notes import FourfoldError
from engine.run import Inputs
from engine.study import CrossValidation, HoldOut, LeaveSiteOut
from engine.table import Table
from engine.validation.fits import Fit, fit_of
from engine.validation.roles import is_trained

_SECONDS_TO_PREPARE_A_CELL = 3e-8
_SECONDS_TO_PREPARE_A_COLUMN = 1e-5


def expected_seconds(inputs: Inputs) -> dict[str, float]:
    """By key, a rough waiting time for each candidate by itself on this computer's cores.

    It is 0 for an existing column, and for a candidate that cannot start.
    """
    seconds = dict.fromkeys((candidate.key for candidate in inputs.study.candidates), 0.0)
    for candidate in filter(is_trained, inputs.study.candidates):
        try:
            fit = fit_of(inputs.table, inputs.study, candidate)
            fits, rows = _fits_and_rows(inputs)
            classes = (
                2 if inputs.study.positive else inputs.table.column(inputs.study.outcome).profile.distinct
            )
            size = Size(rows, matrix_width(inputs.table, fit), max(classes, 2))
        except FourfoldError:
            continue
        each = one_fit_seconds(fit, size) + sum(
            one_fit_seconds(member, size) + fit.learns_from_members * inner_seconds(member, size)
            for member in fit.members
        )
        seconds[candidate.key] = each * math.ceil(fits / core_count())
    return seconds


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
    else:
        return 1, rows
    return folds * repeats + 1, max(1, rows * (folds - 1) // folds)
