"""The rows that belong together: a patient's rows, and copies of a row."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.notes import Note, Severity
from engine.predictions import Design, Predictions
from engine.recipe import Kind
from engine.study import CrossValidation, Validation
from engine.table import Column
from engine.validation.copies import copy_sets, joined
from engine.validation.folds import by_first_appearance
from engine.validation.tables import Tables
from engine.wording import counted


@dataclass(frozen=True, eq=False)
class Groups:
    """Each numbers the rows from 0, and is None if every row stands alone."""

    patients: Ints | None
    copies: Ints | None
    both: Ints | None
    without_patient: int


def find_groups(
    tables: Tables,
    outcome: str,
    patient: str | None,
    predictors: tuple[str, ...] | None,
    rows: Ints,
    truth: Ints,
    validation: Validation | None,
) -> Groups:
    """Copies match in all `predictors`, or else in the whole row. They are not sought if that is None."""
    patients, copies, without_patient = None, None, 0
    if patient is not None:
        column = tables.column_or_blank(patient)
        missing = column.missing[rows]
        codes = np.unique(column.values[rows], return_inverse=True)[1]
        patients = _numbered(np.where(missing, len(rows) + np.arange(len(rows)), codes))
        without_patient = int(missing.sum())
    if predictors is not None:
        folds = validation.folds if isinstance(validation, CrossValidation) else CrossValidation().folds
        largest = max(2, len(rows) // min(max(folds, 2), CrossValidation().folds))
        copies = copy_sets([tables.column(name) for name in predictors], rows, truth, largest)
        if tables.second is None:
            chosen = {*predictors, outcome}
            others = [c for c in tables.first.columns if c.name not in chosen and not _numbers_the_rows(c)]
            if others:
                whole_row = [*map(tables.column, predictors), *others]
                copies = joined(copies, copy_sets(whole_row, rows, truth, largest))
    copies = _numbered(copies)
    return Groups(patients, copies, _numbered(joined(patients, copies)), without_patient)


def group_notes(
    groups: Groups, predictions: Predictions, random: bool, keep_copies: bool, trains: bool
) -> Iterator[Note]:
    """`random` is false for a split that the user gave, which stays as it is."""
    if groups.patients is not None and groups.without_patient:
        yield Note(
            "patient-missing",
            Severity.CAUTION,
            f"The patient is not named in {counted(groups.without_patient, 'row')}. "
            "Each such row counts as a patient of its own.",
        )
    if random and groups.copies is not None:
        extra = len(groups.copies) - int(groups.copies.max()) - 1
        found = "1 row is a copy of another" if extra == 1 else f"{extra:,} rows are copies of others"
        if keep_copies:
            done = (
                "Copies stay on one side of every split, so that no model is tested on a row it has learnt."
            )
            yield Note("copies", Severity.INFO, f"{found}. {done}")
        else:
            done = "They were split like any other rows, as you asked, so the results are probably too good."
            yield Note("copies", Severity.SERIOUS, f"{found}. {done}")
    if not random and trains:
        yield from _overlap(groups.patients, predictions, "patient-overlap", "a row of the same patient")
        yield from _overlap(groups.copies, predictions, "copy-overlap", "a copy")


def _overlap(group: Ints | None, predictions: Predictions, code: str, twin: str) -> Iterator[Note]:
    if group is None or predictions.design is Design.ALL_ROWS:
        return
    fold = predictions.folds[0]
    some_fold = np.empty(group.max() + 1, fold.dtype)
    some_fold[group] = fold
    straddles = np.bincount(group, fold != some_fold[group]) > 0
    shared, tested = int((straddles[group] & (fold >= 0)).sum()), int((fold >= 0).sum())
    if shared:
        yield Note(
            code,
            Severity.SERIOUS if shared > 0.2 * tested else Severity.CAUTION,
            f"{shared:,} of the {tested:,} test rows {'has' if shared == 1 else 'have'} {twin} among the "
            "training rows. The split stays as you gave it, so the results may be too good.",
        )


def _numbered(group: Ints | None) -> Ints | None:
    if group is None:
        return None
    numbered = by_first_appearance(group)
    return None if numbered.max() + 1 == len(numbered) else numbered


def _numbers_the_rows(column: Column) -> bool:
    """A counter or an identifier, which a copy of a row may well differ in."""
    if column.kind is Kind.NUMBER and (column.values != np.round(column.values)).any():
        return False
    return column.profile.distinct == len(column.values)
