"""A model's threshold for a second file comes from cross-validation within the first."""

import numpy as np
import pytest

from engine.analysis import answered
from engine.choices import Rule, Threshold
from engine.explaining.importance import Importance
from engine.jobs import Job
from engine.queries.operating import bootstrap_requests, operating_point
from engine.queries.thresholds import Origin
from engine.study import SecondFile
from tests.engine.validation.studies import analysis_of, clinic, note_of

NINETY = Threshold(Rule.SENSITIVITY, 0.9)


def judged(model, first=None, second=None, **options):
    return analysis_of(
        first or clinic(400), model, test=second or clinic(1500, seed=1), validation=SecondFile(), **options
    )


@pytest.mark.parametrize("model", ["forest:trees=50", "boosting", "vote:members=lda+knn"])
def test_a_required_sensitivity_carries_over_though_the_model_knows_its_rows_by_heart(model):
    point = operating_point(judged(model), model, NINETY)
    assert point.origin is Origin.CROSS_VALIDATED
    assert point.measures["sensitivity"].value == pytest.approx(0.9, abs=0.06)


def test_the_second_file_has_no_say_in_the_threshold():
    seconds = (clinic(60, seed) for seed in (1, 2))
    one, other = (operating_point(judged("logistic", second=each), "logistic", NINETY) for each in seconds)
    assert one.threshold == other.threshold


def test_the_first_files_rows_are_scored_once_and_never_counted_as_tested():
    analysis = judged("logistic")
    scores, first = analysis.predictions.scores["logistic"], np.arange(1900) < 400
    assert np.array_equal(~np.isnan(scores.unseen), first)
    assert np.array_equal(np.isnan(scores.held_out[0]), first)
    request = Importance("logistic")
    assert answered(Job(), analysis, [request]).answers[request]


def test_a_patient_stays_in_one_fold_of_the_first_file():
    first, second = (
        clinic(200, seed) | {"who": [f"{seed}-{row // 4}" for row in range(200)]} for seed in (0, 1)
    )
    analysis = judged("logistic", first, second, patient="who", predictors=("marker",))
    assert not np.ptp(analysis.predictions.training_folds[:200].reshape(-1, 4), axis=1).any()
    analysis = analysis.choosing(thresholds={"logistic": Threshold(Rule.YOUDEN)})
    point = operating_point(answered(Job(), analysis, bootstrap_requests(analysis, "logistic")), "logistic")
    assert point.threshold_interval.low < point.threshold < point.threshold_interval.high


def test_a_first_file_with_one_case_cannot_be_split_and_gives_its_own_rows():
    analysis = judged("logistic", clinic(40) | {"y": ["yes"] + ["no"] * 39})
    assert operating_point(analysis, "logistic", NINETY).origin is Origin.TRAINING


def test_a_fall_in_a_second_file_is_not_put_down_to_overfitting_alone():
    second = clinic(300, seed=1)
    analysis = judged("logistic", second=second | {"marker": second["noise"] + 10})
    assert "patients differ" in note_of(analysis, "overfitting").text
