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
_MEMBERS = Members("members", "Members", "The models that are combined.", "lda+tree+svm")

VOTE = Ensemble(
    "vote",
    "Vote",
    Group.ENSEMBLES,
    "Lets several models vote, which evens out their mistakes.",
    (
        _MEMBERS,
        Choice(
            "voting",
            "Voting",
            "A soft vote averages the members' probabilities. A majority vote counts their verdicts.",
            "soft",
            (("soft", "soft"), ("majority", "majority")),
        ),
    ),
    _quick_seconds,
    _vote,
    learns=False,
)

STACK_LOGISTIC = Ensemble(
    "stack-logistic",
    "Logistic stack",
    Group.ENSEMBLES,
    "A logistic regression learns how far to trust each of several models.",
    (_MEMBERS,),
    _quick_seconds,
    _logistic_stack,
    learns=True,
)

STACK_FOREST = Ensemble(
    "stack-forest",
    "Forest stack",
    Group.ENSEMBLES,
    "A random forest learns when to trust each of several models.",
    (_MEMBERS,),
    _forest_seconds,
    _forest_stack,
    learns=True,
)
