import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from engine.explaining.effect import Effect
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.study import ModelCandidate, Transform
from tests.engine.validation.studies import analysis_of, clinic


def curve_of(analysis, predictor):
    return Effect(analysis.shown.key, predictor).compute(Job(), analysis)


@pytest.mark.parametrize("logarithm", [False, True])
def test_the_curve_is_the_mean_prediction_with_the_predictor_set_in_its_own_units(logarithm):
    columns, enter = clinic(), np.log if logarithm else np.array
    candidate = ModelCandidate(
        "m", "logistic", (), ("noise", "marker"), (("marker", Transform.LOG),) * logarithm
    )
    curve = curve_of(analysis_of(columns, candidate), "MARKER")
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    model.fit(np.column_stack([enter(columns["marker"]), columns["noise"]]), columns["y"])
    (slope, other), values = model.coef_[0], curve.values.values
    risks = expit(model.intercept_ + slope * enter(values)[:, None] + other * columns["noise"])
    assert values[[0, -1]] == pytest.approx(np.quantile(columns["marker"], [0.01, 0.99]))
    assert curve.mean[:, 1] == pytest.approx(risks.mean(axis=1), abs=1e-6)
    assert curve.high[:, 1] == pytest.approx(np.quantile(risks, 0.75, axis=1), abs=1e-6)


def test_a_category_alone_gives_each_levels_share_of_positives():
    columns = clinic()
    curve = curve_of(analysis_of(columns, predictors=("ward",)), "ward")
    shares = {ward: np.mean(columns["y"][columns["ward"] == ward] == "yes") for ward in ("day", "gen", "icu")}
    assert {curve.values.text(at): curve.mean[at, 1] for at in range(3)} == pytest.approx(shares, abs=1e-6)


def test_a_spline_shows_a_risk_that_is_highest_at_both_ends():
    random = np.random.default_rng(0)
    sodium = random.uniform(125, 155, 600)
    columns = {"sodium": sodium, "y": np.where(random.random(600) < ((sodium - 140) / 16) ** 2, "yes", "no")}
    candidate = ModelCandidate("m", "logistic", transforms=(("sodium", Transform.SPLINE),))
    curve = curve_of(analysis_of(columns, candidate), "sodium")
    assert curve.values.values[curve.mean[:, 1].argmin()] == pytest.approx(140, abs=3)
    assert curve.mean[[0, -1], 1].min() > 0.6


def test_cases_and_controls_are_brought_to_the_prevalence():
    plain, adjusted = (
        curve_of(analysis_of(clinic(), predictors=("marker",), **options), "marker")
        for options in ({}, {"case_control": True, "prevalence": 0.02})
    )
    assert logit(adjusted.mean[:, 1]) == pytest.approx(logit(plain.mean[:, 1]) + logit(0.02) - logit(0.4))
    assert (plain.prevalence, adjusted.prevalence) == (None, 0.02)


def test_a_predictor_that_was_not_selected_has_no_effect():
    with pytest.raises(FourfoldError, match="does not use 'noise'"):
        curve_of(analysis_of(clinic(), select_best=1), "noise")
