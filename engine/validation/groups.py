"""The rows that belong together: a patient's rows, and copies of a row."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.notes import Note, Severity
from engine.predictions import Design, Predictions
from engine.recipe import Kind
from engine.table import Column, Table
from engine.validation.copies import copy_sets, joined
from engine.validation.folds import by_first_appearance
from engine.validation.tables import Tables
from engine.wording import counted


@dataclass(frozen=True, eq=False)
class Groups:
    """Each numbers the rows from 0, and is None if every row stands alone.

    `copies` are those within the first file, so that a second file cannot change what is learnt.
    """

    patients: Ints | None
    copies: Ints | None
    both: Ints | None
    copies_across_files: Ints | None
    without_patient: int


def find_groups(
    tables: Tables,
    outcome: str,
    patient: str | None,
    predictors: tuple[str, ...] | None,
    rows: Ints,
    truth: Ints,
) -> Groups:
    """Copies match in all `predictors`, or else in the whole row. They are not sought if that is None."""
    patients, without_patient = None, 0
    if patient is not None:
        column = tables.column_or_blank(patient)
        missing = column.missing[rows]
        codes = np.unique(column.values[rows], return_inverse=True)[1]
        patients = _numbered(np.where(missing, len(rows) + np.arange(len(rows)), codes))
        without_patient = int(missing.sum())
    if predictors is None:
        return Groups(patients, None, patients, None, without_patient)
    own = rows < tables.first.row_count
    copies = _copies_within(tables.first, outcome, predictors, rows[own], truth[own])
    across = copies
    if tables.second is not None:
        shared = [tables.column(name) for name in predictors if tables.can_join(name)]
        across = copy_sets(shared, rows, truth)
        if copies is not None:
            copies = np.append(copies, copies.max() + 1 + np.arange(len(rows) - len(copies)))
    copies = _numbered(copies)
    return Groups(patients, copies, _numbered(joined(patients, copies)), across, without_patient)


def _copies_within(
    table: Table, outcome: str, predictors: tuple[str, ...], rows: Ints, truth: Ints
) -> Ints | None:
    columns, chosen = [table.column(name) for name in predictors], {*predictors, outcome}
    others = [each for each in table.columns if each.name not in chosen and not _numbers_the_rows(each)]
    whole_rows = copy_sets([*columns, *others], rows, truth) if others else None
    return joined(copy_sets(columns, rows, truth), whole_rows)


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
        yield from _overlap(groups.copies_across_files, predictions, "copy-overlap", "a copy")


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
