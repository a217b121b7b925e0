import numpy as np
import pytest
from sklearn.feature_selection import f_classif

from engine.study import Imbalance
from engine.validation.preparation import Part, Preparation, prepare
from tests.engine.validation.studies import run_of
from tests.tables import make_table


def prepared(columns, truth, **options):
    classes = tuple(map(str, range(truth.max() + 1)))
    part = Part(make_table(columns).columns, np.arange(len(truth)), truth, classes, None, None, 0)
    return prepare(part, Preparation(**options))


def rare_outcome(rows):
    random = np.random.default_rng(0)
    truth = (random.random(rows) < 0.1).astype(int)
    columns = {
        "marker": random.normal(size=rows) + truth,
        "male": random.integers(2, size=rows),
        "ward": random.choice(["day", "gen", "icu"], rows),
    }
    return columns, truth


@pytest.mark.parametrize("classes", [2, 4])
def test_numbers_are_selected_as_the_analysis_of_variance_ranks_them(classes):
    random = np.random.default_rng(classes)
    values, truth = (
        random.normal(size=(80, 50)) * random.uniform(1, 99, 50),
        random.integers(classes, size=80),
    )
    training = prepared({str(at): each for at, each in enumerate(values.T)}, truth, select_best=7)
    assert set(map(int, training.encoding.predictors)) == set(np.argsort(-f_classif(values, truth)[0])[:7])


def test_many_levels_alone_do_not_get_a_category_selected():
    columns, truth = rare_outcome(400)
    columns["street"] = np.random.default_rng(1).integers(90, size=400).astype(str)
    assert prepared(columns, truth, select_best=1).encoding.predictors == ("marker",)


@pytest.mark.parametrize("method", [Imbalance.SMOTE, Imbalance.BORDERLINE_SMOTE])
def test_synthetic_rows_even_the_classes_lie_between_real_ones_and_have_real_categories(method):
    columns, truth = rare_outcome(300)
    training = prepared(columns, truth, imbalance=method)
    real, made = training.matrix[:300], training.matrix[300:]
    assert np.ptp(np.bincount(training.truth)) == 0
    assert real[truth == 1, 0].min() <= made[:, 0].min() <= made[:, 0].max() <= real[truth == 1, 0].max()
    assert not set(made[:, 0]) & set(real[:, 0])
    assert set(map(tuple, made[:, 1:])) <= set(map(tuple, real[:, 1:]))


def test_weights_give_each_class_the_same_total():
    columns, truth = rare_outcome(300)
    assert np.bincount(truth, prepared(columns, truth, imbalance=Imbalance.WEIGHTS).weights) == pytest.approx(
        150
    )


@pytest.mark.parametrize("method", [Imbalance.WEIGHTS, Imbalance.SMOTE, Imbalance.BORDERLINE_SMOTE])
def test_after_balancing_the_mean_risk_is_the_real_prevalence(method):
    columns, truth = rare_outcome(1000)
    run = run_of(columns | {"y": np.where(truth, "yes", "no")}, "logistic", "lda", imbalance=method)
    for scores in run.predictions.scores.values():
        assert scores.held_out.mean() == pytest.approx(truth.mean(), abs=0.02)
