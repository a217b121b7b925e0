import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss


def oracle(training, strength, lasso_share):
    solver = "saga" if lasso_share else "lbfgs"
    cost = 1 / (strength * len(training.truth))
    model = LogisticRegression(
        C=cost, l1_ratio=lasso_share, solver=solver, tol=1e-8, max_iter=5000, random_state=0
    )
    return model.fit(training.matrix, training.truth, training.weights)


@pytest.mark.parametrize(("penalty", "share"), [("ridge", 0), ("elastic-net", 0.5), ("lasso", 1)])
@pytest.mark.parametrize(("rows", "columns", "classes"), [(200, 8, 2), (200, 8, 3), (40, 150, 2)])
@pytest.mark.parametrize("imbalance", ["none", "weights"])
def test_a_fixed_strength_matches_scikit_learn(
    penalty, share, rows, columns, classes, imbalance, fit, simulate
):
    text = f"logistic-penalised:penalty={penalty},strength=0.05"
    fitted = fit(text, *simulate(rows, columns, classes), imbalance=imbalance)
    training = fitted.training
    model = oracle(training, 0.05, share)
    expected = training.at_real_prevalence(model.predict_proba(training.matrix))
    assert fitted.probabilities(training.matrix) == pytest.approx(expected, abs=1e-4)
    assert len(fitted.describe().equation.terms) == model.coef_.any(axis=0).sum()


def test_the_strength_with_the_lowest_inner_log_loss_is_chosen_and_there_are_no_p_values(fit, simulate):
    fitted = fit("logistic-penalised", *simulate(100, 20))
    description = fitted.describe()
    curve, losses = description.tuning, 0
    for split in fitted.training.inner_splits():
        each = [
            oracle(split.training, strength, 0).predict_proba(split.matrix) for strength in curve.values[5:]
        ]
        losses += np.array([log_loss(split.truth, found, normalize=False) for found in each]) / 100
    assert curve.held_out[5:] == pytest.approx(losses, abs=2e-3)
    assert curve.chosen == curve.values[np.argmin(curve.held_out)]
    assert curve.values[0] < curve.chosen < curve.values[-1]
    assert {(c.p, c.estimate.low) for c in description.coefficients} == {(None, None)}
