"""Holds our use of scikit-learn's private tree builder to what its public estimators give."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.metrics import log_loss
from sklearn.tree import DecisionTreeClassifier

from engine.models.catalogue import parse_candidate
from engine.models.fitting import fit_model
from engine.models.trees import forest
from engine.models.trees.growing import Grower, Packed


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("leaf", "depth", "tried"), [(1, 100, None), (5, 4, None), (2, 100, 2)])
def test_the_builder_grows_the_public_estimators_tree(criterion, leaf, depth, tried, train, simulate):
    training = train(*simulate(300, 6, classes=3))
    weights = np.random.default_rng(0).poisson(1, 300).astype(float)
    grower = Grower(training.matrix, training.truth, 3, 7, criterion, leaf, depth, tried)
    public = DecisionTreeClassifier(
        criterion=criterion,
        min_samples_leaf=leaf,
        max_depth=depth,
        max_features=tried,
        random_state=np.random.RandomState(np.random.MT19937(7)),
    )
    for _ in range(3):  # One builder serves many trees.
        tree, expected = grower.grow(weights), public.fit(grower.matrix, training.truth, weights).tree_
        for part in ("children_left", "children_right", "feature", "threshold", "value"):
            assert np.array_equal(getattr(tree, part), getattr(expected, part)), part


def test_a_packed_tree_predicts_the_same_even_at_its_thresholds(train, simulate):
    training = train(*simulate(300, 1, classes=3))
    grower = Grower(training.matrix, training.truth, 3, 0, leaf=2)
    tree = grower.grow(None)
    cases = np.vstack([grower.matrix, tree.threshold.astype(np.float32)[:, None]])
    assert Packed(tree).predict(cases) == pytest.approx(tree.predict(cases), abs=1e-7)


def test_a_forest_too_big_to_keep_whole_is_the_same_forest(fit, simulate, monkeypatch):
    whole = fit("forest:trees=20", *simulate(classes=3))
    monkeypatch.setattr(forest, "UNPACKED_BYTES", 30_000)
    packed, new = fit("forest:trees=20", *simulate(classes=3)), np.random.default_rng(1).normal(size=(99, 4))
    assert np.array_equal(packed.probabilities(new), whole.probabilities(new))


@pytest.mark.parametrize(("model", "tried"), [("forest", "sqrt"), ("bagging:trees=500", None)])
def test_forests_are_as_near_scikit_learns_as_its_own_with_another_seed(model, tried, fit, simulate):
    fitted = fit(model, *simulate(100, 9, classes=3))
    new = np.random.default_rng(1).normal(size=(300, 9))
    first, second = (
        RandomForestClassifier(500, max_features=tried, random_state=seed)
        .fit(fitted.training.matrix, fitted.training.truth)
        .predict_proba(new)
        for seed in (0, 1)
    )
    assert np.abs(fitted.probabilities(new) - first).mean() < 1.3 * np.abs(second - first).mean()


@pytest.mark.parametrize("model", ["tree", "forest:trees=20", "adaboost", "boosting"])
def test_one_enormous_value_does_not_hide_a_predictor(model, fit):
    x = np.append(np.arange(200.0), 1e11)
    fitted = fit(model, {"x": x}, x > 120)
    assert np.array_equal(fitted.probabilities(fitted.training.matrix).argmax(axis=1), x > 120)


@pytest.mark.parametrize(("classes", "depth"), [(2, 1), (4, 2)])
def test_adaboost_gives_scikit_learns_verdicts_and_is_not_too_sure(classes, depth, fit, simulate):
    fitted = fit("adaboost", *simulate(400, classes=classes))
    matrix, truth = fitted.training.matrix, fitted.training.truth
    oracle = AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth), n_estimators=100, random_state=0)
    probabilities = fitted.probabilities(matrix)
    assert np.array_equal(probabilities.argmax(axis=1), oracle.fit(matrix, truth).predict(matrix))
    softer = probabilities**0.9 / (probabilities**0.9).sum(axis=1, keepdims=True)
    assert log_loss(truth, probabilities) < log_loss(truth, softer)


def test_weighted_boosting_on_its_own_bins_is_scikit_learns(train, simulate):
    training = train(*simulate(200, offset=-2), imbalance="weights")
    fitted = fit_model(parse_candidate("boosting:trees=20"), replace(training, class_factors=None))
    oracle = HistGradientBoostingClassifier(max_iter=20, max_depth=3, l2_regularization=1)
    oracle.fit(training.matrix, training.truth, sample_weight=training.weights)
    new = np.random.default_rng(1).normal(size=(99, 4))
    assert fitted.probabilities(new) == pytest.approx(oracle.predict_proba(new))


def test_boosting_follows_its_settings(fit, simulate):
    fitted = fit("boosting:trees=20,rate=0.3,depth=2", *simulate(300, classes=3))
    matrix, truth = fitted.training.matrix, fitted.training.truth
    oracle = HistGradientBoostingClassifier(max_iter=20, learning_rate=0.3, max_depth=2, l2_regularization=1)
    assert fitted.probabilities(matrix) == pytest.approx(oracle.fit(matrix, truth).predict_proba(matrix))
