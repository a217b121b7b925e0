import numpy as np
import pandas as pd
import pytest

from engine.models.base import INNER_FOLDS, InnerSplit, Training
from engine.models.catalogue import parse_candidate
from engine.models.encoding import Rows, learn_encoding
from engine.models.fitting import fit_model
from tests.tables import make_column


def training_of(columns, truth, rows=None, transforms=None, classes=None, balanced=False, **fields):
    """A training set from named arrays, with stratified inner splits."""
    made = tuple(make_column(name, values) for name, values in columns.items())
    truth = np.asarray(truth, int)
    classes = classes or tuple(str(code) for code in range(truth.max() + 1))

    def prepared(positions, **fields):
        encoding, matrix = learn_encoding(Rows(made, positions), transforms)
        own = truth[positions]

        def inner_splits():
            fold = np.empty(len(own), int)
            fold[np.lexsort((np.random.default_rng(0).random(len(own)), own))] = np.arange(len(own)) % INNER_FOLDS
            for number in np.unique(fold):
                inner, held_out = prepared(positions[fold != number]), positions[fold == number]
                yield InnerSplit(inner, inner.encoding.matrix(Rows(made, held_out)), truth[held_out])

        if balanced:
            factors = np.maximum(np.bincount(own, minlength=len(classes)), 1) / len(own) * len(classes)
            fields |= {"weights": 1 / factors[own], "class_factors": factors}
        return Training(matrix, own, classes, encoding, Rows(made, positions), 1, inner_splits, **fields)

    return prepared(np.arange(len(truth)) if rows is None else np.asarray(rows), **fields)


@pytest.fixture(scope="session")
def train():
    return training_of


@pytest.fixture(scope="session")
def fit():
    return lambda text, *data, **options: fit_model(parse_candidate(text), training_of(*data, **options))


@pytest.fixture(scope="session")
def encode():
    """The matrix of new cases, given as named arrays, for a fitted model."""

    def matrix(fitted, columns):
        made = tuple(make_column(name, columns[name]) for name in fitted.training.encoding.predictors)
        return fitted.training.encoding.matrix(Rows(made, np.arange(len(made[0].values))))

    return matrix


@pytest.fixture(scope="session")
def simulate():
    """Named normal columns, and classes that follow a logistic model of the first three."""

    def sample(rows=200, columns=4, classes=2, seed=0, strength=1.0, offset=0.0):
        random = np.random.default_rng(seed)
        x = random.normal(size=(rows, columns))
        slopes = np.random.default_rng(99).normal(size=(min(3, columns), classes)) * strength
        utility = x[:, :3] @ slopes + random.gumbel(size=(rows, classes))
        utility[:, -1] += offset
        return {f"x{at}": 10 * at + (at + 1) * x[:, at] for at in range(columns)}, utility.argmax(axis=1)

    return sample


@pytest.fixture(scope="session")
def clinic():
    """Skewed numbers, categories and missing values."""

    def sample(rows=300, classes=2, seed=0):
        random = np.random.default_rng(seed)
        age, crp = random.integers(20, 90, rows).astype(float), random.lognormal(2, 1, rows).round(1)
        sex, site = random.choice(["f", "m"], rows), random.choice(["east", "north", "west"], rows)
        risk = ((age - 55) / 20) ** 2 + np.log(crp + 0.1) + (sex == "m") + 2 * (site == "east")
        risk += random.logistic(size=rows)
        crp[:2], age[random.random(rows) < 0.05], site[random.random(rows) < 0.05] = 0, np.nan, ""
        truth = np.digitize(risk, np.quantile(risk, np.linspace(0.3, 1, classes + 1)[1:-1]))
        return {"age": age, "crp": crp, "sex": sex.tolist(), "site": site.tolist()}, truth

    return sample


@pytest.fixture(scope="session")
def spam(data):
    """Columns, truth and the training rows."""
    frame = pd.read_csv(data / "spamD.tsv", sep="\t")
    columns = {name: frame[name].to_numpy() for name in frame.columns[:57]}
    return columns, (frame.spam == "spam").to_numpy(int), np.flatnonzero(frame.rgroup >= 10)
