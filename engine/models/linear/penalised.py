"""Ridge, lasso and elastic-net logistic regression, with the strength chosen by inner cross-validation."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description, TuningCurve
from engine.models.axes import columns_of
from engine.models.base import Fitted, Group, Learner, Size, Training
from engine.models.calibration import softmax
from engine.models.linear.elastic_net import ElasticNet, Path
from engine.models.linear.fitted import Linear
from engine.models.settings import AUTOMATIC, Choice, Number, Settings
from engine.models.tuning import first_lowest, plain, pooled
from engine.wording import significant

LASSO_SHARES = {"ridge": 0.0, "elastic-net": 0.5, "lasso": 1.0}
STRENGTHS = 16
TUNING_TOLERANCE = 1e-4
FINAL_TOLERANCE = 1e-7


def _fit(training: Training, settings: Settings) -> Fitted:
    share, net = LASSO_SHARES[str(settings["penalty"])], _net(training)
    strengths, curve = _strengths(training, net, share), None
    if settings["strength"] == AUTOMATIC:
        curve = _tune(training, strengths, share)
        strength = curve.chosen if curve else float(strengths[STRENGTHS // 2])
    else:
        strength = float(settings["strength"])
    intercepts, used_slopes = net.path(np.array([strength]), share, FINAL_TOLERANCE).last()
    slopes = np.zeros((len(intercepts), training.matrix.shape[1]))
    slopes[:, training.encoding.contrasts] = used_slopes

    def describe(fitted: Linear) -> Description:
        method = f"{settings['penalty']} logistic regression with λ = {significant(strength)}"
        method += ", chosen by inner cross-validation" if curve else ""
        inference = "The penalty shrinks the coefficients on purpose, so they have no intervals or p-values."
        return replace(fitted.description(method, inference), tuning=curve)

    return Linear(training, intercepts, slopes, describe)


def _net(training: Training) -> ElasticNet:
    matrix = columns_of(training.matrix, training.encoding.contrasts)
    return ElasticNet(matrix, training.truth, len(training.classes), training.weights)


def _strengths(training: Training, net: ElasticNet, share: float) -> Floats:
    """From a model that is nearly empty to one that is nearly unpenalised."""
    rows, columns = training.matrix.shape
    if share == 0:
        return np.geomspace(10, 0.02 / rows, STRENGTHS) * max(1, columns / rows)
    strongest = max(net.strongest_lasso(), 1e-6) / share
    return np.geomspace(strongest, strongest * (0.01 if columns > rows else 0.001), STRENGTHS)


def _tune(training: Training, strengths: Floats, share: float) -> TuningCurve | None:
    seen, held_out, sizes = [], [], []
    for split in training.inner_splits():
        inner = split.training
        path = _net(inner).path(strengths, share, TUNING_TOLERANCE)
        seen.append(_log_losses(inner, path, inner.matrix, inner.truth[: inner.real_count]))
        held_out.append(_log_losses(inner, path, split.matrix, split.truth))
        sizes.append(len(split.truth))
    if not sizes:
        return None
    losses, errors = pooled(held_out, sizes)
    return TuningCurve(
        "Strength of the penalty (λ)",
        "Log loss",
        plain(strengths[::-1]),
        plain(np.mean(seen, axis=0)[::-1]),
        plain(losses[::-1]),
        plain(errors[::-1]),
        float(strengths[first_lowest(losses)]),
        log_axis=True,
    )


def _log_losses(training: Training, path: Path, matrix: Floats, truth: Ints) -> Floats:
    """At each strength, of as many rows as `truth` has."""
    matrix, rows, losses = columns_of(matrix, training.encoding.contrasts), np.arange(len(truth)), []
    for log_odds in path.log_odds(matrix):
        probabilities = training.at_real_prevalence(softmax(log_odds))
        # The floor stops a class that the training rows lack from deciding the choice.
        losses.append(-np.log(np.maximum(probabilities[rows, truth], 1e-6)).mean())
    return np.array(losses)


def _seconds(size: Size, settings: Settings) -> float:
    fits = (6 * STRENGTHS if settings["strength"] == AUTOMATIC else 4) * (size.classes - 1)
    each = 0.0008 + 1.5e-8 * size.rows * (min(size.rows, size.columns) + 20)
    return fits * each * (1 if settings["penalty"] == "ridge" else 4) + 2e-7 * size.rows * size.columns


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
