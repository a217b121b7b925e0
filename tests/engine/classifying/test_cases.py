import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from engine.choices import Rule, Threshold
from engine.classifying.cases import case_list
from engine.study import CrossValidation, HoldOut, LabelCandidate, ScoreCandidate, SecondFile
from tests.engine.validation.studies import analysis_of, clinic


def named(cases):
    return {column.name: column for column in cases.columns}


def test_each_case_has_its_file_row_identifier_truth_and_held_out_score():
    columns = {"case_id": 7000 + 3 * np.arange(120)} | clinic()
    columns["y"][:2] = ""
    analysis = analysis_of(columns, predictors=("marker",))
    listed = named(case_list(analysis))
    assert listed["Row"].values.tolist() == list(range(3, 121))
    assert np.array_equal(listed["case_id"].values, columns["case_id"][2:])
    assert [listed["True y"].text(at) for at in range(118)] == list(columns["y"][2:])
    assert np.array_equal(listed["Probability of yes"].values, analysis.shown.held_out[0])


def test_the_rows_of_a_cell_are_those_that_the_matrix_counts_at_the_threshold():
    analysis = analysis_of(clinic()).choosing(thresholds={"logistic": Threshold(Rule.FIXED, 0.3)})
    cases = case_list(analysis)
    matrix = confusion_matrix(analysis.predictions.truth, analysis.shown.held_out[0] >= 0.3)
    assert [[len(cases.matching("logistic", t, c)) for c in (0, 1)] for t in (0, 1)] == matrix.tolist()
    assert len(cases.matching("logistic", wrong=True)) == matrix[0, 1] + matrix[1, 0]
    assert np.array_equal(cases.matching("logistic", text="False Neg"), cases.matching("logistic", 1, 0))
    assert cases.matching("logistic", text="17").tolist() == [16]


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_puts_missing_scores_last(descending):
    analysis = analysis_of({"y": ["yes", "no"] * 2, "crp": [9, np.nan, 5, 1]}, ScoreCandidate("c", "crp"))
    cases = case_list(analysis)
    order = cases.in_order(np.arange(4), list(named(cases)).index("Score for yes"), descending)
    assert order.tolist() == ([0, 2, 3, 1] if descending else [3, 2, 0, 1])


def test_a_test_set_lists_its_own_rows_and_the_training_rows_on_request():
    analysis = analysis_of(clinic(), validation=HoldOut(30))
    tested, learnt = (
        named(case_list(analysis.choosing(training_rows=side)))["Row"].values for side in (False, True)
    )
    assert len(tested) == 30
    assert sorted([*tested, *learnt]) == list(range(1, 121))
    second = analysis_of(clinic(), test=clinic(20, seed=1), validation=SecondFile())
    assert named(case_list(second))["Row"].values.tolist() == list(range(1, 21))


def test_repeats_list_each_row_once_in_each_beside_an_existing_column():
    columns = clinic()
    listed = named(
        case_list(
            analysis_of(columns, "lda", ScoreCandidate("m", "marker"), validation=CrossValidation(3, 2))
        )
    )
    assert listed["Repeat"].values.tolist() == [1] * 120 + [2] * 120
    assert np.array_equal(listed["marker: score for yes"].values, np.tile(columns["marker"], 2))


def test_an_unclear_verdict_and_a_missing_one_are_told_apart():
    analysis = analysis_of(
        {"y": ["yes", "no"] * 2, "test": ["pos", "pos", "unclear", ""]}, LabelCandidate("t", "test")
    )
    results = [named(case_list(analysis))["Result"].text(at) for at in range(4)]
    assert results == ["true positive", "false positive", "indeterminate", "no result"]
