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
NEURAL_NET = Learner(
    "neural-net",
    "Neural network",
    Group.CLASSIC,
    "Learns curves and interactions by itself. It needs many rows and is hard to explain.",
    (
        Number(
            "units", "Hidden units", "More units can learn a more intricate pattern.", 16, 1, 500, whole=True
        ),
        Number("decay", "Weight decay", "A higher decay gives a smoother model.", 1.0, 0, 1000),
    ),
    _seconds,
    _fit,
)
