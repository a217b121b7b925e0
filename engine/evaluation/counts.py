"""A typed 2×2 table as rows of data, so that every view and export serves it."""

import numpy as np

from engine.evaluation.evaluate import check_prevalence
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.run import Inputs
from engine.study import LabelCandidate, Study
from engine.table import Column, Source, Table

MOST_COUNTED = 5_000_000
_FORMAT = "counts"
_LEVELS = ("negative", "positive")


def counts_inputs(tp: int, fp: int, fn: int, tn: int, prevalence: float | None = None) -> Inputs:
    """With a `prevalence`, predictive values and net benefit are given at it and not at the table's own."""
    cells = (tn, fp, fn, tp)
    if min(cells) < 0:
        raise FourfoldError("A count cannot be negative.")
    if sum(cells) > MOST_COUNTED:
        raise FourfoldError(f"The four counts may add up to at most {MOST_COUNTED:,}.")
    if not tp + fn:
        raise FourfoldError("Nobody has the condition: true positives and false negatives are both 0.")
    if not tn + fp:
        raise FourfoldError("Everybody has the condition: true negatives and false positives are both 0.")
    check_prevalence(prevalence)
    truth, verdict = np.repeat(np.array([[0, 0, 1, 1], [0, 1, 0, 1]], np.int32), cells, axis=1)
    columns = (
        Column("Condition", Kind.CATEGORY, truth, _LEVELS),
        Column("Test", Kind.CATEGORY, verdict, _LEVELS),
    )
    rows = np.arange(1, len(truth) + 1)
    source = Source("Typed 2×2 table", file_format=_FORMAT, rows_in_file=len(rows))
    test = LabelCandidate("Test", "Test", tuple(zip(_LEVELS, _LEVELS, strict=True)))
    study = Study(
        "Condition",
        ("positive",),
        (),
        (test,),
        keep_copies_together=False,
        case_control=prevalence is not None,
        prevalence=prevalence,
    )
    return Inputs(Table(columns, rows, rows, source), study)


def are_counts(inputs: Inputs) -> bool:
    return inputs.table.source.file_format == _FORMAT


def typed_counts(inputs: Inputs) -> tuple[int, int, int, int] | None:
    """The tp, fp, fn and tn that `counts_inputs` was given, if it made these inputs."""
    if not are_counts(inputs):
        return None
    truth, verdict = (column.values for column in inputs.table.columns)
    tn, fp, fn, tp = np.bincount(2 * truth + verdict, minlength=4).tolist()
    return tp, fp, fn, tn
