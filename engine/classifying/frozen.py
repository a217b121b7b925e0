"""Evaluates a finished analysis on a new file, with its models and thresholds as they stand."""

from dataclasses import replace

import numpy as np

from engine.analysis import Analysis
from engine.choices import Choices, Rule, Threshold
from engine.classifying.scoring import scores_of
from engine.notes import Note, Severity
from engine.predictions import Design
from engine.queries.thresholds import threshold_value
from engine.run import Inputs
from engine.study import Candidate, ModelCandidate, SecondFile
from engine.table import Table
from engine.validation.plan import training_mask
from engine.validation.roles import candidate_for, columns_of, predictors_of
from engine.validation.tables import at_rows, has_column, require_columns
from engine.wording import counted


def frozen_inputs(analysis: Analysis, key: str, table: Table) -> tuple[Inputs, Choices]:
    """What to analyse, with `table` as the second file. It shows `key`, beside the candidates that the file can serve."""
    first, study = analysis.inputs.table, analysis.inputs.study
    scores_of(analysis, key)
    require_columns(table, (study.outcome, *columns_of(first, study, [candidate_for(study, key)])))
    candidates = tuple(
        _pinned(analysis, each)
        for each in study.candidates
        if each.key in analysis.predictions.scores
        and all(has_column(table, name) for name in columns_of(first, study, [each]))
    )
    thresholds = {
        each.key: Threshold(Rule.FIXED, threshold)
        for each in candidates
        if (threshold := threshold_value(analysis, each.key)) is not None
    }
    frozen = replace(
        study, predictors=predictors_of(first, study), candidates=candidates, validation=SecondFile()
    )
    choices = replace(analysis.choices, shown=key, thresholds=thresholds, training_rows=False)
    return Inputs(_training_table(analysis), frozen, table), choices


def _pinned(analysis: Analysis, candidate: Candidate) -> Candidate:
    """The column that used to split the rows must not become a predictor."""
    if isinstance(candidate, ModelCandidate) and candidate.predictors is not None:
        return replace(
            candidate, predictors=predictors_of(analysis.inputs.table, analysis.inputs.study, candidate)
        )
    return candidate


def _training_table(analysis: Analysis) -> Table:
    """Without the rows of a test set, or the models would learn from them and be other models."""
    table, predictions = analysis.inputs.table, analysis.predictions
    if predictions.design is not Design.ONE_TEST_SET:
        return table
    kept = np.delete(np.arange(table.row_count), predictions.rows[~training_mask(predictions)])
    text = (
        f"The {counted(table.row_count - len(kept), 'row')} of the earlier test set are left out of the first "
        "file, so that the models are the ones that were tested on them."
    )
    return replace(
        table,
        columns=tuple(at_rows(column, kept) for column in table.columns),
        row_numbers=table.row_numbers[kept],
        line_numbers=table.line_numbers[kept],
        notes=(*table.notes, Note("earlier-test-set", Severity.INFO, text)),
    )
