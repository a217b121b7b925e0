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
LOGISTIC_PENALISED = Learner(
    "logistic-penalised",
    "Penalised logistic regression",
    Group.REGRESSION,
    "For many predictors or few events: it shrinks the coefficients to limit overfitting.",
    (
        Choice(
            "penalty",
            "Penalty",
            "Ridge keeps every predictor. The lasso drops the weak ones. The elastic net is half of each.",
            "ridge",
            (("ridge", "ridge"), ("lasso", "lasso"), ("elastic-net", "elastic net")),
        ),
        Number(
            "strength",
            "Strength",
            "How hard the coefficients are pulled towards zero (λ).",
            AUTOMATIC,
            0.000001,
            10000,
            automatic="Chosen by cross-validation",
        ),
    ),
    _seconds,
    _fit,
)
