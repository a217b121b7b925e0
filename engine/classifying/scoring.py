"""Gives new rows a candidate's scores and classes."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats
from engine.classifying.form import needed_columns
from engine.descriptions import Reason
from engine.jobs import Job
from engine.measures.prevalence import shift_risk
from engine.models.catalogue import candidate_name
from engine.notes import FourfoldError, Note
from engine.predictions import Scores
from engine.study import LabelCandidate, Scale, ScoreCandidate
from engine.table import Column, Table
from engine.validation.assembly import as_stored
from engine.validation.label_columns import as_scores, meanings_of, verdicts
from engine.validation.outcome import read_outcome
from engine.validation.plan import training_prevalence
from engine.validation.refit import Refit, Witness
from engine.validation.roles import candidate_for
from engine.validation.score_columns import points_upward, reading_of
from engine.validation.tables import Tables, in_terms_of, require_columns, shared_tables
from engine.wording import listed, quoted


@dataclass(frozen=True, eq=False)
class Scored:
    """`values` are shaped as `Scores.training` is. A single row gets a `reason` or `members`' values."""

    values: Floats
    notes: tuple[Note, ...] = ()
    reason: Reason = field(default_factory=Reason)
    members: tuple[tuple[str, Floats], ...] = ()


def scores_of(analysis: Analysis, key: str) -> Scores:
    scores = analysis.predictions.scores
    if key not in scores:
        why = analysis.run.failures.get(
            key, f"The results are for {listed([quoted(k) for k in scores], most=20)}."
        )
        raise FourfoldError(f"There is no result for {quoted(key)}. {why}")
    return scores[key]


def risks(analysis: Analysis, key: str, values: Floats) -> Floats | None:
    """The scores as probabilities for a new patient, or None if they cannot be taken as such.

    A model learnt from cases and controls has their mix built in, so it needs the real prevalence.
    """
    study, predictions, scores = analysis.inputs.study, analysis.predictions, scores_of(analysis, key)
    if scores.scale is not Scale.PROBABILITY:
        return None
    if not (study.case_control and scores.trained):
        return values
    if study.prevalence is None or not predictions.two_classes:
        return None
    return shift_risk(values, training_prevalence(predictions), study.prevalence)


def new_columns(analysis: Analysis, key: str, table: Table) -> dict[str, Column]:
    """The columns that the candidate reads, coded as in the first table."""
    names = needed_columns(analysis, key)
    require_columns(table, names)
    return {name: in_terms_of(analysis.inputs.table.column(name), table) for name in names}


def score_rows(job: Job, analysis: Analysis, key: str, columns: dict[str, Column]) -> Scored:
    inputs, predictions = analysis.inputs, analysis.predictions
    tables, candidate = shared_tables(inputs), candidate_for(inputs.study, key)
    if scores_of(analysis, key).trained:
        return job.call(_by_model, tables, Refit.of(inputs, key), Witness.of(predictions, key), columns)
    [column] = columns.values()
    first = inputs.table.column(column.name)
    if isinstance(candidate, LabelCandidate):
        outcome = read_outcome(Tables(inputs.table), inputs.study.outcome, inputs.study.positive)
        meanings = meanings_of(first, column, candidate, outcome.classes, outcome.class_of)
        return Scored(as_scores(verdicts(column, meanings), len(predictions.classes)))
    assert isinstance(candidate, ScoreCandidate)
    reading = reading_of(first, candidate.scale)
    return Scored(reading.scores(column, points_upward(reading, first, predictions, candidate)))


def _by_model(tables: Tables, refit: Refit, witness: Witness, columns: dict[str, Column]) -> Scored:
    model = refit.model(tables)
    notes = witness.notes(tables, model)
    if not columns.keys() >= set(model.predictors):
        raise FourfoldError(
            "Fitted again, the model selects other predictors than before. Run the study again."
        )
    nothing_known = np.logical_and.reduce([column.missing for column in columns.values()])
    rows = np.arange(len(nothing_known))
    values = as_stored(model.probabilities(columns.__getitem__, rows))
    values[nothing_known] = np.nan
    result = Scored(values, notes)
    if len(rows) > 1:
        return result
    matrix = model.matrix(model.rows(columns.__getitem__, rows))
    if model.combined is None:
        return replace(result, reason=model.learners[0].reason(matrix[0]))
    members = zip(refit.fit.members, model.learners, strict=True)
    return replace(
        result,
        members=tuple((candidate_name(fit.model), each.probabilities(matrix)[0]) for fit, each in members),
    )
