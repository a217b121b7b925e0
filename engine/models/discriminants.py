"""Linear and quadratic discriminant analysis, shrunk towards a sphere where a covariance is singular."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description
from engine.models.axes import Axes
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training
from engine.models.calibration import softmax
from engine.models.linear.fitted import Linear
from engine.models.settings import Settings
from engine.notes import Note, Severity

LEAST_SHRINKAGE = 0.001

_SHRUNK = Note(
    "covariance-shrunk",
    Severity.INFO,
    "Within a class, some predictors are constant or follow from the others, or there are too few rows. "
    "The discriminant's covariance was shrunk so that it could be used.",
)


class _Covariance:
    """It has `variances` along `axes`, and `rest` in every other direction, so it is never formed in full."""

    def __init__(self, residuals: Floats, degrees_of_freedom: float, sphere: float) -> None:
        self.axes = Axes(residuals)
        squares = self.axes.squares
        self.variances, self.rest = squares / max(1, degrees_of_freedom), 1.0
        self.shrunk = len(squares) < residuals.shape[1]
        if self.shrunk:
            share = _shrinkage(self.variances, *residuals.shape)
            self.rest = share * sphere
            self.variances = (1 - share) * self.variances + self.rest

    def solve(self, rows: Floats) -> Floats:
        along = self.axes.along(rows)
        if not self.shrunk:
            return self.axes.back(along / self.variances)
        return self.axes.back(along * (1 / self.variances - 1 / self.rest)) + rows / self.rest

    def log_density(self, residuals: Floats) -> Floats:
        outside = residuals.shape[1] - len(self.variances)
        log_determinant = np.log(self.variances).sum() + outside * np.log(self.rest)
        return np.asarray((np.einsum("ij,ij->i", self.solve(residuals), residuals) + log_determinant) / -2)


def _shrinkage(variances: Floats, rows: int, columns: int) -> float:
    """The oracle approximating shrinkage of Chen, Wiesel, Eldar and Hero (2010)."""
    trace, squares = float(variances.sum()), float(variances @ variances)
    unevenness = (rows + 1) * (squares - trace**2 / columns)
    return float(np.clip((squares + trace**2) / unevenness, LEAST_SHRINKAGE, 1)) if unevenness > 0 else 1.0


def _class_moments(training: Training) -> tuple[Ints, Floats, Floats, Floats, float]:
    """The columns that vary, log priors, class means, residuals and their mean variance.

    Weights are the same within a class, so they change only the priors.
    """
    columns = training.encoding.contrasts
    columns = np.intersect1d(columns, np.flatnonzero(training.matrix.any(axis=0)))
    residuals = training.matrix[:, columns]
    members = training.truth == np.arange(len(training.classes))[:, None]
    means = members @ residuals / members.sum(axis=1, keepdims=True)
    residuals -= means[training.truth]
    variance = float(np.einsum("ij,ij->", residuals, residuals)) / max(1, residuals.size)
    log_priors = np.log(np.bincount(training.truth, training.weights))
    return columns, log_priors, means, residuals, max(variance, 0.01)


def _fit_linear(training: Training, _: Settings) -> Fitted:
    columns, log_priors, means, residuals, variance = _class_moments(training)
    covariance = _Covariance(residuals, len(residuals) - len(means), variance)
    slopes = np.zeros((len(means), training.matrix.shape[1]))
    slopes[:, columns] = covariance.solve(means)
    intercepts = log_priors - (slopes[:, columns] * means).sum(axis=1) / 2
    method = _method("linear", covariance.shrunk)

    def describe(fitted: Linear) -> Description:
        return fitted.description(method, "A discriminant's coefficients have no intervals or p-values.")

    return Linear(training, intercepts, slopes, describe, (_SHRUNK,) if covariance.shrunk else ())


def _fit_quadratic(training: Training, _: Settings) -> Fitted:
    columns, log_priors, means, residuals, variance = _class_moments(training)
    parts = (residuals[training.truth == code] for code in range(len(means)))
    covariances = [_Covariance(part, len(part) - 1, variance) for part in parts]

    def predict(matrix: Floats) -> Floats:
        matrix = matrix[:, columns]
        densities = [each.log_density(matrix - mean) for each, mean in zip(covariances, means, strict=True)]
        return training.at_real_prevalence(softmax(np.column_stack(densities) + log_priors))

    shrunk = any(covariance.shrunk for covariance in covariances)
    fitted = BlackBox(training, predict, _method("quadratic", shrunk))
    fitted.notes = (_SHRUNK,) if shrunk else ()
    return fitted


def _method(kind: str, shrunk: bool) -> str:
    return f"{kind} discriminant analysis{' with a shrunken covariance' if shrunk else ''}"


def _seconds(size: Size, _: Settings) -> float:
    return 0.001 + size.rows * size.columns * (1e-8 + 2e-10 * min(size.rows, size.columns))


LDA = Learner(
    "lda",
    "Linear discriminant",
    Group.CLASSIC,
    "Quick and steady in small samples, when the predictors are roughly bell-shaped.",
    (),
    _seconds,
    _fit_linear,
)

QDA = Learner(
    "qda",
    "Quadratic discriminant",
    Group.CLASSIC,
    "For classes that differ in spread as well as in mean. It needs many rows of each.",
    (),
    _seconds,
    _fit_quadratic,
)
