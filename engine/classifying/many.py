"""Classifies every row of a new table."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Ints, Mask
from engine.classifying.form import Field, case_fields
from engine.classifying.result_columns import class_column, distinctly_named, number_column, score_columns
from engine.classifying.scoring import new_columns, risks, score_rows, scores_of
from engine.jobs import Job
from engine.notes import FourfoldError, Note, Severity, most_serious_first
from engine.queries.thresholds import predicted_classes, threshold_value
from engine.study import Scale
from engine.table import Column, Table
from engine.validation.shift import unseen_levels, unseen_note
from engine.wording import counted, listed, percent, quoted

_REMARKS = ("value filled in", "unseen category", "outside the training range")


@dataclass(frozen=True, eq=False)
class Classified:
    """`results` holds each row's number, predicted class, score and remarks, and `columns` the table too.

    `called` indexes `classes`, and is −1 for a row without a result. If the table `has_outcome`,
    `engine.classifying.frozen.frozen_inputs` can evaluate on it.
    """

    columns: tuple[Column, ...]
    results: tuple[Column, ...]
    called: Ints
    classes: tuple[str, ...]
    threshold: float | None
    has_outcome: bool
    notes: tuple[Note, ...]

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(np.bincount(self.called + 1, minlength=len(self.classes) + 1)[1:].tolist())


def classify_table(job: Job, analysis: Analysis, key: str, table: Table) -> Classified:
    """`table` is read like the first one. The order and letter case of its columns do not matter."""
    scores, classes = scores_of(analysis, key), analysis.predictions.classes
    if not table.row_count:
        raise FourfoldError(f"{table.source.name} has no rows to classify.")
    job.progress(0, f"Classifying with {scores.name}")
    columns = new_columns(analysis, key, table)
    result = score_rows(job, analysis, key, columns)
    threshold = threshold_value(analysis, key)
    called = predicted_classes(scores, result.values, threshold)
    risk = risks(analysis, key, result.values)
    scale = Scale.MARKER if scores.scale is Scale.PROBABILITY and risk is not result.values else scores.scale
    results = [
        class_column("Predicted class", called, classes),
        *score_columns(result.values, scale, classes),
    ]
    if risk is not None and risk is not result.values:
        name = f"Probability of {classes[1]} at {percent(analysis.inputs.study.prevalence, 1)} prevalence"
        results.append(number_column(name, risk))
    notes = [*result.notes, *_without_result(called)]
    if scores.trained:
        remarks, found = _remarks(case_fields(analysis, key), columns, called >= 0)
        results.append(remarks)
        notes += found
    numbers = number_column("Row", table.row_numbers)
    outcome = analysis.predictions.outcome
    return Classified(
        distinctly_named([*table.columns, numbers, *results]),
        (numbers, *results),
        called,
        classes,
        threshold,
        table.has(outcome) and not table.column(outcome).missing.all(),
        most_serious_first([*notes, *table.notes]),
    )


def _without_result(called: Ints) -> Iterator[Note]:
    if count := int((called < 0).sum()):
        text = f"No class is given for {counted(count, 'row')}, in which there is nothing to go by."
        yield Note("not-classified", Severity.CAUTION, text)


def _remarks(
    fields: tuple[Field, ...], columns: dict[str, Column], classified: Mask
) -> tuple[Column, list[Note]]:
    """Each row's remarks are the bits of its code."""
    code = np.zeros(len(classified), np.int32)
    filled, outside, categories = [], [], []
    rows = np.flatnonzero(classified)
    for field in fields:
        column = columns[field.name]
        missing = column.missing & classified
        code |= missing
        if missing.any():
            filled.append(f"{quoted(field.name)} ({counted(int(missing.sum()), 'row')})")
        if column.has_levels:
            categories.append((column, field.levels))
            code |= 2 * unseen_levels(column, field.levels)
        elif field.low is not None and field.high is not None:
            beyond = (column.values < field.low) | (column.values > field.high)
            code |= 4 * beyond
            if beyond.any():
                outside.append(f"{quoted(field.name)} ({counted(int(beyond.sum()), 'row')})")
    notes = list(filter(None, [unseen_note(categories, rows, "row")]))
    if filled:
        text = f"Missing values of {listed(filled)} were filled in from the training rows."
        notes.append(Note("values-filled", Severity.INFO, text))
    if outside:
        text = f"Values of {listed(outside)} lie outside the training rows' range, where the model guesses."
        notes.append(Note("outside-training-range", Severity.CAUTION, text))
    levels = tuple(
        "; ".join(text for bit, text in enumerate(_REMARKS) if each >> bit & 1) for each in range(1, 8)
    )
    return class_column("Remarks", code - 1, levels), notes
