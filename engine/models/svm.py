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
SVM = Learner(
    "svm",
    "Support vector machine",
    Group.CLASSIC,
    "Finds a smooth, curved boundary. Often accurate, but slow beyond about 20,000 rows.",
    (
        Choice(
            "kernel",
            "Kernel",
            "The radial kernel allows a curved boundary, and the linear one a flat one.",
            "radial",
            (("radial", "radial"), ("linear", "linear")),
        ),
        Number("cost", "Cost (C)", "A higher cost follows the training rows more closely.", 1.0, 0.001, 1000),
        Number(
            "gamma",
            "Curvature (γ)",
            "A higher value lets the radial boundary bend more sharply.",
            AUTOMATIC,
            0.000001,
            100,
            automatic="From the number of predictors",
        ),
    ),
    _seconds,
    _fit,
)
