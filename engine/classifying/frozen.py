"""Evaluates a finished analysis on a new file, with its models and thresholds as they stand."""

from dataclasses import replace

import numpy as np

from engine.analysis import Analysis
from engine.choices import Choices, Rule, Threshold
from engine.classifying.scoring import scores_of
from engine.notes import Note, Severity
from engine.queries.thresholds import Origin, setting_of
from engine.run import Inputs
from engine.study import Candidate, ModelCandidate, SecondFile
from engine.table import Table
from engine.validation.plan import training_mask
from engine.validation.roles import candidate_for, columns_of, predictors_of
from engine.validation.tables import at_rows, require_columns
from engine.wording import counted


def frozen_inputs(analysis: Analysis, key: str, table: Table) -> tuple[Inputs, Choices]:
    """What to analyse with `table` as the second file: `key`, and any other candidate that it can serve."""
    first, study = analysis.inputs.table, analysis.inputs.study
    scores_of(analysis, key)
    require_columns(table, (study.outcome, *columns_of(first, study, [candidate_for(study, key)])))
    candidates = tuple(
        _pinned(analysis, each)
        for each in study.candidates
        if each.key in analysis.predictions.scores
        and all(table.has(name) for name in columns_of(first, study, [each]))
    )
    # The usual 0.5 needs no freezing, and must not be reported as the user's choice.
    thresholds = {
        each.key: Threshold(Rule.FIXED, setting.value)
        for each in candidates
        if (setting := setting_of(analysis, each.key)) and setting.origin is not Origin.DEFAULT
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
    """Without the rows that the models did not learn from, or they would learn from them now."""
    table, predictions = analysis.inputs.table, analysis.predictions
    learnt = predictions.rows[training_mask(predictions)]
    kept = np.union1d(learnt, np.flatnonzero(table.column(predictions.outcome).missing))
    if len(kept) == table.row_count:
        return table
    text = (
        "So that the models stay as they were, the first file is used without the "
        f"{counted(table.row_count - len(kept), 'row')} that they did not learn from, such as an "
        "earlier test set."
    )
    return replace(
        table,
        columns=tuple(at_rows(column, kept) for column in table.columns),
        row_numbers=table.row_numbers[kept],
        line_numbers=table.line_numbers[kept],
        notes=(*table.notes, Note("training-rows-only", Severity.INFO, text)),
    )
