"""The columns that a study really uses, by their names in the table."""

from collections.abc import Iterable

from engine.study import (
    Candidate,
    LeaveSiteOut,
    ModelCandidate,
    RowsWhere,
    ScoreCandidate,
    Study,
)
from engine.suggestions.roles import IDENTIFYING, why_no_predictor
from engine.table import Table


def reserved_columns(study: Study) -> tuple[str, ...]:
    """The outcome, the patient and the column that splits."""
    reserved = [study.outcome, study.patient]
    if isinstance(study.validation, RowsWhere):
        reserved.append(study.validation.condition.column)
    if isinstance(study.validation, LeaveSiteOut):
        reserved.append(study.validation.column)
    return tuple(filter(None, reserved))


def predictors_of(table: Table, study: Study, candidate: ModelCandidate | None = None) -> tuple[str, ...]:
    """The study's or the candidate's own, without the reserved ones."""
    own = candidate.predictors if candidate else None
    barred = _names(table, reserved_columns(study))
    return tuple(
        name for name in _names(table, study.predictors if own is None else own) if name not in barred
    )


def columns_of(table: Table, study: Study, candidates: Iterable[Candidate]) -> tuple[str, ...]:
    """All that these candidates read."""
    return _names(
        table,
        (
            name
            for each in candidates
            for name in (
                predictors_of(table, study, each) if isinstance(each, ModelCandidate) else [each.column]
            )
        ),
    )


def identifies(table: Table, name: str, patient: str | None) -> bool:
    """Whether a value of the column can point to one patient, and so must stay out of reports."""
    column = table.column(name)
    return bool(patient and table.column(patient) is column) or why_no_predictor(column) in IDENTIFYING


def is_trained(candidate: Candidate) -> bool:
    return isinstance(candidate, ModelCandidate) or (
        isinstance(candidate, ScoreCandidate) and candidate.recalibrate
    )


def candidate_for(study: Study, key: str) -> Candidate:
    return next(candidate for candidate in study.candidates if candidate.key == key)


def _names(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(table.column(name).name for name in names))
