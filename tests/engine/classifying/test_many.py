import numpy as np
import pytest

from engine.choices import Rule, Threshold
from engine.classifying.frozen import frozen_inputs
from engine.classifying.many import classify_table
from engine.jobs import Job
from engine.models.catalogue import MODELS
from engine.notes import FourfoldError
from engine.pipeline import analyse
from engine.queries.thresholds import threshold_value
from engine.study import CrossValidation, HoldOut, Imbalance, LeaveSiteOut, ScoreCandidate
from tests.engine.validation.studies import analysis_of, clinic, note_of
from tests.tables import make_table


@pytest.fixture(scope="module")
def analysis():
    return analysis_of(clinic())


def classified(analysis, columns, key="logistic"):
    return classify_table(Job(), analysis, key, make_table(columns, "new.csv"))


def column(result, name):
    return next(each for each in result.results if each.name == name)


def risks(result):
    return column(result, "Probability of yes").values


def test_every_refitted_model_is_the_one_that_was_tested():
    columns = clinic(80) | {"who": np.arange(80) // 2}
    options = {"patient": "who", "validation": HoldOut(), "imbalance": Imbalance.SMOTE, "select_best": 2}
    analysis = analysis_of(columns, *MODELS, **options)
    for model in MODELS:
        scores, result = analysis.predictions.scores[model], classified(analysis, columns, model)
        assert risks(result) == pytest.approx(np.fmax(scores.held_out[0], scores.training), abs=1e-9), model
        assert note_of(result, "refit-differs") is None


def test_column_order_letter_case_and_extra_columns_do_not_matter(analysis):
    new = clinic(30, seed=1)
    messy = {
        "Extra": np.arange(30),
        "WARD": np.char.upper(new["ward"]),
        " Noise": new["noise"],
        "Marker": new["marker"],
    }
    plain, result = classified(analysis, new), classified(analysis, messy)
    assert np.array_equal(risks(plain), risks(result))
    assert np.array_equal(result.called, risks(result) >= 0.5)
    assert [each.name for each in result.columns[:4]] == list(messy)
    assert (plain.has_outcome, result.has_outcome) == (True, False)


def test_a_file_with_only_some_of_the_categories_is_coded_as_the_first(analysis):
    new = clinic(30, seed=1)
    icu = new["ward"] == "icu"
    only = classified(analysis, {name: values[icu] for name, values in new.items()})
    assert risks(only) == pytest.approx(risks(classified(analysis, new))[icu])


def test_unseen_missing_and_extreme_values_are_reported_and_an_empty_row_gets_no_class(analysis):
    new = {
        "marker": [11, 11, 99, 11, np.nan],
        "noise": [0, 0, 0, 0, np.nan],
        "ward": ["lab", "", "day", "day", ""],
    }
    result = classified(analysis, new)
    remarks = [column(result, "Remarks").text(row) for row in range(4)]
    assert remarks == ["unseen category", "value filled in", "outside the training range", ""]
    assert risks(result)[0] == pytest.approx(risks(result)[1])
    assert "'ward' (1 row)" in note_of(result, "unseen-category").text
    assert result.called[4] == -1
    assert sum(result.counts) == 4


def test_missing_columns_are_refused_by_name(analysis):
    with pytest.raises(FourfoldError, match=r"new\.csv lacks the columns 'marker' and 'ward'"):
        classified(analysis, {"noise": [0.1]})
    with pytest.raises(FourfoldError, match="'marker' holds numbers in the first file but not"):
        classified(analysis, {"marker": ["high"], "noise": [0.1], "ward": ["icu"]})


def test_results_do_not_take_the_name_of_a_column_in_the_file(analysis):
    names = [each.name for each in classified(analysis, clinic(5) | {"Predicted class": [*"abcde"]}).columns]
    assert "Predicted class (2)" in names


def test_three_classes_get_a_probability_each():
    columns = clinic() | {"y": [*"abc"] * 40}
    result = classified(analysis_of(columns, "lda"), columns, "lda")
    probabilities = np.array([column(result, f"Probability of {name}").values for name in "abc"])
    assert np.array_equal(result.called, probabilities.argmax(axis=0))


@pytest.mark.parametrize("validation", [CrossValidation(3), HoldOut(), LeaveSiteOut("site")])
def test_evaluating_on_a_new_file_keeps_the_models_and_the_thresholds(validation):
    columns = clinic() | {"site": np.repeat(["north", "south", ""], [55, 55, 10])}
    options = {"predictors": ("marker", "noise", "ward"), "validation": validation}
    analysis = analysis_of(columns, "logistic", "svm", ScoreCandidate("m", "marker"), **options)
    analysis, new = analysis.choosing(thresholds={"svm": Threshold(Rule.YOUDEN)}), clinic(50, seed=1)
    later = analyse(Job(), *frozen_inputs(analysis, "svm", make_table(new)))
    for key in ("logistic", "svm"):
        assert later.predictions.scores[key].held_out[0, -50:] == pytest.approx(
            risks(classified(analysis, new, key))
        )
    for key in analysis.predictions.scores:
        assert threshold_value(later, key) == threshold_value(analysis, key)
