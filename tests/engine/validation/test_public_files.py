from dataclasses import replace

import numpy as np
import pytest

from engine.classifying.one import classify_case
from engine.jobs import Job
from engine.models.catalogue import MODELS
from engine.notes import Severity
from engine.pipeline import analyse
from engine.reading.read import read_like
from engine.study import HoldOut, SecondFile
from engine.validation.runner import run_study
from tests.engine.validation.public_files import QUESTIONS, public_inputs
from tests.engine.validation.studies import fold_auc, note_of

SMALL_AND_AWKWARD = ("asah.csv", "processed.switzerland.data", "hcvdat0.csv")
QUICK_MODELS = ("logistic", "lda", "naive-bayes")


def run_on(path, *models, **changes):
    return run_study(Job(), public_inputs(path, *models, **changes))


@pytest.mark.parametrize("name", QUESTIONS)
def test_models_end_with_a_result_on_every_file(data, name):
    models = MODELS if name in SMALL_AND_AWKWARD else QUICK_MODELS
    run = run_on(data / name, *models, validation=HoldOut())
    assert run.failures == {}
    for scores in run.predictions.scores.values():
        held_out = scores.held_out[run.predictions.folds >= 0]
        assert ((held_out >= 0) & (held_out <= 1)).all(), scores.key


def test_a_forest_on_parkinsons_is_far_worse_by_subject_than_by_row(data):
    inputs = public_inputs(data / "parkinsons.data", "forest")
    by_subject = analyse(Job(), inputs)
    by_row = run_study(Job(), replace(inputs, study=replace(inputs.study, patient=None)))
    assert len(set(by_subject.predictions.patient)) == 32
    assert by_subject.evaluation.candidates["forest"].held_out.measures["pooled_auc"].value == pytest.approx(
        0.80, abs=0.06
    )
    assert fold_auc(by_row, "forest") == pytest.approx(0.95, abs=0.03)
    assert note_of(by_row, "patients-not-set").severity is Severity.SERIOUS


@pytest.mark.parametrize(("together", "accuracy"), [(True, 0.48), (False, 0.64)])
def test_the_wines_copies_flatter_the_nearest_neighbour(data, together, accuracy):
    run = run_on(data / "winequality-white.csv", "knn:k=1", keep_copies_together=together)
    called = run.predictions.scores["knn:k=1"].held_out[0].argmax(axis=1)
    assert np.mean(called == run.predictions.truth) == pytest.approx(accuracy, abs=0.02)
    assert note_of(run, "copies").text.startswith("937 rows are copies")
    assert run.predictions.ordered


def test_the_common_pattern_in_mammography_is_spread_over_the_folds(data):
    inputs = public_inputs(data / "mammography.csv", "lda")
    rows = np.column_stack([inputs.table.column(name).values for name in inputs.study.predictors])
    _, pattern, sizes = np.unique(rows, axis=0, return_inverse=True, return_counts=True)
    folds = run_study(Job(), inputs).predictions.folds[0]
    assert sizes.max() == 3329
    assert np.bincount(folds[pattern == sizes.argmax()]).min() > 250


def test_the_row_counter_of_a_file_sorted_by_class_is_no_predictor(data):
    inputs = public_inputs(data / "hcvdat0.csv", "lda")
    assert inputs.table.columns[0].name not in run_study(Job(), inputs).descriptions["lda"].predictors


def test_switzerlands_cholesterol_of_zero_is_the_first_note_after_training_on_cleveland(data):
    inputs = public_inputs(data / "processed.cleveland.data", validation=SecondFile())
    second = read_like(Job(), data / "processed.switzerland.data", inputs.table)
    run = run_study(Job(), replace(inputs, test_table=second))
    assert np.bincount(run.predictions.truth[run.predictions.folds[0] == 0]).tolist() == [8, 115]
    assert run.notes[0].text.startswith("In every test row 'column 5' is 0")
    assert run.notes[0].severity is Severity.SERIOUS


def test_a_new_wine_is_classed_by_rows_2_9_and_2077(data):
    analysis = analyse(Job(), public_inputs(data / "winequality-white.csv", "knn:k=3"))
    wine = (
        "6.272519 0.320575 0.337822 1.826563 0.04905 14.049163 131.985948 0.993997 3.298497 0.59256 9.505158"
    )
    typed = dict(zip(analysis.inputs.study.predictors, wine.split(), strict=True))
    verdict = classify_case(Job(), analysis, "knn:k=3", typed)
    assert (verdict.called, verdict.neighbour_rows) == ("6", (2, 9, 2077))
    assert [each.of_class for each in verdict.reason.neighbours] == ["6", "6", "5"]
