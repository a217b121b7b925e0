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
LOGISTIC_LP = Learner(
    "logistic-lp",
    "Logistic regression by linear programming",
    Group.REGRESSION,
    "An alternative estimate that still exists when the classes are completely separated.",
    (
        Choice(
            "scale",
            "Probability scale",
            "Fitted gives the likeliest probabilities. Bounded keeps the training rows' within the bound.",
            "fitted",
            (("fitted", "fitted"), ("bounded", "bounded")),
        ),
        Number(
            "delta",
            "Bound (Δ)",
            "The highest probability of a training row, on the bounded scale or when classes are separated.",
            0.999,
            0.6,
            0.999999,
        ),
        Number(
            "r",
            "Margin (r)",
            "How far each row should lie from the boundary. It scales the objective and not the model.",
            1.0,
            0.0001,
            10000,
        ),
    ),
    _seconds,
    _fit,
)
