"""Votes and stacks. They merge their members' probabilities, and never fit a member themselves."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description, MemberWeight
from engine.models.base import Combined, Ensemble, Group, MemberScores, Size
from engine.models.calibration import softmax
from engine.models.settings import Choice, Members, Settings
from engine.models.trees.forest import Forest
from engine.models.trees.growing import Grower, growing_seconds
from engine.notes import FourfoldError
from engine.wording import listed

# A member that says 0 or 1 is not taken to be surer than this.
LEAST_PROBABILITY = 0.001
STACK_TREES = 500
STACK_LEAF = 5


class _Merged(Combined):
    """`merge` takes probabilities of shape (members, rows, classes)."""

    def __init__(
        self,
        scores: MemberScores,
        merge: Callable[[Floats], Floats],
        method: str,
        weights: Floats,
        weighting: str,
        are_coefficients: bool = False,
    ) -> None:
        self._scores, self._merge, self._method = scores, merge, method
        self._weights, self._weighting, self._are_coefficients = weights, weighting, are_coefficients

    def probabilities(self, members: Sequence[Floats]) -> Floats:
        return self._merge(np.array(members))

    def describe(self) -> Description:
        scores, weights = self._scores, self._weights
        shares = weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
        members = tuple(
            MemberWeight(name, float(share), float(weight) if self._are_coefficients else None)
            for name, share, weight in zip(scores.names, shares, weights, strict=True)
        )
        method = f"{self._method} {listed(scores.names, len(scores.names))}"
        return Description(
            method, scores.predictors, classes=scores.classes, members=members, weighting=self._weighting
        )


def _vote(scores: MemberScores, settings: Settings) -> Combined:
    def merge(members: Floats) -> Floats:
        soft: Floats = members.mean(axis=0)
        if settings["voting"] == "soft":
            return soft
        verdicts = members[..., 1] >= 0.5 if len(scores.classes) == 2 else members.argmax(axis=2)
        votes: Floats = (verdicts[..., None] == np.arange(len(scores.classes))).mean(axis=0)
        # The mean probability settles a tied vote, and is too small to overturn any other.
        tied = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1, keepdims=True) > 1
        return np.where(tied, 0.999 * votes + 0.001 * soft, votes)

    method = f"a {settings['voting']} vote of"
    return _Merged(scores, merge, method, np.ones(len(scores.names)), "Every member has an equal say.")


def _logistic_stack(scores: MemberScores, _: Settings) -> Combined:
    """A logistic regression on the members' log-probabilities, with an intercept for each class.

    A member has one weight, shared by the classes. It is positive, and a standard normal prior centres it
    on an equal share; members are so alike that free weights would swing wildly.
    """
    from scipy.optimize import minimize

    held_out, truth = _complete(scores)
    count, _rows, classes = held_out.shape
    observed, equal = np.eye(classes)[truth], np.append(np.full(count, 1 / count), np.zeros(classes))
    stiffness = np.append(np.ones(count), np.full(classes, 0.1))

    def logs_of(members: Floats) -> Floats:
        return np.log(np.maximum(members, LEAST_PROBABILITY))

    def combined(parameters: Floats, logs: Floats) -> Floats:
        return softmax(np.tensordot(parameters[:count], logs, 1) + parameters[count:])

    def objective(parameters: Floats, logs: Floats) -> tuple[float, Floats]:
        probabilities, pull = combined(parameters, logs), stiffness * (parameters - equal)
        residuals = probabilities - observed
        loss = (
            -np.log(np.maximum(probabilities[observed > 0], 1e-300)).sum() + pull @ (parameters - equal) / 2
        )
        return float(loss), np.append(np.tensordot(logs, residuals), residuals.sum(axis=0)) + pull

    bounds = [(0.001, None)] * count + [(None, None)] * classes
    best = minimize(objective, equal, (logs_of(held_out),), "L-BFGS-B", jac=True, bounds=bounds).x
    return _Merged(
        scores,
        lambda members: combined(best, logs_of(members)),
        "a logistic regression stacked on the inner held-out scores of",
        best[:count],
        "Each member's share of the weight given to the members' log-odds.",
        are_coefficients=True,
    )


def _forest_stack(scores: MemberScores, _: Settings) -> Combined:
    held_out, truth = _complete(scores)

    def features(members: Floats) -> Floats:
        return np.hstack(list(members[..., 1:] if len(scores.classes) == 2 else members))

    matrix = features(held_out)
    leaf, tried = min(STACK_LEAF, max(1, len(truth) // 10)), math.isqrt(matrix.shape[1])
    forest = Forest(
        Grower(matrix, truth, len(scores.classes), scores.seed, leaf=leaf, tried=tried), STACK_TREES
    )

    return _Merged(
        scores,
        lambda members: forest.probabilities(features(members)),
        f"a random forest of {STACK_TREES} trees stacked on the inner held-out scores of",
        forest.gains.reshape(len(held_out), -1).sum(axis=1),
        "Each member's share of the forest's gain in purity.",
    )


def _complete(scores: MemberScores) -> tuple[Floats, Ints]:
    held_out = np.array(scores.held_out)
    rows = ~np.isnan(held_out).any(axis=(0, 2))
    if len(np.unique(scores.truth[rows])) < 2:
        raise FourfoldError("There are too few rows of each class to learn a stack from. Use a vote instead.")
    return held_out[:, rows], scores.truth[rows]


def _quick_seconds(size: Size, _: Settings) -> float:
    return 0.003 + 2e-6 * size.rows * size.classes


def _forest_seconds(size: Size, _: Settings) -> float:
    return STACK_TREES * growing_seconds(0.632 * size.rows, size.classes)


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
