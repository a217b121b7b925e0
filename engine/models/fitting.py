"""The one way to fit a candidate: it checks the settings, sets absent classes aside and stays silent."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description, Reason
from engine.models.base import Combined, Ensemble, Fitted, InnerSplit, Learner, MemberScores, Training
from engine.models.calibration import for_all_classes
from engine.models.catalogue import model_of, settings_of
from engine.notes import FourfoldError
from engine.study import ModelCandidate


def fit_model(candidate: ModelCandidate, training: Training) -> Fitted:
    """A class without training rows gets probability 0, and is not among the description's classes."""
    model = model_of(candidate)
    assert isinstance(model, Learner)
    present = np.flatnonzero(np.bincount(training.truth))
    if len(present) < 2:
        raise FourfoldError("The training rows hold only one class, so there is nothing to learn.")
    if not training.encoding.predictors:
        raise FourfoldError("The model has no predictors. Give it at least one.")
    with _silence():
        return _Guarded(training, present, model.fit(_only(present, training), settings_of(candidate)))


def combine_members(candidate: ModelCandidate, scores: MemberScores) -> Combined:
    model = model_of(candidate)
    assert isinstance(model, Ensemble)
    with _silence():
        return model.combine(scores, settings_of(candidate))


class _Guarded(Fitted):
    def __init__(self, training: Training, present: Ints, fitted: Fitted) -> None:
        self.training, self.notes = training, fitted.notes
        self._present, self._fitted = present, fitted

    def probabilities(self, matrix: Floats) -> Floats:
        if not len(matrix):
            return np.empty((0, len(self.training.classes)))
        with _silence():
            return for_all_classes(self._fitted.probabilities(matrix), self._present, self.training)

    def describe(self) -> Description:
        with _silence():
            return replace(self._fitted.describe(), classes=self._fitted.training.classes)

    def reason(self, case: Floats) -> Reason:
        with _silence():
            return self._fitted.reason(case)


def _only(present: Ints, training: Training) -> Training:
    if len(present) == len(training.classes):
        return training

    def inner_splits() -> Iterator[InnerSplit]:
        for split in training.inner_splits():
            yield InnerSplit(_only(present, split.training), split.matrix, present.searchsorted(split.truth))

    return replace(
        training,
        truth=present.searchsorted(training.truth),
        classes=tuple(training.classes[code] for code in present),
        class_factors=None if training.class_factors is None else training.class_factors[present],
        inner_splits=inner_splits,
    )


@contextmanager
def _silence() -> Iterator[None]:
    """Libraries warn of things such as an iteration limit. What matters of that, models say in notes."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield
