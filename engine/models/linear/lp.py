"""Logistic regression estimated by linear programming; one class against the rest for three or more."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Mask
from engine.descriptions import Description
from engine.models.axes import Axes, independent_columns
from engine.models.base import Fitted, Group, Learner, Size, Training
from engine.models.linear.estimation import estimate
from engine.models.linear.fitted import Linear
from engine.models.linear.logistic import collinear_notes
from engine.models.linear.programmes import least_shortfall, widest_margin
from engine.models.settings import Choice, Number, Settings
from engine.notes import Note, Severity

ZERO = 1e-7

_SEPARATED = Note(
    "lp-separated",
    Severity.INFO,
    "The classes are completely separated in the training rows, so the linear programme chose the "
    "boundary with the widest margin. Its probabilities are bounded, and are not estimates of risk.",
)
_COLLAPSED = Note(
    "lp-collapsed",
    Severity.INFO,
    "The plain linear programme gave nearly every row the same score, as it can when one class is rare. "
    "Each class's errors were weighted by the inverse of its size, and an intercept was fitted afterwards.",
)


@dataclass(frozen=True, eq=False)
class _Boundary:
    """`line` is the final intercept and slopes. `objective` and `beta` are for a margin of 1."""

    line: Floats
    objective: float
    beta: float
    note: Note | None = None


def _fit(training: Training, settings: Settings) -> Fitted:
    matrix, columns, class_count = training.matrix, training.encoding.contrasts, len(training.classes)
    dropped: tuple[str, ...] = ()
    if len(columns) < len(matrix):
        kept = independent_columns(matrix, columns)
        dropped, columns = training.encoding.names(np.setdiff1d(columns, kept)), kept
        basis: Floats = np.eye(len(columns))
    else:
        # Many coefficient vectors give the same scores; the shortest lies in the span of the rows.
        axes = Axes(matrix[:, columns])
        basis = axes.back(np.diag(np.sqrt(len(matrix) / axes.squares))).T
    design = np.vstack([np.ones(len(matrix)), basis.T @ matrix.T[columns]])
    weights = np.ones(len(matrix)) if training.weights is None else training.weights
    targets = range(1 if class_count == 2 else 0, class_count)
    boundaries = [_boundary(design, training.truth == code, weights, settings) for code in targets]
    intercepts, slopes = np.zeros(class_count), np.zeros((class_count, matrix.shape[1]))
    for code, boundary in zip(targets, boundaries, strict=True):
        intercepts[code], slopes[code, columns] = boundary.line[0], basis @ boundary.line[1:]
    notes = tuple(dict.fromkeys(boundary.note for boundary in boundaries if boundary.note))

    def describe(fitted: Linear) -> Description:
        ways = {_SEPARATED: "the widest margin", _COLLAPSED: "classes weighted equally"}
        used = dict.fromkeys(ways[b.note] if b.note else f"a {settings['scale']} scale" for b in boundaries)
        method = f"logistic regression by linear programming, with {' or '.join(used)}"
        method += ", each class against the rest" if class_count > 2 else ""
        bare = fitted.description(method, "Linear programming gives no intervals or p-values.")
        margin = float(settings["r"])
        fit = bare.fit | {"objective": margin * sum(boundary.objective for boundary in boundaries)}
        if class_count == 2 and _SEPARATED not in notes:
            fit["beta"] = boundaries[0].beta / margin
        return replace(bare, fit=fit, dropped=dropped)

    return Linear(training, intercepts, slopes, describe, notes + collinear_notes(dropped), class_count > 2)


def _boundary(design: Floats, positive: Mask, weights: Floats, settings: Settings) -> _Boundary:
    signs = np.where(positive, 1.0, -1.0)
    signed, delta = design * signs, float(settings["delta"])
    line, objective = least_shortfall(signed, weights)
    if objective < ZERO:
        return _Boundary(widest_margin(signed, _log_odds(delta)), 0.0, 1.0, _SEPARATED)
    margins, sizes = line @ signed, np.bincount(positive, weights)
    if _collapsed(margins[positive == sizes.argmin()], line):
        line, objective = least_shortfall(signed, weights * (sizes.mean() / sizes)[positive.astype(int)])
        scores = np.round(line @ design, 9)[:, None]
        intercepts, slopes = estimate(scores, np.arange(1), positive.astype(int), 2, weights).lines()
        line = line * slopes[1, 0]
        line[0] += intercepts[1]
        return _Boundary(line, objective, float(slopes[1, 0]), _COLLAPSED)
    beta = bounded_scale(margins, delta)
    # Without a row on the wrong side the likelihood has no maximum, so the bound has to serve.
    if settings["scale"] == "fitted" and margins.min() < -ZERO:
        beta = _likeliest_scale(margins, weights)
    return _Boundary(beta * line, objective, beta)


def bounded_scale(scores: Floats, delta: float) -> float:
    """The β that keeps the probability of every score within [1 − Δ, Δ]."""
    return _log_odds(delta) / float(np.abs(scores).max())


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _collapsed(rarer_margins: Floats, line: Floats) -> bool:
    """All slopes are zero, or so many that most of the rarer class sits on the other class's margin."""
    return bool(np.abs(line[1:]).max(initial=0) < ZERO or np.mean(np.abs(rarer_margins + 1) < ZERO) > 0.5)


def _likeliest_scale(margins: Floats, weights: Floats) -> float:
    from scipy.optimize import brentq
    from scipy.special import expit

    def score(beta: float) -> float:
        return float((weights * margins) @ expit(-beta * margins))

    if score(0) <= 0:
        return 0.0
    high = 1.0
    while score(high) > 0:
        high *= 2
    return float(brentq(score, 0, high))


def _seconds(size: Size, _: Settings) -> float:
    lines = 1 if size.classes == 2 else size.classes
    terms = min(size.rows, size.columns) + 1
    return lines * (0.005 + size.rows * terms * (2e-7 + 6e-9 * terms))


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
