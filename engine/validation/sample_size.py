"""Whether there are enough events to build a model, and to judge one."""

import math
from collections.abc import Iterator

import numpy as np

from engine.arrays import Ints, Mask
from engine.notes import Note, Severity
from engine.predictions import Predictions, Scores
from engine.validation.plan import training_mask
from engine.wording import counted, decimals, quoted, significant

_EVENTS_TO_JUDGE = 100
_EVENTS_TO_JUDGE_AT_ALL = 10
_EVENTS_PER_PARAMETER = 10
_SHRINKAGE = 0.9
_OPTIMISM = 0.05
_MARGIN = 0.05
# Riley and others advise this share of the highest possible R² where nothing better is known.
_MODEST_FIT = 0.15


def riley_rows(parameters: int, r_squared: float, prevalence: float) -> tuple[int, int, int]:
    """The rows needed for shrinkage ≥ 0.9, Nagelkerke optimism ≤ 0.05 and overall risk ± 0.05.

    `r_squared` is Cox and Snell's. From Riley and others, Statistics in Medicine 2019; 38: 1276.
    """

    def for_shrinkage(shrinkage: float) -> int:
        # Beyond this R² the formula has no value, and would ask for next to nothing.
        return math.ceil(parameters / ((shrinkage - 1) * math.log(max(1 - r_squared / shrinkage, 1e-9))))

    return (
        for_shrinkage(_SHRINKAGE),
        for_shrinkage(r_squared / (r_squared + _OPTIMISM * _highest_r_squared(prevalence))),
        math.ceil((1.96 / _MARGIN) ** 2 * prevalence * (1 - prevalence)),
    )


def sample_size_notes(predictions: Predictions, parameters: int) -> Iterator[Note]:
    """`parameters` are those that the largest model is offered, and 0 if there is no model."""
    if not predictions.two_classes:
        return
    noun = "row" if predictions.patient is None else "independent case"
    tested = _cases(predictions, predictions.folds[0] >= 0)
    fewer = int(tested.argmin()) if tested[0] != tested[1] else 1
    if 0 < tested[fewer] < _EVENTS_TO_JUDGE:
        yield Note(
            "few-events",
            Severity.SERIOUS if tested[fewer] < _EVENTS_TO_JUDGE_AT_ALL else Severity.CAUTION,
            f"The results rest on {counted(int(tested[fewer]), noun)} of "
            f"{quoted(predictions.classes[fewer])}. With fewer than {_EVENTS_TO_JUDGE} in a class they are "
            "imprecise: go by the intervals.",
        )
    models = [scores for scores in predictions.scores.values() if scores.trained]
    if parameters and models:
        yield _development_note(predictions, parameters, models, noun)


def _development_note(predictions: Predictions, parameters: int, models: list[Scores], noun: str) -> Note:
    cases = _cases(predictions, training_mask(predictions))
    total, events = int(cases.sum()), int(cases.min())
    prevalence, opening = events / total, "Training has"
    if predictions.patient is not None:
        # A patient with rows of both classes is in both counts.
        total = len(np.unique(predictions.patient[training_mask(predictions)]))
        opening = "With rows that belong together counted once, training has"
    highest = _highest_r_squared(prevalence)
    r_squared = highest * max(_MODEST_FIT, *(_nagelkerke(predictions.truth, scores) for scores in models))
    *against_overfitting, for_overall_risk = riley_rows(parameters, r_squared, prevalence)
    needed, per_parameter = max(*against_overfitting, for_overall_risk), events / parameters
    severity, verdict, advice = Severity.INFO, "There are enough data to build a model", ""
    if total < max(against_overfitting):
        far_too_few = 2 * total < max(against_overfitting) and per_parameter < _EVENTS_PER_PARAMETER
        severity = Severity.SERIOUS if far_too_few else Severity.CAUTION
        verdict = "There are too few data for this many predictors"
        advice = " Expect overfitting, which fewer predictors or a penalised model can limit."
    elif total < needed:
        verdict = "The data are enough against overfitting, but do not fix the overall risk within 5 points"
    return Note(
        "sample-size",
        severity,
        f"{verdict}: {counted(needed, noun)} are needed (Riley's criteria, at a Cox–Snell R² of "
        f"{decimals(r_squared, 2)}) and there are {total:,}. {opening} {counted(events, 'event')} for "
        f"{counted(parameters, 'candidate parameter')}, {significant(per_parameter, 2)} for each.{advice}",
    )


def _cases(predictions: Predictions, among: Mask) -> Ints:
    """By class, with each patient counted once in it."""
    truth = predictions.truth[among]
    if predictions.patient is None:
        return np.bincount(truth, minlength=2)
    patient = predictions.patient[among]
    return np.array([np.count_nonzero(np.bincount(patient[truth == each])) for each in (0, 1)])


def _highest_r_squared(prevalence: float) -> float:
    return 1 - math.exp(2 * (prevalence * math.log(prevalence) + (1 - prevalence) * math.log(1 - prevalence)))


def _nagelkerke(truth: Ints, scores: Scores) -> float:
    """On held-out rows, so that it is not flattered."""
    tested = ~np.isnan(scores.held_out[0])
    positive, risk = truth[tested] == 1, scores.held_out[0, tested]
    if positive.all() or not positive.any():
        return 0.0
    highest = _highest_r_squared(float(positive.mean()))
    log_likelihood = np.log(np.maximum(np.where(positive, risk, 1 - risk), 1e-6)).mean()
    return (1 - (1 - highest) * math.exp(-2 * log_likelihood)) / highest
