"""Separation is detected exactly, and Firth's estimate takes over."""

import numpy as np
import pytest
from firthmodels import FirthLogisticRegression
from scipy.optimize import linprog, minimize
from scipy.special import softmax

from engine.models.linear import estimation, likelihood, separation, uncertainty
from engine.models.linear.estimation import estimate
from engine.notes import FourfoldError


def separated_by_one_programme(matrix, truth, classes):
    design, lines = np.column_stack([np.ones(len(matrix)), matrix]), np.eye(classes)[:, 1:]
    margins = np.array(
        [np.kron(lines[own] - other, row) for row, own in zip(design, truth, strict=True) for other in lines]
    )
    return -linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun > 1e-6


def test_one_to_six_gives_the_known_estimate(fit):
    fitted = fit("logistic", {"x": [1, 2, 3, 4, 5, 6]}, [0, 0, 0, 1, 1, 1])
    description = fitted.describe()
    assert [c.estimate.value for c in description.coefficients] == pytest.approx([-3.9511, 1.1289], abs=1e-4)
    assert [note.code for note in fitted.notes] == ["separation"]
    assert "Firth" in description.method
    assert "profile" in description.inference


@pytest.mark.parametrize("classes", [2, 3])
def test_detection_agrees_with_a_linear_programme_on_borderline_tables(classes, monkeypatch):
    monkeypatch.setattr(separation, "CONSTRAINTS_AT_A_TIME", 5)
    verdicts = []
    for seed in range(80):
        random, rows = np.random.default_rng(seed), 9 * classes
        matrix = random.integers(0, random.choice([2, 3, 50]), (rows, 3)).astype(float)
        matrix = (matrix - matrix.mean(axis=0)) / matrix.std(axis=0)
        truth = np.argsort(np.argsort(matrix.sum(axis=1) + random.logistic(size=rows))) % rows // 9
        verdicts.append(separated_by_one_programme(matrix, truth, classes))
        solution = estimate(matrix, np.arange(3), truth, classes)
        assert solution.firth == separation.is_separated(solution.problem) == verdicts[-1], seed
    assert 5 < sum(verdicts) < 75


def test_one_rare_level_among_many_rows_is_found_though_a_subsample_lacks_it(fit, simulate, monkeypatch):
    monkeypatch.setattr(estimation, "SUBSAMPLE_ROWS", 500)
    columns, truth = simulate(5000)
    rare = np.isin(np.arange(5000), [1, 2, 3])
    truth[rare] = 1
    assert [note.code for note in fit("logistic", columns | {"rare": rare}, truth).notes] == ["separation"]
    truth[3] = 0
    assert not fit("logistic", columns | {"rare": rare}, truth).notes


@pytest.mark.parametrize("extreme", [1e3, 1e5, 1e7])
def test_one_extreme_row_that_fits_is_no_separation_and_changes_nothing(extreme, fit, simulate):
    columns, truth = simulate()
    plain = [c.estimate.value for c in fit("logistic", columns, truth).describe().coefficients]
    columns = {name: np.append(values, extreme if name == "x0" else 0) for name, values in columns.items()}
    fitted = fit("logistic", columns, np.append(truth, plain[1] > 0))
    assert not fitted.notes
    assert [c.estimate.value for c in fitted.describe().coefficients] == pytest.approx(plain, rel=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_estimates_profile_intervals_and_p_values_match_firthmodels(seed, fit, simulate):
    columns, truth = simulate(60, 2, seed=seed)
    columns["rare"] = (truth == 1) & (np.arange(60) < 15)
    coefficients = fit("logistic", columns, truth).describe().coefficients
    oracle = FirthLogisticRegression(max_iter=500, gtol=1e-5, xtol=1e-5)
    oracle.fit(np.column_stack(list(columns.values())), truth).lrt()
    limits = oracle.conf_int(method="pl", max_iter=500, tol=1e-8)
    expected = np.column_stack([[*oracle.coef_, oracle.intercept_], limits, oracle.lrt_pvalues_])
    found = [(c.estimate.value, c.estimate.low, c.estimate.high, c.p) for c in coefficients]
    assert np.roll(found, -1, axis=0) == pytest.approx(expected, rel=1e-4, abs=1e-5)


def test_three_classes_maximise_the_likelihood_under_jeffreys_prior():
    x = np.linspace(-1.5, 1.5, 18)
    design, truth = np.column_stack([np.ones(18), x]), np.array([0] * 6 + [1, 2, 1, 1, 2, 1] + [2] * 6)

    def loss(parameters):
        shares = softmax(design @ np.vstack([np.zeros(2), parameters.reshape(2, 2)]).T, axis=1)
        information = sum(
            np.kron(np.diag(p[1:]) - np.outer(p[1:], p[1:]), np.outer(row, row))
            for p, row in zip(shares, design, strict=True)
        )
        return -np.log(shares[np.arange(18), truth]).sum() - np.linalg.slogdet(information)[1] / 2

    solution = estimate(x[:, None], np.arange(1), truth, 3)
    assert solution.firth
    assert np.column_stack(solution.lines())[1:].ravel() == pytest.approx(
        minimize(loss, np.zeros(4)).x, abs=1e-4
    )


@pytest.mark.parametrize("seed", range(4))
def test_rare_classes_and_rare_flags_do_not_strand_the_climb(seed):
    random = np.random.default_rng(seed)
    marker = random.lognormal(0, 1.7, 2000)
    truth = np.digitize(np.log(marker) + random.normal(0, 0.3, 2000), [2.5, 3.3])
    truth[np.argsort(marker)[-60:-58]] = 3
    matrix = np.column_stack([marker, random.normal(size=(2000, 2)), random.random((2000, 6)) < 0.01])
    solution = estimate((matrix - matrix.mean(axis=0)) / matrix.std(axis=0), np.arange(9), truth, 4)
    assert solution.firth
    assert np.abs(solution.point.gradient).max() < 1e-5


def test_a_climb_that_is_cut_short_is_an_error_and_not_an_estimate(fit, monkeypatch):
    monkeypatch.setattr(likelihood, "MOST_STEPS", 1)
    with pytest.raises(FourfoldError, match="no stable estimate"):
        fit("logistic", {"x": [1, 2, 3, 4, 5, 6]}, [0, 0, 0, 1, 1, 1])


def test_profiling_starts_with_the_separating_term_and_labels_the_rest(fit, simulate, monkeypatch):
    monkeypatch.setattr(uncertainty, "PROFILE_SECONDS", 0)
    columns, truth = simulate()
    columns["rare"] = (truth == 1) & (np.arange(200) < 30)
    description = fit("logistic", columns, truth).describe()
    assert [c.estimate.remark for c in description.coefficients] == ["Wald interval."] * 5 + [""]
    assert "Wald’s method for the rest" in description.inference
