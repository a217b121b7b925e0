"""What the user should know about the data that a run learns from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.models.coding import learn_coding, width
from engine.notes import Note, Severity
from engine.predictions import Predictions
from engine.study import Imbalance, ModelCandidate, RowsWhere, SecondFile, Study, Transform
from engine.suggestions.study import study_notes
from engine.table import Table
from engine.validation.plan import Plan, has_test_set, training_mask
from engine.validation.roles import columns_of, predictors_of
from engine.validation.shift import shift_notes, unseen_note
from engine.validation.tables import Tables, at_rows
from engine.wording import counted, listed, percent, quoted

_RARE = 10
_MUCH_MISSING = 0.3
_BALANCING = {
    Imbalance.WEIGHTS: "class weights",
    Imbalance.SMOTE: "SMOTE",
    Imbalance.BORDERLINE_SMOTE: "Borderline-SMOTE",
}


@dataclass(frozen=True)
class Subject:
    """A study with its models cut down to their predictors, since no note here depends on more."""

    study: Study

    @classmethod
    def of(cls, table: Table, study: Study) -> "Subject":
        bare = (
            ModelCandidate("", "", (), predictors_of(table, study, each), each.transforms)
            if isinstance(each, ModelCandidate)
            else each
            for each in study.candidates
        )
        return cls(replace(study, candidates=tuple(dict.fromkeys(bare)), case_control=False, prevalence=None))


@dataclass(frozen=True)
class Findings:
    """`parameters` counts the candidate parameters of the largest model."""

    notes: tuple[Note, ...]
    parameters: int


def examine(tables: Tables, plan: Plan, subject: Subject) -> Findings:
    study, predictions = subject.study, plan.predictions
    models = [each for each in study.candidates if isinstance(each, ModelCandidate)]
    predictors = columns_of(tables.first, study, models)
    notes = [*study_notes(tables.first, study), *_class_notes(predictions, bool(models))]
    if isinstance(study.validation, RowsWhere | SecondFile):
        # A column that the second file holds in another form fails its candidates, with its own message.
        used = [name for name in columns_of(tables.first, study, study.candidates) if tables.can_join(name)]
        notes += shift_notes(map(tables.column, used), predictions)
    usable = [tables.column(name) for name in predictors if tables.can_join(name)]
    if has_test_set(predictions):
        training, tested = (predictions.rows[training_mask(predictions) == side] for side in (True, False))
        categories = [(each, at_rows(each, training).as_classes()[1]) for each in usable if each.has_levels]
        notes += filter(None, [unseen_note(categories, tested, "test row")])
    if models:
        missing = {column.name: int(column.missing[predictions.rows].sum()) for column in usable}
        notes += [
            *_filling_notes(missing, len(predictions.rows)),
            *_preparation_notes(study, len(predictors)),
        ]
    return Findings(
        tuple(notes), max((_parameters(tables.first, predictions, each) for each in models), default=0)
    )


def _parameters(table: Table, predictions: Predictions, model: ModelCandidate) -> int:
    rows = predictions.rows[training_mask(predictions)]
    splines = {table.column(name).name for name, form in model.transforms if form is Transform.SPLINE}
    count = 0
    for column in map(table.column, model.predictors or ()):
        if column.has_levels:
            count += max(len(learn_coding(column, rows, None).levels) - 1, 0)
        else:
            count += width(learn_coding(column, rows, Transform.SPLINE)) if column.name in splines else 1
    return count


def _class_notes(predictions: Predictions, has_models: bool) -> Iterator[Note]:
    classes, truth = predictions.classes, predictions.truth
    counts = np.bincount(truth, minlength=len(classes))
    tested = np.bincount(truth[predictions.folds[0] >= 0], minlength=len(classes))
    learnt = np.bincount(truth[training_mask(predictions)], minlength=len(classes))
    if absent := [quoted(name) for name, count in zip(classes, tested, strict=True) if not count]:
        yield Note(
            "class-not-tested",
            Severity.SERIOUS if predictions.two_classes else Severity.CAUTION,
            f"The test set has no row of {listed(absent, last='or')}, so some measures cannot be given.",
        )
    if has_models and (
        absent := [quoted(name) for name, count in zip(classes, learnt, strict=True) if not count]
    ):
        text = f"The training rows have no case of {listed(absent, last='or')}, so no model can predict it."
        yield Note("class-not-learnt", Severity.CAUTION, text)
    rare = [f"{quoted(name)} ({count})" for name, count in zip(classes, counts, strict=True) if count < _RARE]
    if rare and not predictions.two_classes:
        yield Note(
            "rare-class",
            Severity.CAUTION,
            f"There are very few rows of {listed(rare)}, too few to learn from or to measure. "
            "Consider merging classes.",
        )


def _filling_notes(missing: dict[str, int], rows: int) -> Iterator[Note]:
    worst = sorted((name for name in missing if missing[name]), key=lambda name: -missing[name])
    if not worst:
        return
    total = sum(missing.values())
    yield Note(
        "values-filled",
        Severity.INFO,
        f"{counted(total, 'missing value')} in {listed([quoted(name) for name in worst], most=4)} "
        f"{'was' if total == 1 else 'were'} filled in with the median or the commonest class of "
        "the training rows.",
    )
    if gappy := [
        f"{quoted(n)} ({percent(missing[n] / rows)})" for n in worst if missing[n] > _MUCH_MISSING * rows
    ]:
        text = (
            f"Much is missing from {listed(gappy)}. Filled-in values carry no information: consider "
            "leaving such predictors out."
        )
        yield Note("much-missing", Severity.CAUTION, text)


def _preparation_notes(study: Study, predictors: int) -> Iterator[Note]:
    if study.imbalance is not Imbalance.NONE:
        yield Note(
            "classes-balanced",
            Severity.INFO,
            f"The training rows were balanced by {_BALANCING[study.imbalance]}, and the probabilities "
            "brought back to the real prevalence. Test rows were left as they are.",
        )
    if study.select_best and study.select_best < predictors:
        yield Note(
            "predictors-selected",
            Severity.INFO,
            f"The best {study.select_best:,} of {predictors:,} predictors were selected anew in each "
            "training set, so the held-out results allow for the selection.",
        )
