import numpy as np
import pytest
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression

from engine.explaining.importance import Importance
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.recipe import Condition
from engine.study import CrossValidation, RowsWhere, ScoreCandidate
from tests.engine.validation.studies import analysis_of, clinic


def importances(analysis):
    return Importance(analysis.shown.key).compute(Job(), analysis)


def test_the_drops_are_scikit_learns_on_the_same_test_set():
    columns = clinic(1200) | {"set": np.arange(1200) < 600}
    columns["weak"] = columns["noise"] + 0.7 * (columns["y"] == "yes")
    names = ("marker", "weak")
    found = importances(
        analysis_of(columns, predictors=names, validation=RowsWhere(Condition("set", "=", "1")))
    )
    matrix, ill = np.column_stack([columns[name] for name in names]), columns["y"] == "yes"
    model = LogisticRegression(C=np.inf).fit(matrix[600:], ill[600:])
    expected = permutation_importance(
        model, matrix[:600], ill[:600], scoring="roc_auc", n_repeats=40, random_state=0
    )
    assert tuple(each.predictor for each in found.predictors) == names
    assert [each.drop for each in found.predictors] == pytest.approx(expected.importances_mean, abs=0.015)
    assert [each.spread for each in found.predictors] == pytest.approx(expected.importances_std, rel=0.5)
    assert (found.rows, found.spread_over) == (600, "20 shuffles")


@pytest.mark.parametrize("model", ["logistic", "knn:k=1", "bagging", "stack-logistic:members=lda+tree"])
def test_drops_start_from_the_held_out_auc_and_memorised_noise_does_not_count(model):
    analysis = analysis_of(clinic(300), model, validation=CrossValidation(3))
    found = importances(analysis)
    drops = {each.predictor: each.drop for each in found.predictors}
    assert found.auc == pytest.approx(analysis.evaluation.candidates[model].held_out.auc.value)
    assert list(drops) == ["marker", "ward", "noise"]
    assert abs(drops["noise"]) < 0.04
    assert found.spread_over == "3 folds"
    assert importances(analysis) == found


def test_three_classes_are_judged_by_each_against_the_rest():
    columns = clinic(300)
    grade = np.array([*"abc"])[np.digitize(columns["marker"] + columns["noise"] / 4, [10, 12])]
    analysis = analysis_of(columns | {"y": grade}, "lda")
    found = importances(analysis)
    assert found.predictors[0].predictor == "marker"
    assert found.auc == pytest.approx(analysis.evaluation.candidates["lda"].held_out.auc.value)


def test_of_very_many_predictors_the_likeliest_are_shuffled_and_that_is_said():
    more = {f"x{at}": np.random.default_rng(at + 1).normal(size=120) for at in range(300)}
    found = importances(analysis_of(more | clinic(), "naive-bayes", validation=CrossValidation(2)))
    assert found.predictors[0].predictor == "marker"
    assert len(found.predictors) <= 200
    assert "Only the 100 predictors" in found.remark


def test_importance_says_why_it_cannot_be_given():
    with pytest.raises(FourfoldError, match="existing column"):
        importances(analysis_of(clinic(), ScoreCandidate("m", "marker")))
    columns = clinic()
    columns["set"] = (columns["y"] == "no") & (np.arange(120) < 30)
    with pytest.raises(FourfoldError, match="at least two classes"):
        importances(analysis_of(columns, validation=RowsWhere(Condition("set", "=", "1"))))
