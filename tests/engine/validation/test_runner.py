import os
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.jobs import Job, Stopped
from engine.jobs.workers import Workers
from engine.models.catalogue import MODELS, parse_candidate
from engine.notes import FourfoldError
from engine.study import CrossValidation, Imbalance, ModelCandidate, ScoreCandidate, Transform
from engine.validation import training
from engine.validation.cache import ScoreCache
from engine.validation.runner import run_study
from tests.engine.validation.studies import clinic, inputs_of, note_of, run_of

THREE_FOLDS = CrossValidation(3)


@pytest.fixture
def fitted(monkeypatch):
    """Counts the fits of each model."""
    counts, fit_model = Counter(), training.fit_model

    def counting(candidate, rows):
        counts[candidate.model] += 1
        return fit_model(candidate, rows)

    monkeypatch.setattr(training, "fit_model", counting)
    return counts


class Watched(Job):
    def __init__(self, stop_at=None):
        self.shares, self._stop_at = [], stop_at

    def progress(self, done, text=""):
        self.shares.append(done)
        if len(self.shares) == self._stop_at:
            raise Stopped


def changed(inputs, *more, **changes):
    candidates = (*inputs.study.candidates, *map(parse_candidate, more))
    return replace(inputs, study=replace(inputs.study, candidates=candidates, **changes))


def assert_same(first, second):
    assert list(first.predictions.scores) == list(second.predictions.scores)
    for key, scores in first.predictions.scores.items():
        assert np.array_equal(scores.held_out, second.predictions.scores[key].held_out), key
        assert np.array_equal(scores.training, second.predictions.scores[key].training), key
    assert first.descriptions == second.descriptions
    assert first.notes == second.notes


def test_one_worker_and_two_give_the_same_numbers():
    inputs = inputs_of(clinic(60), *MODELS, validation=CrossValidation(2), imbalance=Imbalance.SMOTE)
    partial = []
    with Workers(1) as one, Workers(2) as two:
        run = run_study(two.job(), inputs, on_partial=partial.append)
        assert_same(run_study(one.job(), inputs), run)
    assert list(run.predictions.scores) == list(MODELS)
    sizes = [len(each.predictions.scores) for each in partial]
    assert sizes
    assert sizes == sorted(set(sizes))


def test_adding_a_candidate_computes_only_that_one(fitted):
    inputs, cache = inputs_of(clinic(), "logistic", "knn", validation=THREE_FOLDS), ScoreCache()
    first = run_study(Job(), inputs, cache)
    fitted.clear()
    second = run_study(Job(), changed(inputs, "lda"), cache)
    assert fitted == {"lda": 4}
    assert second.predictions.scores["knn"] is first.predictions.scores["knn"]
    assert_same(second, run_study(Job(), changed(inputs, "lda")))


def test_a_member_is_fitted_once_per_split_however_many_ensembles_use_it(fitted):
    run_of(clinic(), "lda", "vote", "vote:voting=majority", validation=THREE_FOLDS)
    assert fitted == {"lda": 4, "tree": 4, "svm": 4}
    fitted.clear()
    stacks = ("stack-logistic:members=lda+qda", "stack-forest:members=lda+qda")
    run_of(clinic(), "lda", *stacks, validation=THREE_FOLDS)
    assert fitted == {"lda": 4 * (1 + 5), "qda": 4 * (1 + 5)}


def test_a_soft_vote_is_the_mean_of_its_members_scores():
    scores = run_of(clinic(), "lda", "tree", "svm", "vote", validation=THREE_FOLDS).predictions.scores
    assert scores["vote"].held_out == pytest.approx(
        sum(scores[m].held_out for m in ("lda", "tree", "svm")) / 3
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"seed": 2},
        {"validation": CrossValidation(4)},
        {"positive": ("no",)},
        {"predictors": ("marker",)},
        {"patient": "ward"},
        {"complete_rows": True},
        {"imbalance": Imbalance.WEIGHTS},
        {"select_best": 1},
    ],
)
def test_the_cache_never_serves_scores_of_other_settings(changes):
    columns, cache = clinic(), ScoreCache()
    columns["noise"][0] = np.nan
    inputs = inputs_of(columns, "lda", validation=THREE_FOLDS)
    run_study(Job(), inputs, cache)
    assert_same(
        run_study(Job(), changed(inputs, **changes), cache), run_study(Job(), changed(inputs, **changes))
    )


def test_the_cache_never_serves_scores_of_another_table():
    cache = ScoreCache()
    for seed in range(3):
        assert_same(run_study(Job(), inputs_of(clinic(seed=seed)), cache), run_of(clinic(seed=seed)))


def test_the_cache_forgets_old_candidates_and_keeps_recent_ones(fitted):
    inputs, cache = inputs_of(clinic(), validation=CrossValidation(2)), ScoreCache()

    def fits(k):
        fitted.clear()
        study = replace(inputs.study, candidates=(parse_candidate(f"knn:k={k}"),))
        run_study(Job(), replace(inputs, study=study), cache)
        return fitted.total()

    assert [fits(k) for k in range(1, 41)] == [3] * 40
    assert (fits(39), fits(1)) == (0, 3)


def test_stop_loses_no_finished_fold(fitted):
    inputs, cache = inputs_of(clinic()), ScoreCache()
    with pytest.raises(Stopped):
        run_study(Watched(stop_at=8), inputs, cache)
    assert 0 < fitted["logistic"] < 11
    resumed = run_study(Job(), inputs, cache)
    assert fitted["logistic"] == 11
    assert_same(resumed, run_of(clinic()))


def test_a_worker_that_dies_in_a_run_gives_a_message_and_the_next_run_is_right():
    inputs, cache = inputs_of(clinic(), validation=CrossValidation(10, 3)), ScoreCache()
    with Workers(2) as workers:
        alive = list(workers.process_ids)

        def kill(done, _):
            while done > 0.2 and alive:
                os.kill(alive.pop(), signal.SIGTERM)

        with pytest.raises(FourfoldError, match="ended unexpectedly"):
            run_study(workers.job(kill), inputs, cache)
        resumed = run_study(workers.job(), inputs, cache).predictions.scores["logistic"]
    assert resumed.held_out == pytest.approx(run_study(Job(), inputs).predictions.scores["logistic"].held_out)


def test_a_reopened_run_is_not_fitted_again(fitted):
    inputs, cache = inputs_of(clinic(), validation=THREE_FOLDS), ScoreCache()
    cache.prime(inputs, run_study(Job(), inputs))
    fitted.clear()
    run = run_study(Job(), changed(inputs, "lda"), cache)
    assert fitted == {"lda": 4}
    assert_same(run, run_study(Job(), changed(inputs, "lda")))


def test_a_reopened_run_on_other_folds_is_fitted_again(fitted):
    inputs, cache = inputs_of(clinic(), validation=THREE_FOLDS), ScoreCache()
    cache.prime(inputs, run_study(Job(), changed(inputs, seed=9)))
    assert_same(run_study(Job(), inputs, cache), run_study(Job(), inputs))


def test_quick_candidates_are_shown_first_and_progress_only_rises():
    job, shown = Watched(), []
    inputs = inputs_of(clinic(), "bagging", "lda", ScoreCandidate("m", "marker"), validation=THREE_FOLDS)
    run = run_study(job, inputs, on_partial=lambda run: shown.append(list(run.predictions.scores)))
    assert shown == [["m"], ["lda", "m"]]
    assert list(run.predictions.scores) == ["bagging", "lda", "m"]
    assert job.shares == sorted(job.shares)
    assert job.shares[-1] == pytest.approx(1)


def test_a_failing_model_takes_its_ensembles_with_it_and_stops_nothing_else(monkeypatch):
    fit_model, tries = training.fit_model, []

    def failing(candidate, rows):
        if candidate.model == "tree":
            tries.append(candidate)
            raise ZeroDivisionError("oh")
        return fit_model(candidate, rows)

    monkeypatch.setattr(training, "fit_model", failing)
    logarithm = ModelCandidate("log", "lda", transforms=(("noise", Transform.LOG),))
    run = run_of(clinic(), "tree", "vote", logarithm, "logistic")
    assert list(run.predictions.scores) == ["logistic"]
    assert list(run.failures) == ["tree", "vote", "log"]
    assert "negative values" in run.failures["log"]
    assert len(tries) == 1
    assert note_of(run, "candidate-failed")


def test_the_same_model_twice_has_its_own_predictors_and_name():
    run = run_of(clinic(), "logistic", ModelCandidate("few", "logistic", predictors=("MARKER",)))
    assert [each.predictors for each in run.descriptions.values()] == [
        ("marker", "noise", "ward"),
        ("marker",),
    ]
    assert len({scores.name for scores in run.predictions.scores.values()}) == 2
    with pytest.raises(FourfoldError, match="named twice"):
        run_of(clinic(), "lda", "lda")


def test_the_process_that_directs_a_run_imports_no_heavy_library():
    modules = "engine.pipeline, engine.validation.cost, engine.classifying.one, engine.explaining.importance"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"sklearn", "pandas", "scipy.stats", "matplotlib"} & set(loaded.split())
