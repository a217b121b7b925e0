"""Usefulness, comparisons, subgroups, added value and the record."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score
from statsmodels.stats.contingency_tables import mcnemar

from engine.choices import Rule, Threshold
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.pipeline import analyse
from engine.queries.added_value import added_value_requests
from engine.queries.comparing import comparison_of, errors_request, ranking
from engine.queries.operating import operating_point
from engine.queries.record import result_record
from engine.queries.settings import check_subgroup, subgroup_columns
from engine.queries.subgroups import subgroups_request
from engine.queries.usefulness import decision_curve, predictive_values, useful_range
from engine.run import Inputs
from engine.study import CrossValidation, ModelCandidate, ScoreCandidate, SecondFile, Study, Transform
from tests.engine.evaluation.analyses import (
    analysis_of,
    from_matrix,
    label,
    marker,
    model,
    normal_scores,
    risk,
)
from tests.tables import make_table

TRUTH, SCORE = normal_scores(100, 100)
NOISE = normal_scores(100, 100, 0, seed=1)[1]
RISK = expit(SCORE - 0.5)
SEX = np.array(["female", "male"])[np.arange(200) % 2]


def benefit(treated, at, truth=TRUTH):
    return (treated & (truth == 1)).mean() - (treated & (truth == 0)).mean() * at / (1 - at)


def studied(*candidates, **plan):
    table = make_table({"ill": TRUTH, "x": SCORE, "noise": NOISE, "sex": SEX})
    study = Study("ill", ("1",), ("x", "noise"), candidates, CrossValidation(4), **plan)
    return analyse(Job(), Inputs(table, study))


def logistic(key, *predictors, **transforms):
    return ModelCandidate(key, "logistic", predictors=predictors, transforms=tuple(transforms.items()))


def test_predictive_values_are_told_for_a_thousand_patients():
    values = predictive_values(from_matrix([[170, 30], [10, 90]]).choosing(prevalence=0.02), "a")
    assert values.of_thousand.tolist() == [[833, 147], [2, 18]]
    assert (values.ppv.value, values.npv.value) == pytest.approx((18 / 165, 833 / 835))


def test_a_case_control_sample_without_a_prevalence_withholds_what_needs_one():
    analysis = analysis_of(TRUTH, risk(RISK), case_control=True)
    measures = operating_point(analysis, "a").measures
    withheld = {key for key, estimate in measures.items() if estimate.value is None}
    risks = {"brier", "log_loss", "observed_expected", "calibration_intercept", "calibration_slope"}
    assert withheld == {"ppv", "npv", "average_precision", "net_benefit", *risks}
    assert decision_curve(analysis, "a") is predictive_values(analysis, "a") is None


def test_a_case_control_sample_with_a_prevalence_stands_for_its_population():
    rows = np.r_[np.repeat(np.arange(100), 9), 100:200]
    true_risk = expit(logit(RISK) + logit(0.1))
    population = analysis_of(TRUTH[rows], risk(true_risk[rows]))
    expected = operating_point(population, "a", Threshold(Rule.FIXED, 0.1)).measures
    for scores, threshold in ((risk(true_risk), 0.1), (model([RISK]), 0.5)):
        picked = analysis_of(TRUTH, scores, case_control=True, prevalence=0.1)
        found = operating_point(picked, "a", Threshold(Rule.FIXED, threshold)).measures
        for key in ("ppv", "npv", "net_benefit", "brier", "calibration_slope", "average_precision"):
            assert found[key].value == pytest.approx(expected[key].value), key
        assert decision_curve(picked, "a").net_benefit == pytest.approx(
            decision_curve(population, "a").net_benefit
        )


def test_a_risk_is_acted_on_where_it_is_reached_and_a_verdict_as_it_stands():
    analysis = analysis_of(TRUTH, risk(RISK), label(RISK > 0.5, "b"))
    graded, verdict = decision_curve(analysis, "a"), decision_curve(analysis, "b")
    assert graded.net_benefit == pytest.approx([benefit(at <= RISK, at) for at in graded.risks])
    assert verdict.net_benefit == pytest.approx([benefit(RISK > 0.5, at) for at in graded.risks])
    assert graded.treat_all == pytest.approx([benefit(RISK > -1, at) for at in graded.risks])


def test_a_verdict_is_useful_between_the_risks_that_its_two_results_leave():
    assert useful_range(decision_curve(from_matrix([[80, 20], [15, 85]]), "a")) == (0.16, 0.8)
    assert useful_range(decision_curve(from_matrix([[50, 50], [50, 50]]), "a")) is None


def test_errors_are_compared_by_mcnemars_test():
    a, b = SCORE > 0.5, SCORE + NOISE > 0.5
    analysis = analysis_of(TRUTH, label(a), label(b, "b"))
    [found] = errors_request(analysis).compute(Job(), analysis)
    table = np.bincount(2 * (a == TRUTH) + (b == TRUTH)).reshape(2, 2)
    assert (found.only_a_right, found.only_b_right) == (table[1, 0], table[0, 1])
    assert found.p == pytest.approx(mcnemar(table, exact=False).pvalue)
    assert found.sensitivity_difference.value == pytest.approx(a[100:].mean() - b[100:].mean())

    patient = np.repeat(np.arange(200), 3)
    copied = analysis_of(TRUTH[patient], label(a[patient]), label(b[patient], "b"), patient=patient)
    assert errors_request(copied).compute(Job(), copied)[0].p == pytest.approx(found.p, abs=0.05)


def test_a_leader_is_ahead_only_of_those_that_it_beats():
    analysis = analysis_of(TRUTH, marker(NOISE), marker(SCORE, "b"), marker(SCORE + TRUTH / 500, "c"))
    found = ranking(analysis)
    assert (found.order, found.ahead_of, found.level_with) == (("c", "b", "a"), ("a",), ("b",))
    one, turned = (comparison_of(analysis, *pair).difference for pair in ("ab", "ba"))
    assert (turned.value, turned.low) == (-one.value, -one.high)


def test_subgroups_share_one_threshold_and_measurements_are_cut_into_thirds():
    age = np.where(np.arange(200) < 5, np.nan, 20 + np.arange(200) % 60)
    analysis = analysis_of(
        TRUTH, marker(SCORE), columns={"stage": 2 * TRUTH + (NOISE > 0), "age": age, "sex": SEX}
    )
    assert subgroup_columns(analysis) == ("sex", "age", "stage")
    found, threshold = (
        subgroups_request(analysis, "a").compute(Job(), analysis),
        operating_point(analysis, "a").threshold,
    )
    for group in found.groups:
        rows = group.name == SEX
        assert group.measures["auc"].value == pytest.approx(roc_auc_score(TRUTH[rows], SCORE[rows]))
        assert group.measures["sensitivity"].value == (SCORE[rows & (TRUTH == 1)] >= threshold).mean()
    thirds = subgroups_request(analysis.choosing(subgroup="age"), "a").compute(Job(), analysis)
    expected = [
        ("Below 37", (age < 37).sum()),
        ("37 to below 58", ((age >= 37) & (age < 58)).sum()),
        ("58 or more", (age >= 58).sum()),
    ]
    assert ([(group.name, group.rows) for group in thirds.groups], thirds.rows_without) == (expected, 5)
    with pytest.raises(FourfoldError, match="cannot form subgroups"):
        check_subgroup(analysis.inputs, "outcome")


def test_an_identifier_never_names_a_subgroup():
    columns = {"name": [f"PT-{7000 + at}" for at in range(16)], "patient id": np.arange(16) * 7 + 7000}
    analysis = analysis_of(np.arange(16) // 8, marker(SCORE[:16]), columns=columns | {"sex": SEX[:16]})
    assert subgroup_columns(analysis) == ("sex",)


def test_a_marker_that_works_in_one_subgroup_only_is_told_apart():
    analysis = analysis_of(TRUTH, marker(NOISE + 2 * TRUTH * (SEX == "male")), columns={"sex": SEX})
    assert subgroups_request(analysis, "a").compute(Job(), analysis).p < 0.001


def test_subgroups_of_a_second_file_come_from_its_own_rows():
    first, second = (
        make_table({"ill": TRUTH[rows], "x": SCORE[rows], "sex": SEX[rows]})
        for rows in (slice(None), slice(1, None, 3))
    )
    study = Study("ill", ("1",), (), (ScoreCandidate("x", "x"),), SecondFile())
    analysis = analyse(Job(), Inputs(first, study, second))
    men = subgroups_request(analysis, "x").compute(Job(), analysis).groups[1]
    assert men.measures["auc"].value == pytest.approx(roc_auc_score(TRUTH[1::6], SCORE[1::6]))


def test_added_value_is_the_likelihood_ratio_test_and_the_held_out_gains():
    analysis = studied(logistic("both", "x", "noise"), logistic("noise", "noise"))
    [request] = added_value_requests(analysis)
    found = request.compute(Job(), analysis)
    small, large = (sm.Logit(TRUTH, sm.add_constant(x)).fit(disp=0) for x in (NOISE, np.c_[NOISE, SCORE]))
    assert (found.added, found.df, found.chi2) == (("x",), 1, pytest.approx(2 * (large.llf - small.llf)))
    assert found.auc.difference.low > 0
    after, before = (scores.held_out[0] for scores in analysis.predictions.scores.values())
    assert [at for at, _ in found.net_benefit_gain] == [0.3, 0.5, 0.7]
    for at, gain in found.net_benefit_gain:
        assert gain.value == pytest.approx(benefit(after >= at, at) - benefit(before >= at, at))


def test_only_nested_logistic_models_are_asked_about():
    curved, other = logistic("curved", "x", x=Transform.SPLINE), ModelCandidate("lda", "lda")
    analysis = studied(logistic("x", "x"), logistic("sex", "sex"), curved, other)
    assert [(one.smaller, one.added) for one in added_value_requests(analysis)] == [("x", ("a spline of x",))]


def test_a_test_that_would_mislead_is_withheld_with_its_reason():
    analysis = studied(logistic("all", "x", "noise", "sex"), logistic("x", "x"), select_best=2)
    found = added_value_requests(analysis)[0].compute(Job(), analysis)
    assert found.p is None
    assert "picked from the data" in found.remark


def test_the_record_is_of_held_out_rows_and_names_coefficients_as_r_does():
    analysis = studied(logistic("model", "x", "sex"), ScoreCandidate("x", "x"))
    record = result_record(Job(), analysis.choosing(training_rows=True))
    assert json.loads(json.dumps(record, allow_nan=False)) == record == result_record(Job(), analysis)
    result = record["results"]["model"]
    assert list(result["fit"]["coefficients"]) == ["(Intercept)", "x", "sexmale"]
    assert np.mean([fold["auc"] for fold in result["folds"]]) == pytest.approx(
        result["measures"]["auc"]["value"]
    )
    assert record["results"]["x"]["measures"]["sensitivity_corrected"]["low"] > 0
    assert record["comparisons"][0].keys() >= {"a", "b", "auc_difference", "p", "p_holm", "mcnemar"}


def test_the_record_imports_no_heavy_library():
    heavy = "{'matplotlib', 'sklearn', 'pandas', 'scipy.stats'}"
    code = f"import sys, engine.queries.record; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
