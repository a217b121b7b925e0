"""On noise an honest AUC is 0.5. Each study here gives far more if its guard is taken away."""

import numpy as np
import pytest

from engine.models.catalogue import MODELS
from engine.recipe import Condition
from engine.study import CrossValidation, HoldOut, Imbalance, RowsWhere
from engine.validation import preparation
from tests.engine.validation.studies import clinic, fold_auc, run_of

HONEST = 0.58
TUNING_CALIBRATING_OR_STACKING = (
    "knn",
    "tree",
    "svm",
    "logistic-penalised",
    "neural-net",
    "vote",
    "stack-logistic",
    "stack-forest",
)


def noise(seed, rows, width, positives, times=1, jitter=0.0):
    random = np.random.default_rng(seed)
    values = np.repeat(random.normal(size=(width, rows)), times, axis=1)
    values += jitter * random.normal(size=values.shape)
    outcome = np.where(random.permutation(rows) < positives, "yes", "no")
    return {f"x{at}": each for at, each in enumerate(values)} | {"y": np.repeat(outcome, times)}


def patients(seed):
    return noise(seed, 20, 5, 10, times=5, jitter=0.01) | {"patient": np.repeat(np.arange(20), 5)}


def mean_auc(runs, key):
    return np.mean([fold_auc(run, key) for run in runs])


def test_selecting_among_a_thousand_noise_columns_finds_nothing():
    options = {"select_best": 10, "validation": CrossValidation(5)}
    runs = [run_of(noise(seed, 50, 1000, 25), "lda", seed=seed, **options) for seed in range(20)]
    assert mean_auc(runs, "lda") < HONEST


@pytest.mark.parametrize("method", [Imbalance.SMOTE, Imbalance.BORDERLINE_SMOTE])
def test_synthetic_rows_teach_nothing_about_held_out_noise(method):
    options = {"imbalance": method, "validation": CrossValidation(5)}
    runs = [run_of(noise(seed, 100, 10, 15), "knn:k=3", seed=seed, **options) for seed in range(20)]
    assert mean_auc(runs, "knn:k=3") < HONEST


def test_copied_rows_are_not_recognised_unless_the_user_splits_them():
    def auc(together):
        tables = (noise(seed, 40, 5, 20, times=3) for seed in range(20))
        return mean_auc(
            [run_of(each, "knn:k=1", keep_copies_together=together) for each in tables], "knn:k=1"
        )

    assert auc(together=True) < HONEST
    assert auc(together=False) > 0.95


@pytest.fixture(scope="module")
def patient_runs():
    """One study's AUC has a standard deviation of 0.2, so the mean of these has one of 0.02."""
    options = {"patient": "patient", "validation": HoldOut(0.5)}
    return [
        run_of(patients(seed), *TUNING_CALIBRATING_OR_STACKING, seed=seed, **options) for seed in range(80)
    ]


@pytest.mark.parametrize("model", TUNING_CALIBRATING_OR_STACKING)
def test_a_patient_is_not_recognised_by_other_rows(patient_runs, model):
    assert mean_auc(patient_runs, model) < HONEST


def test_cross_validation_keeps_patients_apart_too():
    runs = [run_of(patients(seed), "knn:k=3", patient="patient", seed=seed) for seed in range(40)]
    assert mean_auc(runs, "knn:k=3") < HONEST


def test_without_the_patient_column_the_same_rows_are_recognised():
    assert fold_auc(run_of(patients(0), "knn", predictors=("x0", "x1", "x2", "x3", "x4")), "knn") > 0.9


@pytest.mark.parametrize("model", ["svm", "stack-logistic"])
def test_calibration_is_not_made_confident_by_a_patients_other_rows(patient_runs, model):
    """A leak in the inner splits leaves the AUC alone, but makes a model sure of its guesses."""
    scores = np.array([run.predictions.scores[model].held_out for run in patient_runs])
    assert np.nanmean(np.abs(scores - 0.5)) < 0.2


@pytest.mark.parametrize("model", [each for each in TUNING_CALIBRATING_OR_STACKING if each != "neural-net"])
def test_inner_splits_keep_patients_together_and_inside_the_training_rows(monkeypatch, model):
    columns, seen, inner_split = patients(0), [], preparation.InnerSplit
    columns["x0"] = columns["patient"] + 0.0

    def watched(training, matrix, truth):
        held_out = np.round(matrix[:, 0] * training.encoding.scale[0] + training.encoding.centre[0])
        seen.append((set(columns["patient"][training.rows.positions]), set(held_out)))
        return inner_split(training, matrix, truth)

    monkeypatch.setattr(preparation, "InnerSplit", watched)
    columns["set"] = columns["patient"]
    run_of(columns, model, patient="patient", validation=RowsWhere(Condition("set", "<", "4")))
    assert seen
    for learnt, held_out in seen:
        assert not learnt & held_out
        assert min(learnt | held_out) >= 4


@pytest.mark.parametrize("imbalance", [Imbalance.NONE, Imbalance.SMOTE])
def test_a_test_rows_score_does_not_depend_on_any_other_test_row_or_on_its_own_outcome(imbalance):
    """Filling in, scaling, encoding, selecting, balancing, tuning and stacking would each show here."""
    columns = clinic(90) | {"more": np.random.default_rng(1).normal(size=90), "set": np.arange(90) < 30}
    columns["marker"][[0, 40, 50]] = np.nan
    columns["ward"][1] = ""
    changed = {name: values.copy() for name, values in columns.items()}
    changed["y"][:30] = np.where(columns["y"][:30] == "yes", "no", "yes")
    changed["marker"][5:30] += 100
    changed["more"][5:30] = 50 * (changed["y"][5:30] == "yes")
    changed["ward"][5:30] = "day"
    options = {"validation": RowsWhere(Condition("set", "=", "1")), "select_best": 3, "imbalance": imbalance}
    before, after = (run_of(each, *MODELS, **options).predictions.scores for each in (columns, changed))
    for model in MODELS:
        assert after[model].held_out[0, :5] == pytest.approx(before[model].held_out[0, :5], abs=1e-9), model
