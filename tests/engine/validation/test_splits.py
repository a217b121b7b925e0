import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from engine.models.catalogue import MODELS
from engine.notes import FourfoldError, Severity
from engine.predictions import Design
from engine.recipe import Condition
from engine.run import Exclusion
from engine.study import CrossValidation, HoldOut, LeaveSiteOut, RowsWhere, SecondFile
from tests.engine.validation.studies import clinic, note_of, run_of

FIRST_ROWS = RowsWhere(Condition("row", "<", "30"))


def numbered(columns):
    return columns | {"row": np.arange(len(columns["y"]))}


def test_held_out_and_training_scores_are_those_of_scikit_learn_on_the_same_folds():
    columns = clinic()
    predictions = run_of(
        columns, predictors=("marker", "noise"), validation=CrossValidation(5, 2)
    ).predictions
    matrix, scores = np.column_stack([columns["marker"], columns["noise"]]), predictions.scores["logistic"]
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    for folds, held_out in zip(predictions.folds, scores.held_out, strict=True):
        expected = cross_val_predict(
            model, matrix, columns["y"], cv=PredefinedSplit(folds), method="predict_proba"
        )
        assert held_out == pytest.approx(expected[:, 1], abs=1e-6)
    assert scores.training == pytest.approx(
        model.fit(matrix, columns["y"]).predict_proba(matrix)[:, 1], abs=1e-6
    )
    assert not np.array_equal(*predictions.folds)


def test_the_seed_decides_the_folds():
    first, again, other = (run_of(clinic(), seed=seed).predictions.folds for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(("size", "rows"), [(0.3, 36), (0.1, 12), (25, 25)])
def test_a_hold_out_is_a_share_or_a_count_and_no_row_is_on_both_sides(size, rows):
    scores = run_of(clinic(), validation=HoldOut(size)).predictions.scores["logistic"]
    assert np.isfinite(scores.held_out).sum() == rows
    assert np.array_equal(np.isnan(scores.training), np.isfinite(scores.held_out[0]))


def test_a_second_file_gives_the_scores_of_the_same_rows_picked_by_a_column():
    columns = clinic()
    picked = run_of(numbered(columns), validation=FIRST_ROWS)
    second = {
        name.upper(): np.char.upper(v[:30]) if v.dtype.kind == "U" else v[:30]
        for name, v in reversed(columns.items())
    }
    run = run_of(
        {name: values[30:] for name, values in columns.items()}, test=second, validation=SecondFile()
    )
    assert "row" not in picked.descriptions["logistic"].predictors
    assert run.predictions.design is Design.SECOND_FILE
    assert np.array_equal(run.predictions.truth[90:], picked.predictions.truth[:30])
    expected = picked.predictions.scores["logistic"].held_out[0, :30]
    assert run.predictions.scores["logistic"].held_out[0, 90:] == pytest.approx(expected)


def test_a_second_file_may_code_the_outcome_as_0_and_1():
    second = clinic(40, seed=1)
    run = run_of(clinic(), test=second | {"y": second["y"] == "yes"}, validation=SecondFile())
    assert np.array_equal(run.predictions.truth[120:], second["y"] == "yes")


def test_a_second_file_without_a_predictor_is_refused_by_name():
    second = {name: values for name, values in clinic(40).items() if name != "noise"}
    with pytest.raises(FourfoldError, match=r"second\.csv lacks the column 'noise'"):
        run_of(clinic(), test=second, validation=SecondFile())


def test_each_site_is_scored_by_a_model_of_the_others():
    columns = clinic() | {"site": np.repeat(["north", "south", "west", ""], [40, 40, 38, 2])}
    run = run_of(columns, validation=LeaveSiteOut("site"))
    assert run.predictions.fold_names == ("north", "south", "west")
    assert run.exclusions == (Exclusion("without a value of 'site'", 2),)
    alone = run_of(
        {name: v[:118] for name, v in columns.items()}, validation=RowsWhere(Condition("site", "=", "north"))
    )
    held_out = [each.predictions.scores["logistic"].held_out[0, :40] for each in (run, alone)]
    assert held_out[0] == pytest.approx(held_out[1])


@pytest.mark.parametrize("validation", [LeaveSiteOut("who"), RowsWhere(Condition("who", "=", "P07"))])
def test_no_identifier_gets_into_the_wording_of_a_split(validation):
    columns = clinic() | {"who": [f"P{row // 10:02}" for row in range(120)]}
    run = run_of(columns, patient="who", validation=validation)
    assert "'who'" in run.validation
    assert "P07" not in " ".join([run.validation, *run.predictions.fold_names, *(n.text for n in run.notes)])


def test_a_given_split_stays_although_patients_are_on_both_sides():
    run = run_of(numbered(clinic()) | {"who": np.arange(120) % 100}, patient="who", validation=FIRST_ROWS)
    assert np.array_equal(run.predictions.folds[0] == 0, np.arange(120) < 30)
    assert note_of(run, "patient-overlap").text.startswith("20 of the 30 test rows")


def test_rows_without_an_outcome_or_with_a_gap_are_left_out_and_counted():
    columns = clinic()
    columns["y"][:3], columns["marker"][2:7] = "", np.nan
    filled, complete = run_of(columns), run_of(columns, complete_rows=True)
    assert filled.exclusions == (Exclusion("without an outcome", 3),)
    assert note_of(filled, "values-filled").text.startswith("4 missing values in 'marker'")
    assert complete.exclusions[1] == Exclusion("with a missing value", 4)
    assert complete.predictions.rows.tolist() == list(range(7, 120))


def assert_every_model_scores_every_test_row(run):
    assert run.failures == {}
    for model in MODELS:
        assert np.isfinite(run.predictions.scores[model].held_out[run.predictions.folds >= 0]).all(), model


def test_three_positives_get_three_folds_and_a_result_from_every_model():
    run = run_of(clinic(60) | {"y": ["yes"] * 3 + ["no"] * 57}, *MODELS)
    assert run.validation == "3-fold cross-validation"
    assert "3 folds instead of 10" in note_of(run, "folds-reduced").text
    assert note_of(run, "few-events").severity is Severity.SERIOUS
    assert_every_model_scores_every_test_row(run)


def test_a_category_seen_only_in_test_rows_counts_as_missing_in_every_model():
    columns = numbered(clinic(80))
    columns["ward"][:2], columns["marker"][:2], columns["noise"][:2] = ("lab", ""), 11, 0
    run = run_of(columns, *MODELS, validation=FIRST_ROWS)
    assert_every_model_scores_every_test_row(run)
    for scores in run.predictions.scores.values():
        assert scores.held_out[0, 0] == pytest.approx(scores.held_out[0, 1])
    note = note_of(run, "unseen-category")
    assert "'ward' (1 test row)" in note.text
    assert "lab" in note.detail
    assert "lab" not in note.text


@pytest.mark.parametrize(
    ("outcome", "code"),
    [
        (["no"] * 30 + ["no", "yes"] * 25, "class-not-tested"),
        (["a", "b"] * 15 + ["a", "b", "c", "c", "a"] * 10, "class-not-tested"),
        (["a", "b", "c"] * 10 + ["a", "c"] * 25, "class-not-learnt"),
    ],
)
def test_a_class_absent_from_one_side_gets_a_note_and_stops_no_model(outcome, code):
    run = run_of(numbered(clinic(80)) | {"y": outcome}, *MODELS, validation=FIRST_ROWS)
    assert note_of(run, code)
    assert_every_model_scores_every_test_row(run)


def test_a_class_of_one_row_among_three_gets_a_note_and_stops_no_model():
    run = run_of(clinic(41) | {"y": ["a", "c"] * 20 + ["b"]}, *MODELS, validation=CrossValidation(2))
    assert "'b' (1)" in note_of(run, "rare-class").text
    assert_every_model_scores_every_test_row(run)


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"y": ["yes"] + ["no"] * 119}, {}, "Only one row has the outcome 'yes'"),
        ({"y": ["yes"] * 120}, {}, "only one class"),
        (
            {"y": ["yes"] * 9 + ["no"] * 111, "who": np.arange(120) // 10},
            {"patient": "who"},
            "Only one patient",
        ),
        ({"marker": np.ones(120)}, {"predictors": ("marker",)}, "no usable predictor: 'marker'"),
        ({}, {"predictors": ()}, "no usable predictor"),
        ({}, {"predictors": ("lactate",)}, "no column 'lactate'"),
        ({"marker": np.full(120, np.nan)}, {"complete_rows": True}, "No row is complete; 'marker'"),
        ({}, {"validation": CrossValidation(1)}, "2 to 100 folds"),
        ({}, {"validation": CrossValidation(5, 0)}, "1 to 100 repeats"),
        ({}, {"validation": HoldOut(120)}, "rows below 120"),
        ({}, {"validation": RowsWhere(Condition("marker", "<", "-5"))}, "no usable row"),
        ({}, {"validation": RowsWhere(Condition("marker", ">", "-5"))}, "no row is left for training"),
        (
            {},
            {"validation": RowsWhere(Condition("y", "=", "yes"))},
            "all training rows have the outcome 'no'",
        ),
        ({}, {"validation": LeaveSiteOut("marker")}, "2 to 100 sites"),
        ({}, {"validation": SecondFile()}, "No second file"),
        ({}, {"seed": -1}, "The seed must be"),
        ({}, {"select_best": 0}, "at least 1"),
    ],
)
def test_a_study_that_cannot_run_names_the_cause(changes, options, message):
    with pytest.raises(FourfoldError, match=message):
        run_of(clinic() | changes, **options)
