import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn import metrics

from engine.measures.calibration import calibration, class_scoring_rules
from engine.measures.sample import Sample
from tests.engine.evaluation.analyses import numbers


def risks_of(rows, true=lambda z: 0.7 * z - 0.4):
    random = np.random.default_rng(0)
    z = random.normal(-1, 1.3, rows)
    return (random.random(rows) < expit(true(z))).astype(int), expit(z)


@pytest.mark.parametrize("rows", [150, 50_000])
def test_the_line_and_the_scoring_rules_match_other_libraries(rows):
    truth, risk = risks_of(rows)
    _, found = calibration(Sample(truth, risk))
    for key, terms, offset in (
        ("calibration_intercept", np.ones(rows), logit(risk)),
        ("calibration_slope", sm.add_constant(logit(risk)), None),
    ):
        fit = sm.GLM(truth, terms, sm.families.Binomial(), offset=offset).fit(tol=1e-12)
        assert numbers(found[key]) == pytest.approx((fit.params[-1], *fit.conf_int()[-1]))
    assert found["brier"].value == pytest.approx(metrics.brier_score_loss(truth, risk))
    assert found["log_loss"].value == pytest.approx(metrics.log_loss(truth, risk))
    assert found["observed_expected"].value == pytest.approx(truth.sum() / risk.sum())


def test_a_patients_rows_get_the_cluster_robust_error():
    truth, risk = risks_of(300)
    patient = np.arange(300) // 3
    fit = sm.GLM(truth, sm.add_constant(logit(risk)), sm.families.Binomial())
    robust = fit.fit(cov_type="cluster", cov_kwds={"groups": patient, "use_correction": False})
    slope = calibration(Sample(truth, risk, patient, True))[1]["calibration_slope"]
    assert slope.se == pytest.approx(robust.bse[1] * (100 / 99) ** 0.5)


def test_the_smooth_curve_follows_a_bend():
    def bent(z):
        return z + 0.8 * np.tanh(z + 1)

    truth, risk = risks_of(30_000, bent)
    found, _ = calibration(Sample(truth, risk))
    usual = (found.smooth.x > 0.05) & (found.smooth.x < 0.8)
    assert np.abs(found.smooth.y - expit(bent(logit(found.smooth.x))))[usual].max() < 0.025
    assert ((found.band.low < found.smooth.y) & (found.smooth.y < found.band.high)).all()
    assert [group.rows for group in found.groups] == [3000] * 10
    assert sum(group.rows * group.observed.value for group in found.groups) == pytest.approx(truth.sum())
    assert (found.positives.sum(), found.negatives.sum()) == (truth.sum(), 30_000 - truth.sum())


def test_a_case_control_sample_is_weighted_back_to_its_population():
    truth, risk = risks_of(60_000, lambda z: z)
    picked = (truth == 1) | (np.arange(60_000) % 4 == 0)
    _, found = calibration(Sample(truth[picked], risk[picked]), truth.mean())
    for key, ideal in (("observed_expected", 1), ("calibration_intercept", 0), ("calibration_slope", 1)):
        assert found[key].value == pytest.approx(ideal, abs=0.04)


def test_certain_risks_that_are_wrong_give_finite_figures_with_a_remark():
    truth, risk = risks_of(200)
    truth[:4], risk[:4] = [0, 1, 0, 1], [0, 0, 1, 1]
    _, found = calibration(Sample(truth, risk))
    assert np.isfinite([numbers(estimate) for estimate in found.values()]).all()
    assert "probability of 0" in found["log_loss"].remark
    assert "exactly 0 or 1" in found["calibration_slope"].remark


@pytest.mark.parametrize("size", [1e-3, 1e-9, 1e-30])
def test_risks_that_are_far_too_small_still_get_an_intercept(size):
    truth = np.arange(100) % 4 // 3
    intercept = calibration(Sample(truth, np.full(100, size)))[1]["calibration_intercept"]
    assert intercept.value == pytest.approx(logit(0.25) - logit(size))


def test_separated_risks_have_no_slope():
    _, found = calibration(Sample(np.repeat([0, 1], 10), np.linspace(0.1, 0.9, 20)))
    assert found["calibration_slope"].value is None
    assert "do not overlap" in found["calibration_slope"].remark


def test_scoring_rules_of_several_classes_match_scikit_learn():
    random = np.random.default_rng(0)
    truth, risks = random.integers(3, size=50), random.dirichlet([1, 1, 1], 50)
    found = class_scoring_rules(Sample(truth, risks))
    assert found["brier"].value == pytest.approx(metrics.brier_score_loss(truth, risks))
    assert found["log_loss"].value == pytest.approx(metrics.log_loss(truth, risks))
