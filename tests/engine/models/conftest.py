import numpy as np
import pandas as pd
import pytest

from engine.models.catalogue import parse_candidate
from engine.models.encoding import Rows
from engine.models.fitting import fit_model
from engine.study import Imbalance
from engine.validation.preparation import Part, Preparation, prepare
from tests.tables import make_column


def training_of(
    columns, truth, rows=None, transforms=None, classes=None, imbalance="none", patient=None, best=None
):
    """A training set from named arrays, prepared as a run prepares it."""
    truth = np.asarray(truth, int)
    rows = np.arange(len(truth)) if rows is None else np.asarray(rows)
    patient = None if patient is None else np.asarray(patient)[rows]
    part = Part(
        tuple(make_column(name, values) for name, values in columns.items()),
        rows,
        truth[rows],
        classes or tuple(str(code) for code in range(truth.max() + 1)),
        patient,
        patient,
        1,
    )
    return prepare(part, Preparation(tuple((transforms or {}).items()), best, Imbalance(imbalance)))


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
