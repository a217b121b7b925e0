import numpy as np
import pytest

from engine.notes import Severity
from engine.study import HoldOut, LeaveSiteOut, SecondFile
from engine.validation.sample_size import riley_rows
from tests.engine.validation.studies import analysis_of, clinic, note_of, run_of


def differences(second):
    run = run_of(clinic(300), test=second, validation=SecondFile())
    return " ".join(note.text for note in run.notes if note.code == "test-set-differs")


def test_rileys_criteria_need_398_rows_for_ten_parameters():
    assert max(riley_rows(10, 0.2, 0.2)) == 398
    assert riley_rows(10, 0.2, 0.2)[2] == 246


def test_the_sample_size_note_counts_parameters_and_grows_serious_with_them():
    enough = note_of(run_of(clinic(1000)), "sample-size")
    assert enough.severity is Severity.INFO
    assert "400 events for 4 candidate parameters" in enough.text
    more = {f"x{at}": np.random.default_rng(at).normal(size=120) for at in range(20)}
    assert note_of(run_of(clinic() | more), "sample-size").severity is Severity.SERIOUS


def test_too_few_rows_for_the_overall_risk_are_not_called_overfitting():
    text = note_of(run_of(clinic(), predictors=("marker",)), "sample-size").text
    assert "enough against overfitting" in text


def test_events_are_counted_by_patient():
    columns = clinic(300)
    assert note_of(run_of(columns), "few-events") is None
    columns["who"] = np.arange(300) % 30 + 100 * (columns["y"] == "yes")
    assert "independent cases" in note_of(run_of(columns, patient="who"), "few-events").text


def test_a_predictor_with_many_gaps_gets_a_note():
    columns = clinic(200)
    columns["noise"][:100] = np.nan
    run = run_of(columns)
    assert "'noise' (50%)" in note_of(run, "much-missing").text


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_second_file_from_the_same_population_is_not_called_different(seed):
    assert differences(clinic(100, seed)) == ""


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("marker", np.zeros_like, "In every test row 'marker' is 0"),
        ("marker", lambda values: 18 * values, "in 'marker' (mean"),
        ("noise", lambda values: np.where(values > 0, np.nan, values), "share of missing values"),
        ("ward", lambda values: np.where(values == "icu", "day", values), "in 'ward'"),
        ("y", lambda values: np.where(np.arange(100) < 80, "yes", values), "The outcome's mix"),
    ],
)
def test_a_second_file_that_differs_is_told_apart(name, change, said):
    second = clinic(100, seed=1)
    assert said in differences(second | {name: change(second[name])})


def test_a_patient_with_both_outcomes_counts_once_towards_the_sample_size():
    columns = clinic(300) | {"who": [f"P{row // 6}" for row in range(300)]}
    note = note_of(run_of(columns, patient="who", predictors=("marker",)), "sample-size")
    assert "there are 50." in note.text


@pytest.mark.parametrize(("sites", "few"), [(3, True), (4, False)])
def test_few_sites_are_said_to_widen_the_interval(sites, few):
    columns = clinic() | {"site": [f"S{row % sites}" for row in range(120)]}
    assert bool(note_of(run_of(columns, validation=LeaveSiteOut("site")), "few-sites")) == few


def test_only_a_cross_validated_tree_is_said_to_stand_for_many():
    assert note_of(analysis_of(clinic(), "tree"), "unstable-tree")
    assert not note_of(analysis_of(clinic(), "tree", validation=HoldOut(0.3)), "unstable-tree")
    assert not note_of(analysis_of(clinic()), "unstable-tree")
