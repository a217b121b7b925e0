"""The rows that the results were measured on, with their scores and verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints, Mask
from engine.classifying.result_columns import (
    class_column,
    distinctly_named,
    number_column,
    score_columns,
    titled,
)
from engine.evaluation.samples import has_folds
from engine.predictions import Scores
from engine.queries.thresholds import predicted_classes, threshold_value
from engine.recipe import Kind
from engine.table import Column, folded
from engine.validation.plan import training_mask
from engine.validation.roles import identifies
from engine.validation.tables import column_in_analysis, shared_tables

_TWO_CLASS_RESULTS = ("true negative", "false positive", "false negative", "true positive")


@dataclass(frozen=True, eq=False)
class CaseList:
    """An entry for each row, and with repeated cross-validation for each row in each repeat.

    `truth` and `called` (by key) index `classes`; `called` is −1 where there is no result. The methods
    take and give positions in the list, so that a view of a million rows copies no column.
    """

    columns: tuple[Column, ...]
    classes: tuple[str, ...]
    truth: Ints
    called: dict[str, Ints]

    def __len__(self) -> int:
        return len(self.truth)

    def matching(
        self,
        key: str,
        truth: int | None = None,
        called: int | None = None,
        wrong: bool = False,
        text: str = "",
    ) -> Ints:
        """A cell of the confusion matrix is a `truth` and a `called`.

        `text` is a row number, or part of any class, name or result.
        """
        kept = np.ones(len(self), bool)
        if truth is not None:
            kept &= self.truth == truth
        if called is not None:
            kept &= self.called[key] == called
        if wrong:
            kept &= (self.called[key] != self.truth) & (self.called[key] >= 0)
        if wanted := folded(text):
            kept &= np.logical_or.reduce([_holds(column, wanted) for column in self.columns])
        return np.flatnonzero(kept)

    def in_order(self, positions: Ints, column: int, descending: bool = False) -> Ints:
        """Missing values come last either way, and ties stay as they were."""
        by = self.columns[column]
        values = by.values[positions]
        if by.kind is Kind.TEXT:
            values = np.append(np.argsort(np.argsort(np.array(by.levels, object))), -1)[values]
        keys = np.where(by.missing[positions], np.nan, values.astype(float))
        return positions[np.argsort(-keys if descending else keys, kind="stable")]


def case_list(analysis: Analysis, keys: Sequence[str] | None = None) -> CaseList:
    """For these candidates, or all. It lists the held-out rows, or the training rows if those are chosen."""
    predictions, classes = analysis.predictions, analysis.predictions.classes
    chosen = [predictions.scores[key] for key in keys or predictions.scores]
    training = analysis.choices.training_rows and any(each.training is not None for each in chosen)
    if training:
        listed = training_mask(predictions)[None]
    else:
        listed = predictions.folds[: max(len(each.held_out) for each in chosen)] >= 0
    repeat, rows = np.nonzero(listed)
    truth = predictions.truth[rows]
    columns = _identifying(analysis, rows)
    if len(listed) > 1:
        columns.append(number_column("Repeat", repeat + 1))
    if has_folds(predictions) and not training:
        columns.append(class_column("Tested in", predictions.folds[repeat, rows], predictions.fold_names))
    columns.append(class_column(f"True {predictions.outcome}", truth, classes))
    called = {}
    for scores in chosen:
        values = _values(scores, training, repeat, rows)
        called[scores.key] = predicted_classes(scores, values, threshold_value(analysis, scores.key))
        prefix = scores.name if len(chosen) > 1 else ""
        columns += score_columns(values, scores.scale, classes, prefix)
        columns.append(class_column(titled(prefix, "predicted class"), called[scores.key], classes))
        columns.append(
            _result(titled(prefix, "result"), truth, called[scores.key], scores, rows, len(classes))
        )
    return CaseList(distinctly_named(columns), classes, truth, called)


def _identifying(analysis: Analysis, rows: Ints) -> list[Column]:
    """The row's number in its own file, the patient, and the first column that names or numbers the rows."""
    inputs, positions = analysis.inputs, analysis.predictions.rows[rows]
    tables = shared_tables(inputs).value
    numbers = np.concatenate([table.row_numbers for table in (tables.first, tables.second) if table])
    table, patient = inputs.table, inputs.study.patient
    used = {analysis.predictions.outcome, *inputs.study.predictors}
    unused = (each.name for each in table.columns if each.name not in used and each.kind is not Kind.DATE)
    identifier = next((name for name in unused if identifies(table, name, None)), None)
    names = dict.fromkeys(table.column(name).name for name in (identifier, patient) if name)
    return [
        number_column("Row", numbers[positions]),
        *(column_in_analysis(inputs, n, positions) for n in names),
    ]


def _values(scores: Scores, training: bool, repeat: Ints, rows: Ints) -> Floats:
    if training and scores.training is not None:
        return scores.training[rows]
    values: Floats = scores.held_out[np.minimum(repeat, len(scores.held_out) - 1), rows]
    return values


def _result(name: str, truth: Ints, called: Ints, scores: Scores, rows: Ints, class_count: int) -> Column:
    levels = _TWO_CLASS_RESULTS if class_count == 2 else ("right", "wrong")
    codes = np.where(called < 0, len(levels), 2 * truth + called if class_count == 2 else truth != called)
    if scores.indeterminate is not None:
        codes[np.isin(rows, scores.indeterminate)] = len(levels) + 1
    return class_column(name, codes, (*levels, "no result", "indeterminate"))


def _holds(column: Column, wanted: str) -> Mask:
    if column.has_levels:
        hits = [wanted in level.casefold() for level in column.levels]
        return np.array([*hits, False], bool).take(column.values)
    if column.kind is Kind.NUMBER and wanted.isdecimal() and column.name != "Repeat":
        return np.asarray(column.values == float(wanted))
    return np.zeros(len(column.values), bool)
