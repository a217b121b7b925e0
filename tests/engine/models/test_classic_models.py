"""Discriminants, naive Bayes, the support vector machine and the network, against scikit-learn."""

import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal
from sklearn.calibration import CalibratedClassifierCV
from sklearn.covariance import oas
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.svm import SVC

from engine.models import neural_net
from engine.models.calibration import platt
from engine.models.svm import _coupled, _Machine
from engine.validation.folds import stratified_folds


@pytest.mark.parametrize("classes", [2, 4])
def test_lda_is_scikit_learns(classes, fit, simulate):
    fitted = fit("lda", *simulate(classes=classes))
    matrix, truth = fitted.training.matrix, fitted.training.truth
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(matrix, truth)
    # Its covariance is divided by n, where ours, like R's, is divided by n − classes.
    evidence = (oracle.predict_log_proba(matrix) - np.log(oracle.priors_)) * (200 - classes) / 200
    assert fitted.probabilities(matrix) == pytest.approx(softmax(evidence + np.log(oracle.priors_), axis=1))
    assert not fitted.notes


@pytest.mark.parametrize(("columns", "shrunk"), [(4, False), (50, True)])
def test_qda_is_bayes_rule_on_normal_densities_and_shrinks_a_singular_covariance(
    columns, shrunk, fit, simulate
):
    fitted = fit("qda", *simulate(60, columns, classes=3))
    matrix, truth = fitted.training.matrix, fitted.training.truth
    parts = [matrix[truth == code] for code in range(3)]
    sphere = sum(part.var(axis=0).mean() * len(part) for part in parts) / 60
    new, logs = np.random.default_rng(1).normal(size=(20, columns)), []
    for part in parts:
        share = oas(part)[1] if shrunk else 0
        covariance = (1 - share) * np.cov(part.T) + share * sphere * np.eye(columns)
        logs.append(multivariate_normal(part.mean(axis=0), covariance).logpdf(new) + np.log(len(part)))
    assert fitted.probabilities(new) == pytest.approx(softmax(logs, axis=0).T, abs=1e-9)
    assert [note.code for note in fitted.notes] == ["covariance-shrunk"] * shrunk


def test_naive_bayes_joins_normal_numbers_with_counted_categories(fit, simulate):
    numbers, truth = simulate(classes=3)
    codes = (np.random.default_rng(1).integers(0, 5, (3, 200)) + truth) // 2 % np.array([[3], [2], [2]])
    columns = numbers | {"site": codes[0].astype(str), "sex": codes[1].astype(str), "smoker": codes[2]}
    fitted, values = fit("naive-bayes", columns, truth), np.column_stack(list(numbers.values()))
    logs = GaussianNB(var_smoothing=0).fit(values, truth).predict_log_proba(values)
    logs += CategoricalNB(fit_prior=False).fit(codes.T, truth).predict_log_proba(codes.T)
    assert fitted.probabilities(fitted.training.matrix) == pytest.approx(softmax(logs, axis=1))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("scratch", [0, 200**2])
@pytest.mark.parametrize(("ours", "theirs"), [("radial", "rbf"), ("linear", "linear")])
def test_the_svm_has_scikit_learns_decision_values(classes, scratch, ours, theirs, train, simulate):
    training = train(*simulate(classes=classes), imbalance="weights")
    machine = _Machine(training, {"kernel": ours, "cost": 2.0, "gamma": "auto"}, np.empty(scratch))
    oracle = SVC(C=2, kernel=theirs, decision_function_shape="ovo")
    expected = oracle.fit(training.matrix, training.truth, training.weights).decision_function(
        training.matrix
    )
    expected = expected[:, None] if classes == 2 else -expected
    assert machine.decisions(training.matrix) == pytest.approx(expected, abs=5e-3)


def test_the_svms_probabilities_are_platts_on_held_out_rows(fit, simulate):
    fitted = fit("svm", *simulate(400, 25))
    matrix, truth = fitted.training.matrix, fitted.training.truth
    folds = stratified_folds(truth, None, 5, np.random.default_rng(fitted.training.seed))
    splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in range(5)]
    oracle = CalibratedClassifierCV(SVC(), cv=splits, ensemble=False).fit(matrix, truth)
    assert fitted.probabilities(matrix) == pytest.approx(oracle.predict_proba(matrix), abs=0.01)


def test_scores_that_differ_by_rounding_alone_are_calibrated_to_the_prevalence():
    positive = np.arange(400) % 4 == 0
    intercept, slope = platt(-1 + 1e-12 * positive, positive)
    assert expit(intercept - slope) == pytest.approx(0.25, abs=0.005)


def test_coupling_recovers_probabilities_from_their_pairwise_shares():
    shares = np.random.default_rng(0).dirichlet(np.ones(5), 10)
    first, second = np.triu_indices(5, 1)
    assert _coupled(shares[:, second] / (shares[:, first] + shares[:, second]), 5) == pytest.approx(shares)


@pytest.mark.parametrize("rows_for_batches", [10**6, 10])
def test_the_network_learns_an_interaction_on_all_rows_or_in_batches(rows_for_batches, fit, monkeypatch):
    monkeypatch.setattr(neural_net, "ROWS_FOR_BATCHES", rows_for_batches)
    a, b = np.random.default_rng(0).normal(size=(2, 1500))
    fitted = fit("neural-net", {"a": a, "b": b}, a * b > 0)
    assert np.mean(fitted.probabilities(fitted.training.matrix).argmax(axis=1) == (a * b > 0)) > 0.95
