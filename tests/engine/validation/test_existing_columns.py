from dataclasses import replace

import numpy as np
import pytest

from engine.notes import FourfoldError
from engine.predictions import Design
from engine.study import LabelCandidate, Scale, ScoreCandidate, SecondFile
from engine.table import Column, Kind
from engine.validation.score_columns import reading_of
from tests.engine.validation.studies import clinic, note_of, run_of
from tests.tables import make_column


def risk_of(columns):
    return 1 / (1 + np.exp(12 - columns["marker"]))


def judged(columns, name, **options):
    run = run_of(columns, ScoreCandidate(name, name, **options))
    return run, run.predictions.scores[name]


def test_a_marker_alone_is_judged_on_all_rows_in_its_own_units_and_direction():
    columns = clinic()
    columns["falling"] = -columns["marker"]
    columns["falling"][0] = np.nan
    run, scores = judged(columns, "falling")
    assert run.predictions.design is Design.ALL_ROWS
    assert (scores.scale, scores.trained, scores.higher_is_positive) == (Scale.MARKER, False, False)
    assert np.array_equal(scores.held_out[0], columns["falling"], equal_nan=True)
    assert note_of(run, "marker-direction").text.startswith("Lower values of 'falling' point to 'yes'")
    assert judged(columns, "falling", higher_is_positive=True)[1].higher_is_positive


def test_with_a_second_file_the_direction_comes_from_the_first():
    second = clinic(400, seed=1)
    second["marker"] *= -1
    run = run_of(clinic(), ScoreCandidate("m", "marker"), test=second, validation=SecondFile())
    assert run.predictions.scores["m"].higher_is_positive


@pytest.mark.parametrize(("name", "whole"), [("risk", 1), ("Predicted probability", 100), ("risk (%)", 100)])
def test_a_probability_is_read_from_0_to_1_or_in_percent(name, whole):
    columns = clinic()
    _, scores = judged(columns | {name: whole * risk_of(columns)}, name)
    assert scores.scale is Scale.PROBABILITY
    assert scores.held_out[0] == pytest.approx(risk_of(columns))


@pytest.mark.parametrize(
    ("name", "values"),
    [("s100b", [0.1, 0.9]), ("p value", [0.1, 0.9]), ("FEV1 % predicted", [40, 90]), ("risk score", [2, 14])],
)
def test_a_marker_that_happens_to_lie_in_range_is_no_probability(name, values):
    assert reading_of(make_column(name, values), None).scale is Scale.MARKER


def test_the_probability_of_the_other_class_is_reversed_and_said_to_be():
    columns = clinic()
    run, scores = judged(columns | {"prob": 1 - risk_of(columns)}, "prob")
    assert scores.held_out[0] == pytest.approx(risk_of(columns))
    assert note_of(run, "probability-reversed")


def test_ordered_classes_count_by_their_place_and_numbered_ones_by_their_number():
    words = Column("grade", Kind.CATEGORY, np.array([2, 0, -1]), ("low", "mid", "high"), ordered=True)
    assert np.array_equal(reading_of(words, None).scores(words), [3, 1, np.nan], equal_nan=True)
    numbers = replace(words, levels=("0", "5", "10"))
    new = replace(numbers, values=np.array([2, 3]), levels=(*numbers.levels, "unclear"))
    assert np.array_equal(reading_of(numbers, None).scores(new), [10, np.nan], equal_nan=True)


def test_recalibration_is_learnt_in_folds_mends_the_mean_risk_and_invents_no_score():
    columns = clinic(600)
    columns["risk"] = risk_of(columns) ** 0.25
    columns["risk"][:10] = np.nan
    run, scores = judged(columns, "risk", recalibrate=True)
    assert run.predictions.design is Design.CROSS_VALIDATION
    assert np.nanmean(columns["risk"]) > 0.65
    assert np.nanmean(scores.held_out) == pytest.approx(0.4, abs=0.01)
    assert np.array_equal(np.isnan(scores.held_out[0]), np.isnan(columns["risk"]))


def test_an_existing_column_beside_a_model_leaves_the_folds_and_its_own_values_alone():
    columns = clinic()
    both = run_of(columns, "logistic", ScoreCandidate("m", "marker")).predictions
    assert np.array_equal(both.folds, run_of(columns).predictions.folds)
    assert np.array_equal(both.scores["m"].held_out[0], columns["marker"])


def test_verdicts_are_matched_to_the_outcome_and_unclear_ones_are_set_apart_from_missing_ones():
    columns = {"y": [1, 1, 0, 0, 1, 0], "test": ["pos", "neg", "neg", "pos", "equivocal", ""]}
    run = run_of(columns, LabelCandidate("t", "test"), positive=("1",))
    scores = run.predictions.scores["t"]
    assert np.array_equal(scores.held_out[0], [1, 0, 0, 1, np.nan, np.nan], equal_nan=True)
    assert scores.indeterminate.tolist() == [4]
    assert note_of(run, "indeterminate-results").detail == "They read 'equivocal'."


def test_the_user_can_say_what_each_verdict_means():
    columns = {"y": ["yes", "no", "yes", "no"], "test": ["B5", "B2", "B4", "B3"]}
    with pytest.raises(FourfoldError, match="do not say which"):
        run_of(columns, LabelCandidate("t", "test"))
    run = run_of(columns, LabelCandidate("t", "test", (("B5", "yes"), ("B4", "yes"), ("B2", "no"))))
    assert np.array_equal(run.predictions.scores["t"].held_out[0], [1, 0, 1, np.nan], equal_nan=True)


def test_verdicts_among_three_classes_call_one_class_each():
    run = run_of({"y": [*"abca"], "reader": [*"ABBC"]}, LabelCandidate("r", "reader"))
    assert run.predictions.scores["r"].held_out[0].argmax(axis=1).tolist() == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("changes", "candidate", "message"),
    [
        ({}, ScoreCandidate("w", "ward"), "neither numbers nor ordered classes"),
        ({}, ScoreCandidate("n", "noise", Scale.PROBABILITY), "is read as a probability"),
        ({}, LabelCandidate("m", "marker"), "Add it as a score"),
        ({"marker": np.full(120, np.nan)}, ScoreCandidate("m", "marker"), "is empty"),
        ({"y": [*"abc"] * 40}, ScoreCandidate("m", "marker"), "tells two classes apart"),
    ],
)
def test_a_column_that_cannot_be_judged_says_why(changes, candidate, message):
    with pytest.raises(FourfoldError, match=message):
        run_of(clinic() | changes, candidate)


@pytest.mark.parametrize(
    ("name", "values", "scale"),
    [
        ("AI score", [0.02, 0.4, 0.97], Scale.PROBABILITY),
        ("model_b", [0.1, 0.9], Scale.PROBABILITY),
        ("frailty score", [0.05, 0.6], Scale.MARKER),
        ("score", [0.1, 0.9, 3], Scale.MARKER),
        ("score", [0, 1], Scale.MARKER),
    ],
)
def test_a_score_is_a_probability_only_if_it_spans_0_to_1(name, values, scale):
    assert reading_of(make_column(name, values), None).scale is scale
