"""Small simulated studies, with the numbers to check the window against."""

import numpy as np

from engine.run import Inputs
from engine.study import CrossValidation, ModelCandidate, ScoreCandidate, Study
from tests.tables import make_table

_random = np.random.default_rng(4)
ILL = _random.random(160) < 0.4
MARKER = _random.normal(50 + 12 * ILL, 10).round(1)
COLUMNS = {
    "outcome": np.where(ILL, "yes", "no"),
    "marker": MARKER,
    "age": _random.normal(60 + 4 * ILL, 9).round(),
    "sex": _random.choice(["female", "male"], len(ILL)),
}


def counts_at(threshold):
    """True negatives, false positives, false negatives and true positives of the marker."""
    return np.bincount(2 * ILL + (threshold <= MARKER), minlength=4).tolist()


def markers():
    candidates = (ScoreCandidate("marker", "marker"), ScoreCandidate("age", "age"))
    return Inputs(make_table(COLUMNS), Study("outcome", ("yes",), (), candidates))


def models(*names, validation=CrossValidation(3)):
    candidates = tuple(ModelCandidate(name, name) for name in names or ["logistic"])
    study = Study("outcome", ("yes",), ("marker", "age", "sex"), candidates, validation)
    return Inputs(make_table(COLUMNS), study)


def three_classes():
    columns = COLUMNS | {"outcome": np.array(["low", "middle", "high"])[ILL + (COLUMNS["age"] > 62) * 1]}
    study = Study("outcome", (), ("marker", "age"), (ModelCandidate("lda", "lda"),), CrossValidation(3))
    return Inputs(make_table(columns), study)
