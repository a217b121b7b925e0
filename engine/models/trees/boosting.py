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
_ROUNDS = Number("trees", "Trees", "Each tree corrects those before it.", 100, 1, 5000, whole=True)
_RATE = Number(
    "rate", "Learning rate", "A lower rate learns more cautiously and needs more trees.", 0.1, 0.001, 1
)
_DEPTH = Number("depth", "Depth", "How many questions each tree may ask in a row.", 1, 1, 20, whole=True)

ADABOOST = Learner(
    "adaboost",
    "AdaBoost",
    Group.TREES,
    "Adds small trees one by one, each concentrating on the rows that were missed so far.",
    (
        _ROUNDS,
        replace(_RATE, default=1.0),
        replace(_DEPTH, default=AUTOMATIC, automatic="From the number of classes"),
    ),
    _adaboost_seconds,
    _fit_adaboost,
)

BOOSTING = Learner(
    "boosting",
    "Gradient boosting",
    Group.TREES,
    "Often the most accurate on large tables, and quick on them too.",
    (_ROUNDS, _RATE, replace(_DEPTH, default=AUTOMATIC, automatic="From the number of rows")),
    _boosting_seconds,
    _fit_boosting,
)
