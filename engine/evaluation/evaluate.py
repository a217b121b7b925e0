"""From a run's predictions to all that no threshold affects."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from engine.arrays import Mask
from engine.evaluation.cautions import evaluation_notes
from engine.evaluation.comparisons import compare_pairs, with_holm
from engine.evaluation.folds import folds_of
from engine.evaluation.performance import performance_of
from engine.evaluation.refitting import refitting
from engine.evaluation.results import CandidateResult, Comparison, Evaluation, Fold, Performance
from engine.evaluation.samples import (
    first_file_sample,
    has_folds,
    held_out_sample,
    job_for,
    tested,
    training_sample,
    without_scores,
)
from engine.jobs import Job, Shared
from engine.measures.counts import ThresholdCounts, count_thresholds
from engine.notes import FourfoldError
from engine.predictions import Design, Predictions, Scores
from engine.run import Run
from engine.study import Study

_Measured = tuple[Performance | None, tuple[Fold, ...]]


def evaluate(job: Job, run: Run, study: Study, earlier: Evaluation | None = None) -> Evaluation:
    """`earlier` is of the same study and rows. It serves the candidates whose Scores are the same object."""
    check_sampling(study)
    predictions, job = run.predictions, job_for(job, run.predictions)
    before = earlier.candidates if earlier else {}
    kept = {key: result for key, result in before.items() if predictions.scores.get(key) is result.scores}
    new = [scores for key, scores in predictions.scores.items() if key not in kept]

    rows = Shared(without_scores(predictions))
    tasks = [(rows, scores, study, training) for scores in new for training in (False, True)]
    measured = dict(job.map(_measure, tasks))
    results = dict(kept)
    for position, scores in enumerate(new):
        (held_out, folds), (training, _) = measured[2 * position], measured[2 * position + 1]
        assert held_out
        first_file = training.counts if training and predictions.design is Design.SECOND_FILE else None
        if scores.unseen is not None:
            first_file = job.call(_unseen_counts, rows, scores)
        results[scores.key] = CandidateResult(
            scores, held_out, training, folds, *_unscored(predictions, scores), first_file
        )
    candidates = {key: results[key] for key in predictions.scores}

    known = [one for one in (earlier.comparisons if earlier else ()) if one.a in kept and one.b in kept]
    class_rows = _by_class(predictions, predictions.folds[0] >= 0)
    notes = evaluation_notes(predictions, study, candidates, class_rows)
    return Evaluation(notes, candidates, _comparisons(job, predictions, candidates, known), class_rows)


def check_sampling(study: Study) -> None:
    check_prevalence(study.prevalence)
    if study.case_control and not study.positive:
        raise FourfoldError("Cases and controls are two classes. Choose which classes count as positive.")


def check_prevalence(prevalence: float | None) -> None:
    if prevalence is not None and not 0 < prevalence < 1:
        raise FourfoldError("A prevalence is a share above 0 and below 1, such as 0.02 for 2%.")


def _measure(predictions: Predictions, scores: Scores, study: Study, training: bool) -> _Measured:
    if training:
        sample = training_sample(predictions, scores)
        return performance_of(predictions, scores, study, sample) if sample else None, ()
    kept = tested(predictions, scores)
    folds = folds_of(predictions, scores, kept) if has_folds(predictions) else ()
    sample = replace(held_out_sample(predictions, scores, kept), refitting=refitting(predictions, scores))
    return performance_of(predictions, scores, study, sample, folds if scores.trained else ()), folds


def _unseen_counts(predictions: Predictions, scores: Scores) -> ThresholdCounts | None:
    sample = first_file_sample(predictions, scores)
    return count_thresholds(sample)[0] if sample else None


def _by_class(predictions: Predictions, rows: Mask) -> tuple[int, ...]:
    return tuple(np.bincount(predictions.truth[rows], minlength=len(predictions.classes)).tolist())


def _unscored(predictions: Predictions, scores: Scores) -> tuple[tuple[int, ...], tuple[int, ...]]:
    without = (predictions.folds[0] >= 0) & ~tested(predictions, scores).any(axis=0)
    indeterminate = np.zeros(len(without), bool)
    if scores.indeterminate is not None:
        indeterminate[scores.indeterminate] = True
    return _by_class(predictions, without & ~indeterminate), _by_class(predictions, without & indeterminate)


def _comparisons(
    job: Job, predictions: Predictions, candidates: dict[str, CandidateResult], known: list[Comparison]
) -> tuple[Comparison, ...]:
    found = {(one.a, one.b): one for one in known}
    pairs = list(combinations(candidates, 2))
    if wanted := [pair for pair in pairs if pair not in found]:
        slim = replace(
            predictions, scores={k: replace(s, training=None) for k, s in predictions.scores.items()}
        )
        folds = {
            key: tuple(replace(fold, counts=None) for fold in one.folds) for key, one in candidates.items()
        }
        found |= zip(wanted, job.call(compare_pairs, slim, wanted, folds), strict=True)
    return with_holm([found[pair] for pair in pairs])
