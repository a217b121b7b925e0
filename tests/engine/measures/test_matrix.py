"""The measures of a matrix, against other libraries and at their edges."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import Table2x2, mcnemar
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests

from engine.measures.catalogue import kappa_band
from engine.measures.confusion import agreement, order_measures, summary_estimates, whole_rows
from engine.measures.intervals import holm
from engine.measures.prevalence import predictive_values_at
from engine.measures.two_by_two import diagnostic_measures
from tests.engine.evaluation.analyses import numbers


def matrices(size, least=1):
    cells = st.lists(st.integers(least, 80), min_size=size**2, max_size=size**2)
    return cells.map(lambda cells: np.reshape(cells, (size, size)))


@given(matrices(2))
def test_shares_have_exact_intervals(matrix):
    (tn, fp), (fn, tp) = matrix.tolist()
    found = diagnostic_measures(matrix) | agreement(matrix)
    shares = {"sensitivity": (tp, fn), "specificity": (tn, fp), "ppv": (tp, fp), "npv": (tn, fn)}
    for key, (hits, misses) in (
        shares | {"accuracy": (tp + tn, fp + fn), "error": (fp + fn, tp + tn)}
    ).items():
        test = stats.binomtest(hits, hits + misses)
        assert numbers(found[key]) == pytest.approx((test.statistic, *test.proportion_ci()))
    above = stats.binomtest(tp + tn, matrix.sum(), max(tp + fn, tn + fp) / matrix.sum(), "greater")
    assert found["accuracy_p"].value == pytest.approx(above.pvalue)


@given(matrices(2))
def test_ratios_and_mcnemar_match_statsmodels(matrix):
    found, cases_first = diagnostic_measures(matrix), matrix[::-1]
    for key, table in (
        ("lr_positive", Table2x2(cases_first[:, ::-1])),
        ("lr_negative", Table2x2(cases_first)),
    ):
        assert numbers(found[key]) == pytest.approx((table.riskratio, *table.riskratio_confint()))
    table = Table2x2(matrix)
    assert numbers(found["diagnostic_odds_ratio"]) == pytest.approx(
        (table.oddsratio, *table.oddsratio_confint())
    )
    # R, unlike statsmodels, does not correct a difference of 0.
    expected = 1 if matrix[0, 1] == matrix[1, 0] else mcnemar(matrix, exact=False).pvalue
    assert found["mcnemar_p"].value == pytest.approx(expected)


@given(matrices(4))
def test_kappas_match_statsmodels(matrix):
    found = agreement(matrix)["kappa"], order_measures(matrix)["weighted_kappa"]
    for ours, weights in zip(found, (None, "quadratic"), strict=True):
        theirs = cohens_kappa(matrix, wt=weights)
        assert (ours.value, ours.se) == pytest.approx((theirs.kappa, theirs.std_kappa))


@given(matrices(3))
def test_means_over_classes_match_scikit_learn(matrix):
    truth, called = np.divmod(np.repeat(np.arange(9), matrix.ravel()), 3)
    found = {key: estimate.value for key, estimate in summary_estimates(matrix).items()}
    for kind in ("macro", "weighted"):
        expected = metrics.precision_recall_fscore_support(truth, called, average=kind)[:3]
        assert [found[f"{kind}_{name}"] for name in ("precision", "recall", "f1")] == pytest.approx(expected)
    assert found["mcc"] == pytest.approx(metrics.matthews_corrcoef(truth, called))
    left = agreement(matrix)["entropy"].value - metrics.mutual_info_score(truth, called) / np.log(2)
    assert agreement(matrix)["conditional_entropy"].value == pytest.approx(left)


@pytest.mark.parametrize("present", range(16))
def test_zero_cells_give_a_number_or_a_reason(present):
    matrix = np.array([[7, 3], [2, 9]]) * (present >> np.arange(4) & 1).reshape(2, 2)
    found = agreement(matrix) | diagnostic_measures(matrix) | summary_estimates(matrix)
    for key, estimate in (found | predictive_values_at(found, 0.1)).items():
        known = [number for number in (estimate.low, estimate.value, estimate.high) if number is not None]
        assert np.isfinite(known).all(), key
        assert known == sorted(known), key
        assert estimate.value is not None or estimate.remark, key


def test_an_infinite_ratio_keeps_its_lower_limit():
    found = diagnostic_measures(np.array([[40, 0], [5, 25]]))
    low, _ = Table2x2(np.array([[25.5, 5.5], [0.5, 40.5]])).riskratio_confint()
    assert numbers(found["lr_positive"]) == (None, pytest.approx(low), None)
    assert "0.5 added" in found["lr_positive"].remark
    assert numbers(predictive_values_at(found, 0.1)["ppv"]) == pytest.approx((1, low / (low + 9), 1))


def test_predictive_values_at_a_prevalence_are_mercaldos():
    found = predictive_values_at(diagnostic_measures(np.array([[170, 30], [10, 90]])), 0.02)
    for key, logit, variance in (
        ("ppv", np.log(0.9 * 0.02 / (0.15 * 0.98)), 0.1 / 90 + 0.85 / 30),
        ("npv", np.log(0.85 * 0.98 / (0.1 * 0.02)), 0.9 / 10 + 0.15 / 170),
    ):
        expected = stats.logistic.cdf(logit + np.array([0, -1.959964, 1.959964]) * variance**0.5)
        assert numbers(found[key]) == pytest.approx(expected)


def test_holm_matches_statsmodels_and_skips_missing_tests():
    p = [0.04, 0.001, 0.6, 0.011, 0.01, 0.04, 0.9]
    assert holm([None, *p]) == [None, *map(pytest.approx, multipletests(p, method="holm")[1])]


def test_a_band_of_kappa_includes_its_upper_end():
    bands = ["no better than chance", "slight", "fair", "moderate", "substantial", "almost perfect"]
    assert [kappa_band(kappa) for kappa in (0, 0.2, 0.4, 0.2 * 3, 0.8, 0.81)] == bands


def test_a_mean_over_repeats_keeps_each_class_whole():
    assert whole_rows(np.array([[10, 10, 10], [1, 1, 28], [0, 15, 15]]) / 3).sum(axis=1).tolist() == [10] * 3
