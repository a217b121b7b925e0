"""What must hold of every model, whatever it is."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import log_loss

from engine.descriptions import Form, Link
from engine.models.base import Learner
from engine.models.catalogue import MODELS
from engine.notes import FourfoldError
from engine.study import Transform

FEWER_TREES = {"forest": "forest:trees=60", "bagging": "bagging:trees=40", "boosting": "boosting:trees=40"}
LEARNERS = [FEWER_TREES.get(name, name) for name, model in MODELS.items() if isinstance(model, Learner)]
VARIANTS = ["logistic-penalised:penalty=lasso", "svm:kernel=linear", "knn:distance=cosine"]
LINEAR = ["logistic", "logistic-lp", "logistic-penalised", "logistic-penalised:penalty=elastic-net", "lda"]
CURVED = {"age": Transform.SPLINE, "crp": Transform.LOG}

every_model = pytest.mark.parametrize("model", LEARNERS + VARIANTS)


def checked(fitted, matrix=None):
    """The probabilities, once it is seen that they are valid and that the model can explain itself."""
    matrix = fitted.training.matrix if matrix is None else matrix
    probabilities = fitted.probabilities(matrix)
    assert probabilities.shape == (len(matrix), len(fitted.training.classes))
    assert (probabilities >= 0).all()
    assert probabilities.sum(axis=1) == pytest.approx(1, abs=1e-6)
    assert fitted.describe().method
    fitted.reason(matrix[0])
    return probabilities


@every_model
@pytest.mark.parametrize("classes", [2, 3])
def test_it_learns_from_categories_missing_values_logs_and_splines(model, classes, fit, encode, clinic):
    fitted = fit(model, *clinic(400, classes), transforms=CURVED)
    new, truth = clinic(1000, classes, seed=1)
    accuracy = np.mean(checked(fitted, encode(fitted, new)).argmax(axis=1) == truth)
    assert accuracy > np.bincount(truth).max() / len(truth) + 0.02


@every_model
def test_the_same_seed_gives_the_same_model_and_leaves_the_rows_alone(model, fit, train, clinic):
    first, second = (fit(model, *clinic(80, 3)) for _ in range(2))
    matrix = train(*clinic(80, 3)).matrix
    assert np.array_equal(first.training.matrix, matrix)
    assert np.array_equal(first.probabilities(matrix), second.probabilities(matrix))
    assert first.probabilities(matrix[7:8]) == pytest.approx(first.probabilities(matrix)[7:8], abs=1e-6)


@every_model
@pytest.mark.parametrize("imbalance", ["weights", "smote"])
def test_balancing_leaves_the_mean_risk_near_the_prevalence(model, imbalance, fit, encode, simulate):
    columns, truth = simulate(500, offset=-3.5, strength=0.7)
    fitted = fit(model, columns, truth, imbalance=imbalance)
    risk = fitted.probabilities(encode(fitted, simulate(2000, seed=1)[0]))[:, 1]
    assert truth.mean() < 0.15
    assert risk.mean() == pytest.approx(truth.mean(), abs=0.06)


@every_model
@pytest.mark.parametrize("imbalance", ["weights", "borderline-smote"])
def test_balancing_works_with_patients_and_a_class_of_one(model, imbalance, fit, clinic):
    columns, truth = clinic(60, 2)
    truth[0] = 2
    checked(fit(model, columns, truth, imbalance=imbalance, patient=np.arange(60) // 2))


@every_model
@pytest.mark.parametrize("truth", [[0, 1], [0, 0, 1], [0, 1, 2], [0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2, 2]])
def test_a_handful_of_rows_is_enough(model, truth, fit):
    checked(fit(model, {"x": np.arange(len(truth)), "sex": ["f", "m", "", "m"] * 2}, truth))


@every_model
@pytest.mark.parametrize("classes", [2, 3])
def test_more_columns_than_rows_are_learned_from(model, classes, fit):
    truth = np.arange(90) % classes
    values = np.random.default_rng(0).normal(size=(600, 90))
    values[:90] += 2.5 * (truth == np.arange(90)[:, None] % classes)
    columns = {f"gene {at}": row for at, row in enumerate(values)}
    fitted = fit(model, columns, truth, rows=np.arange(45))
    held_out = (values.T[45:] - fitted.training.encoding.centre) / fitted.training.encoding.scale
    assert np.mean(checked(fitted, held_out).argmax(axis=1) == truth[45:]) > 1 / classes + 0.15


@every_model
def test_predictors_that_say_nothing_give_the_prevalence(model, fit):
    truth = (np.arange(60) % 3 == 0).astype(int)
    columns = {"constant": np.full(60, 0.1), "empty": np.full(60, np.nan), "one": ["a"] * 60, "no": [""] * 60}
    assert checked(fit(model, columns, truth))[:, 1] == pytest.approx(1 / 3, abs=0.07)


@every_model
def test_constant_empty_and_repeated_columns_do_no_harm(model, fit, encode, simulate):
    def cluttered(columns):
        rows = len(columns["x0"])
        return columns | {"twin": 2 * columns["x0"], "same": np.ones(rows), "empty": np.full(rows, np.nan)}

    (columns, truth), (new, new_truth) = simulate(300), simulate(1000, seed=1)
    plain, other = fit(model, columns, truth), fit(model, cluttered(columns), truth)
    errors = [np.mean((checked(f, encode(f, cluttered(new)))[:, 1] - new_truth) ** 2) for f in (plain, other)]
    assert errors[1] < errors[0] + 0.02


@every_model
def test_units_do_not_matter(model, fit, simulate):
    columns, truth = simulate(100)
    rescaled = {
        name: values * 2.0**power
        for (name, values), power in zip(columns.items(), (-600, -30, 40, 600), strict=True)
    }
    assert checked(fit(model, rescaled, truth)) == pytest.approx(
        checked(fit(model, columns, truth)), abs=1e-6
    )


@every_model
def test_new_cases_may_hold_an_unknown_level_or_an_extreme_value(model, fit, encode, clinic):
    fitted = fit(model, *clinic(100, 3), transforms=CURVED)
    new = {"age": [1e6, np.nan, -5], "crp": [-1, 1e12, np.inf], "sex": ["x", "", "F"], "site": ["moon"] * 3}
    checked(fitted, encode(fitted, new))


@every_model
def test_a_class_without_training_rows_gets_no_probability(model, fit, simulate):
    columns, truth = simulate(60)
    fitted = fit(model, columns, 2 * truth, classes=("a", "b", "c"))
    assert np.array_equal(checked(fitted)[:, ::2], checked(fit(model, columns, truth)))
    assert fitted.describe().classes == ("a", "c")


def test_one_class_is_refused(fit):
    with pytest.raises(FourfoldError, match="only one class"):
        fit("forest", {"x": [1, 2, 3]}, [1, 1, 1])


@pytest.mark.parametrize("model", ["tree", "svm", "logistic-penalised"])
def test_tuning_by_patient_is_not_fooled_by_near_copies(model, fit):
    losses = []
    for seed in range(5):
        random, patient = np.random.default_rng(seed), np.arange(200) // 5
        values = random.normal(size=(20, 80))[:, np.arange(400) // 5] + random.normal(0, 0.01, (20, 400))
        truth = np.arange(400) // 5 % 2
        columns = {str(at): row for at, row in enumerate(values)}
        fitted = fit(model, columns, truth, rows=np.arange(200), patient=np.append(patient, patient + 40))
        new = (values.T[200:] - fitted.training.encoding.centre) / fitted.training.encoding.scale
        losses.append(log_loss(truth[200:], fitted.probabilities(new).clip(0.01, 0.99)[:, 1]))
    assert np.mean(losses) < math.log(2) + 0.15


def term_by_hand(term, coding, raw):
    if term.form is Form.LEVEL:
        return float((raw or coding.fill_level) == term.level)
    value = coding.fill if math.isnan(raw) else raw
    if term.form is Form.LOG:
        return math.log(value + coding.shift)
    if term.knot is None:
        return value
    formula = term.definition.replace("−", "-").replace("×", "*").replace("³", "**3")
    return eval(formula, {term.predictor: value})


@pytest.mark.parametrize("model", LINEAR)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("imbalance", ["none", "smote"])
def test_the_equation_by_hand_gives_the_probabilities(model, classes, imbalance, fit, clinic):
    columns, truth = clinic(150, classes)
    fitted = fit(model, columns, truth, transforms=CURVED, imbalance=imbalance)
    equation = fitted.describe().equation
    codings = {coding.predictor: coding for coding in equation.codings}
    terms = [
        [term_by_hand(t, codings[t.predictor], raw) for raw in columns[t.predictor]] for t in equation.terms
    ]
    z = np.array([line.intercept + np.dot(line.weights, terms) for line in equation.lines]).T
    expected = {
        Link.LOGISTIC: np.hstack([expit(-z), expit(z)]),
        Link.SOFTMAX: softmax(z, axis=1),
        Link.ONE_AGAINST_REST: expit(z) / expit(z).sum(axis=1, keepdims=True),
    }[equation.link]
    assert fitted.probabilities(fitted.training.matrix[:150]) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("model", "classes"), [("logistic", 2), ("logistic", 3), ("logistic-lp", 2), ("lda", 3)]
)
def test_contributions_add_up_to_the_log_odds(model, classes, fit, clinic):
    fitted = fit(model, *clinic(150, classes), transforms=CURVED)
    case = fitted.training.matrix[5]
    reason, probabilities = fitted.reason(case), fitted.probabilities(case[None])[0]
    odds = probabilities[int(reason.for_class)] / probabilities[int(reason.against_class)]
    assert {part.predictor for part in reason.contributions} == {"age", "crp", "sex", "site"}
    assert reason.baseline + sum(part.log_odds for part in reason.contributions) == pytest.approx(
        math.log(odds)
    )


def test_listing_the_models_loads_no_heavy_library():
    code = "import sys, engine.models.catalogue; print({'sklearn', 'scipy', 'pandas'} & set(sys.modules))"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
