"""What a trained candidate is to learn, and on which splits."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Mask
from engine.models.base import Ensemble
from engine.models.catalogue import members_of, model_of, with_settings
from engine.notes import FourfoldError
from engine.predictions import Predictions
from engine.study import Candidate, ModelCandidate, ScoreCandidate, Study
from engine.table import Table
from engine.validation.plan import has_test_set, training_mask
from engine.validation.preparation import Preparation
from engine.validation.roles import predictors_of
from engine.validation.score_columns import Reading, reading_of


@dataclass(frozen=True)
class Fit:
    """Equal fits give equal scores, so a candidate and an ensemble's member can be one and the same.

    `model` has no key, and its predictors are in `predictors`. With `recalibrates`, they are that one score.
    """

    model: ModelCandidate
    predictors: tuple[str, ...]
    preparation: Preparation
    recalibrates: Reading | None = None

    @property
    def members(self) -> tuple["Fit", ...]:
        return tuple(replace(self, model=replace(member, key="")) for member in members_of(self.model))

    @property
    def learns_from_members(self) -> bool:
        model = model_of(self.model)
        return isinstance(model, Ensemble) and model.learns


class Split(NamedTuple):
    """A fold of a repeat, or FINAL: the model that learns from all training rows."""

    repeat: int
    fold: int

    def trains_on(self, predictions: Predictions) -> Mask:
        training = training_mask(predictions)
        return training if self == FINAL else training & ~self.scores(predictions)

    def scores(self, predictions: Predictions) -> Mask:
        """The final model scores every row: its own training rows, and any test set."""
        if self == FINAL:
            return np.ones(len(predictions.rows), bool)
        within = predictions.training_folds
        return np.asarray((predictions.folds[self.repeat] if within is None else within) == self.fold)


FINAL = Split(-1, -1)


def splits_of(predictions: Predictions) -> tuple[Split, ...]:
    """The final fit comes first, since it takes longest."""
    folds = 0 if has_test_set(predictions) else len(predictions.fold_names)
    if predictions.training_folds is not None:
        folds = int(predictions.training_folds.max()) + 1
    return (
        FINAL,
        *(Split(repeat, fold) for repeat in range(len(predictions.folds)) for fold in range(folds)),
    )


def fit_of(table: Table, study: Study, candidate: Candidate) -> Fit:
    if isinstance(candidate, ScoreCandidate):
        reading = reading_of(table.column(candidate.column), candidate.scale)
        return Fit(ModelCandidate("", "logistic"), (reading.column,), Preparation(), reading)
    assert isinstance(candidate, ModelCandidate)
    predictors = predictors_of(table, study, candidate)
    if not predictors:
        raise FourfoldError("There is no usable predictor. Choose at least one column to predict from.")
    if study.select_best is not None and study.select_best < 1:
        raise FourfoldError("The number of predictors to select must be at least 1.")
    transforms = {table.column(name).name: transform for name, transform in candidate.transforms}
    preparation = Preparation(
        tuple(sorted(transforms.items())),
        study.select_best if (study.select_best or 0) < len(predictors) else None,
        study.imbalance,
    )
    return Fit(
        with_settings(ModelCandidate("", candidate.model), dict(candidate.settings)), predictors, preparation
    )
