"""Logistic regression by maximum likelihood; multinomial for three or more classes."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.descriptions import Description
from engine.models.base import Fitted, Group, Learner, Size, Training
from engine.models.linear.estimation import Solution, estimate
from engine.models.linear.fitted import Linear
from engine.models.linear.inference import estimate_on, fit_statistics, infer
from engine.models.linear.penalised import LOGISTIC_PENALISED
from engine.models.settings import Settings
from engine.notes import Note, Severity
from engine.wording import listed, quoted

# The information matrix grows with the square of this, and each step with its cube.
MOST_PARAMETERS = 3000

_RIDGE = {setting.name: setting.default for setting in LOGISTIC_PENALISED.settings}
_SEPARATED = Note(
    "separation",
    Severity.CAUTION,
    "The predictors separate the classes perfectly, at least in part of the training rows, so ordinary "
    "logistic regression has no answer. Firth's method was used. Look for a rare category or a predictor "
    "that gives the outcome away.",
)


def collinear_notes(dropped: tuple[str, ...]) -> tuple[Note, ...]:
    text = (
        f"The regression left out {listed([quoted(name) for name in dropped])}: "
        f"{'it is' if len(dropped) == 1 else 'each is'} constant in the training rows, or follows exactly "
        "from the other predictors."
    )
    return (Note("collinear", Severity.INFO, text),) if dropped else ()


def _fit(training: Training, _: Settings) -> Fitted:
    columns, class_count = training.encoding.contrasts, len(training.classes)
    size = Size(training.real_count, len(columns), class_count)
    if _too_many(size):
        fitted = LOGISTIC_PENALISED.fit(training, _RIDGE)
        text = (
            f"{_parameters(size):,} coefficients are too many for ordinary logistic "
            f"regression on {training.real_count:,} rows, so a ridge penalty was used. There are no p-values."
        )
        fitted.notes = (Note("more-parameters-than-rows", Severity.CAUTION, text), *fitted.notes)
        return fitted
    solution = estimate(training.matrix, columns, training.truth, class_count, training.weights)
    dropped = training.encoding.names(np.setdiff1d(columns, solution.problem.columns))
    notes = (*([_SEPARATED] if solution.firth else []), *collinear_notes(dropped))
    return Linear(training, *solution.lines(), partial(_describe, solution, dropped), notes)


def _describe(solution: Solution, dropped: tuple[str, ...], fitted: Linear) -> Description:
    training = fitted.training
    kind = "multinomial logistic regression" if len(training.classes) > 2 else "logistic regression"
    method = f"{kind} by {'Firth’s penalised' if solution.firth else 'maximum'} likelihood"
    plain = solution
    if training.class_factors is not None:
        plain = (
            estimate_on(training, np.ones(training.real_count, bool), solution.problem.columns) or solution
        )
    coefficients, inference = infer(training, plain)
    bare = fitted.description(method, inference)
    fit = fit_statistics(training, plain) | bare.fit
    return replace(bare, coefficients=coefficients or bare.coefficients, fit=fit, dropped=dropped)


def _parameters(size: Size) -> int:
    return (size.columns + 1) * (size.classes - 1)


def _too_many(size: Size) -> bool:
    return _parameters(size) > min(size.rows, MOST_PARAMETERS)


def _seconds(size: Size, _: Settings) -> float:
    if _too_many(size):
        return LOGISTIC_PENALISED.seconds(size, _RIDGE)
    parameters = _parameters(size)
    plain = 0.003 + (size.rows + parameters) * parameters * (2e-8 + 5e-10 * parameters)
    # Among several classes one is often separated, and Firth's estimate takes many more steps.
    return plain if size.classes == 2 else plain + min(30 * plain, 1)


LOGISTIC = Learner(
    "logistic",
    "Logistic regression",
    Group.REGRESSION,
    "The standard clinical model: odds ratios, and an equation that others can use.",
    (),
    _seconds,
    _fit,
)
