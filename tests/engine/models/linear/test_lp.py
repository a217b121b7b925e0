import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse
from scipy.optimize import linprog
from scipy.special import logit
from sklearn.metrics import brier_score_loss, roc_auc_score

from engine.models.linear import programmes
from engine.models.linear.lp import bounded_scale
from engine.models.linear.programmes import least_shortfall


def signed_rows(training):
    return np.column_stack([np.ones(len(training.truth)), training.matrix]) * (
        2 * training.truth[:, None] - 1
    )


def primal(training, r=1.0):
    """The programme as it is stated, with a variable for each row's shortfall."""
    signed = signed_rows(training)
    rows, terms = signed.shape
    costs = np.append(np.zeros(terms), np.ones(rows) if training.weights is None else training.weights)
    bounds = [(None, None)] * terms + [(0, None)] * rows
    answer = linprog(costs, -sparse.hstack([signed, sparse.eye(rows)]), np.full(rows, -r), bounds=bounds)
    return answer.x[0] + training.matrix @ answer.x[1:terms], answer.fun


def risks(fitted):
    return fitted.probabilities(fitted.training.matrix)[:, 1]


def test_spam_has_the_known_objective_and_rows_right(spam, fit, encode):
    columns, truth, rows = spam
    fitted = fit("logistic-lp", *spam)
    statistics = fitted.describe().fit
    assert statistics["objective"] == pytest.approx(755.75348, abs=1e-5)
    assert (statistics["correct"], statistics["rows"]) == (3878, 4143)
    right = (fitted.probabilities(encode(fitted, columns))[:, 1] >= 0.5) == truth
    assert np.delete(right, rows).sum() == 424


def test_one_extreme_row_of_spam_squeezes_the_bounded_scale(spam, fit):
    bounded, fitted = (risks(fit(f"logistic-lp:scale={scale}", *spam)) for scale in ("bounded", "fitted"))
    truth = spam[1][spam[2]]
    assert np.quantile(bounded, [0.25, 0.75]) == pytest.approx([0.47, 0.51], abs=0.005)
    assert brier_score_loss(truth, bounded) == pytest.approx(0.21, abs=0.005)
    assert brier_score_loss(truth, fitted) < 0.07
    assert np.array_equal(bounded >= 0.5, fitted >= 0.5)


def test_the_worked_example_of_the_bounded_scale():
    assert bounded_scale(np.array([-0.08587, 0.081072]), 0.999) == pytest.approx(80.43, abs=0.005)


@pytest.mark.parametrize("r", [0.01, 1, 100])
def test_any_margin_gives_the_model_of_the_primal_with_that_margin(r, fit, simulate):
    fitted = fit(f"logistic-lp:r={r}", *simulate())
    scores, objective = primal(fitted.training, r)
    oracle = sm.Logit(fitted.training.truth, scores / r).fit(disp=0)
    statistics = fitted.describe().fit
    assert (statistics["objective"], statistics["beta"]) == pytest.approx((objective, oracle.params[0] / r))
    assert risks(fitted) == pytest.approx(oracle.predict())
    assert risks(fitted) == pytest.approx(risks(fit("logistic-lp", *simulate())))


@pytest.mark.parametrize("delta", [0.99, 0.999, 0.9999])
def test_the_bounded_scale_reaches_its_bound_and_no_further(delta, fit, simulate):
    probabilities = risks(fit(f"logistic-lp:scale=bounded,delta={delta}", *simulate()))
    assert np.abs(logit(probabilities)).max() == pytest.approx(logit(delta))


@pytest.mark.parametrize("delta", [0.99, 0.999, 0.9999])
@pytest.mark.parametrize("at_a_time", [1000, 12])
def test_separated_classes_get_the_widest_margin_within_the_bounds(
    delta, at_a_time, fit, simulate, monkeypatch
):
    monkeypatch.setattr(programmes, "ROWS_AT_A_TIME", at_a_time)
    columns, _ = simulate(600)
    fitted = fit(f"logistic-lp:delta={delta}", columns, columns["x0"] + columns["x1"] > 10)
    signed, ones = signed_rows(fitted.training), np.ones((600, 1))
    constraints = np.block([[-signed, ones], [signed, 0 * ones]])
    widest = -linprog([0] * 5 + [-1], constraints, np.repeat([0, logit(delta)], 600), bounds=(None, None)).fun
    margins = logit(risks(fitted)) * signed[:, 0]
    assert widest > 0
    assert (margins.min(), margins.max()) == pytest.approx((widest, logit(delta)))
    assert [note.code for note in fitted.notes] == ["lp-separated"]


def test_framingham_collapses_and_weighting_the_classes_saves_it(data, fit):
    heart = pd.read_csv(data / "framingham.csv").dropna()
    truth = heart.pop("TenYearCHD").to_numpy()
    fitted = fit("logistic-lp", dict(heart.items()), truth)
    plain, objective = least_shortfall(signed_rows(fitted.training).T, np.ones(len(truth)))
    assert objective == pytest.approx(1114)
    assert plain[1:] == pytest.approx(0, abs=1e-9)
    assert roc_auc_score(truth, risks(fitted)) == pytest.approx(0.739, abs=0.0005)
    assert risks(fitted).mean() == pytest.approx(truth.mean())
    assert [note.code for note in fitted.notes] == ["lp-collapsed"]


def test_a_rare_class_is_still_ranked_and_gets_its_prevalence(fit, simulate):
    columns, truth = simulate(1000, strength=0.4, offset=-2.5)
    fitted = fit("logistic-lp", columns, truth)
    assert np.ptp(primal(fitted.training)[0]) < 1e-9
    assert (
        roc_auc_score(truth, risks(fitted))
        > roc_auc_score(truth, risks(fit("logistic", columns, truth))) - 0.01
    )
    assert risks(fitted).mean() == pytest.approx(truth.mean())


@pytest.mark.parametrize("imbalance", ["none", "weights"])
@pytest.mark.parametrize(("strength", "offset"), [(1, 0), (0.4, -2.5), (30, 0)])
def test_summing_rows_far_from_the_margin_changes_nothing(
    imbalance, strength, offset, train, simulate, monkeypatch
):
    monkeypatch.setattr(programmes, "SOLVED_AT_ONCE", 50)
    training = train(*simulate(1000, strength=strength, offset=offset), imbalance=imbalance)
    signed, weights = signed_rows(training), np.ones(1000) if imbalance == "none" else training.weights
    line, objective = least_shortfall(signed.T, weights)
    assert objective == pytest.approx(primal(training)[1])
    assert weights @ np.maximum(1 - signed @ line, 0) == pytest.approx(objective)


def test_three_classes_are_each_set_against_the_rest(fit, simulate):
    columns, truth = simulate(classes=3)
    each = np.column_stack([risks(fit("logistic-lp", columns, truth == code)) for code in range(3)])
    fitted = fit("logistic-lp", columns, truth)
    assert fitted.probabilities(fitted.training.matrix) == pytest.approx(
        each / each.sum(axis=1, keepdims=True)
    )
