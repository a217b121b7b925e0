from dataclasses import replace
from engine.models.base import Ensemble, Group, Learner
from engine.models.settings import AUTOMATIC, Choice, Members, Number
from engine.notes import FourfoldError

DISTANCES = {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev", "cosine": "cosine"}
CRITERION = Choice(
    "criterion",
    "Split by",
    "How the purity of a split is measured.",
    "gini",
    (("gini", "Gini"), ("entropy", "entropy")),
)


def _fit(*_):
    raise FourfoldError("This model cannot be fitted yet.")


def _seconds(size, _):
    return 1e-7 * size.rows * size.columns


_fit_linear = _fit_quadratic = _fit_adaboost = _fit_boosting = _vote = _logistic_stack = _forest_stack = _fit
_adaboost_seconds = _boosting_seconds = _quick_seconds = _forest_seconds = _seconds
KNN = Learner(
    "knn",
    "Nearest neighbours",
    Group.CLASSIC,
    "Classes a case like the most similar known ones. Best with few predictors and many rows.",
    (
        Number(
            "k",
            "Neighbours (k)",
            "How many of the most similar rows vote.",
            AUTOMATIC,
            1,
            500,
            whole=True,
            automatic="Chosen from 1 to 15",
        ),
        Choice(
            "distance",
            "Distance",
            "How unlike two rows are, after each predictor is centred and scaled.",
            "euclidean",
            tuple(DISTANCES.items()),
        ),
    ),
    _seconds,
    _fit,
)
