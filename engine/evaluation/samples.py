"""Picks out of the predictions the scored rows that a measure is given."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.jobs import Job
from engine.measures.sample import Sample
from engine.predictions import Design, Predictions, Scores

T = TypeVar("T")

# Below this many scores, the work takes less time than sending it to a worker.
_FEW_SCORES = 20_000


def job_for(job: Job, predictions: Predictions) -> Job:
    return job if predictions.folds.size * len(predictions.classes) > 2 * _FEW_SCORES else Job()


def without_scores(predictions: Predictions) -> Predictions:
    return replace(predictions, scores={})


def off_thread(job: Job, function: Callable[..., T], predictions: Predictions, *arguments: Any) -> T:
    """Calls the function with the predictions' rows, but not their scores, and then the arguments."""
    return job_for(job, predictions).call(function, without_scores(predictions), *arguments)


def has_folds(predictions: Predictions) -> bool:
    return predictions.design in (Design.CROSS_VALIDATION, Design.SITES)


def scored(values: Floats, two_classes: bool) -> Mask:
    return np.asarray(~np.isnan(values if two_classes else values[..., 0]))


def tested(predictions: Predictions, *candidates: Scores) -> Mask:
    """The test rows that all these candidates have a score for, in each repeat.

    Columns that were not trained have the same scores in every repeat, so alone they have just one.
    """
    repeats = max(len(scores.held_out) for scores in candidates)
    kept = predictions.folds[:repeats] >= 0
    for scores in candidates:
        kept = kept & scored(scores.held_out, predictions.two_classes)
    return kept


def held_out_sample(predictions: Predictions, scores: Scores, kept: Mask | None = None) -> Sample:
    return _sample(
        predictions, scores, scores.held_out, tested(predictions, scores) if kept is None else kept
    )


def training_sample(predictions: Predictions, scores: Scores) -> Sample | None:
    if scores.training is None:
        return None
    kept = scored(scores.training, predictions.two_classes)
    return _sample(predictions, scores, scores.training[None], kept[None]) if kept.any() else None


def first_file_sample(predictions: Predictions, scores: Scores) -> Sample | None:
    """What a threshold is chosen from for a second file: a model's cross-validated scores, if it has any."""
    return training_sample(
        predictions, scores if scores.unseen is None else replace(scores, training=scores.unseen)
    )


def _sample(predictions: Predictions, scores: Scores, values: Floats, kept: Mask) -> Sample:
    rows = np.nonzero(kept)[1]
    score = np.broadcast_to(values, kept.shape + values.shape[2:])[kept].astype(np.float64, copy=False)
    sign = 1 if scores.higher_is_positive else -1
    unit: Ints | None = rows if len(kept) > 1 else None
    clustered = False
    if predictions.patient is not None:
        patient = predictions.patient
        if clustered := bool(np.bincount(patient[kept.any(axis=0)]).max(initial=0) > 1):
            unit = patient[rows]
    return Sample(predictions.truth[rows], score if sign > 0 else -score, unit, clustered, len(kept), sign)


def called_classes(values: Floats, threshold: float | None, higher_is_positive: bool = True) -> Ints:
    """With a threshold, 1 at or beyond it and else 0. Without, the likeliest class along the last axis."""
    if threshold is None:
        return np.asarray(np.argmax(values, axis=-1))
    # Compared in double precision, as the counts at each threshold are.
    exact = np.float64(threshold)
    return np.asarray(values >= exact if higher_is_positive else values <= exact, np.int64)
