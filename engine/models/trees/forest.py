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
_TREES = Number(
    "trees", "Trees", "More trees give steadier results and take longer.", 500, 1, 5000, whole=True
)
_LEAF = Number(
    "leaf", "Smallest leaf", "The fewest training rows that a leaf may hold.", 1, 1, 10000, whole=True
)

BAGGING = Learner(
    "bagging",
    "Bagged trees",
    Group.TREES,
    "Averages trees grown on resamples of the rows. Steadier than one tree.",
    (replace(_TREES, default=100), CRITERION, _LEAF),
    _seconds,
    _fit,
)

FOREST = Learner(
    "forest",
    "Random forest",
    Group.TREES,
    "Accurate on most tables without tuning. It finds curves and interactions by itself.",
    (
        _TREES,
        CRITERION,
        _LEAF,
        Number(
            "tried",
            "Predictors tried",
            "How many predictors, drawn at random, compete for each split.",
            AUTOMATIC,
            1,
            50000,
            whole=True,
            automatic="Square root of their number",
        ),
    ),
    _seconds,
    _fit,
)
