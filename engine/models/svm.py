"""A support vector machine, with probabilities calibrated on inner held-out rows."""

from itertools import combinations

import numpy as np

from engine.arrays import Floats
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training, as_shares
from engine.models.calibration import platt
from engine.models.settings import AUTOMATIC, Choice, Number, Settings
from engine.wording import significant

# A matrix product fills the whole kernel sooner than libsvm works out the part that it needs, but it
# takes 8 bytes for each pair of rows, and does not pay for few columns.
ROWS_FOR_WHOLE_KERNEL = 6000
COLUMNS_FOR_WHOLE_KERNEL = 10
BLOCK_CELLS = 500_000
CACHED_CELLS = 50_000


class _Machine:
    """One boundary for each pair of classes, in the order of `combinations`.

    It writes the whole kernel to `scratch` if that fits. Fresh memory would cost more than the arithmetic.
    """

    def __init__(self, training: Training, settings: Settings, scratch: Floats) -> None:
        from sklearn import config_context
        from sklearn.svm import SVC

        matrix, self._radial = np.ascontiguousarray(training.matrix), settings["kernel"] == "radial"
        spread = max(float(matrix.var(axis=0).sum()), 1e-9)
        self.gamma = 1 / spread if settings["gamma"] == AUTOMATIC else float(settings["gamma"])
        whole, inputs = len(matrix) ** 2 <= len(scratch), matrix
        if whole:
            inputs = self._kernel(matrix, matrix, scratch[: len(matrix) ** 2].reshape(len(matrix), -1))
        kernel = "precomputed" if whole else "rbf" if self._radial else "linear"
        machine = SVC(C=settings["cost"], kernel=kernel, gamma=self.gamma, random_state=0)
        with config_context(assume_finite=True, skip_parameter_validation=True):
            machine.fit(inputs, training.truth, training.weights)
        self._support = matrix[machine.support_]
        pairs = list(combinations(range(len(training.classes)), 2))
        self._weights, self._intercepts = (
            np.zeros((len(self._support), len(pairs))),
            np.full(len(pairs), np.nan),
        )
        owner, present = training.truth[machine.support_], machine.classes_.tolist()
        # scikit-learn's values favour the later of two classes, but the earlier of each pair among more.
        sign = 1 if len(present) == 2 else -1
        for (first, second), intercept in zip(combinations(present, 2), machine.intercept_, strict=True):
            pair = pairs.index((first, second))
            for code, row in ((first, present.index(second) - 1), (second, present.index(first))):
                self._weights[owner == code, pair] = sign * machine.dual_coef_[row, owner == code]
            self._intercepts[pair] = sign * intercept

    def decisions(self, matrix: Floats) -> Floats:
        """Of shape (rows, pairs), in favour of the later class; NaN for a pair with an absent class."""
        step = min(len(matrix), max(200, BLOCK_CELLS // len(self._support)))
        values, kernel = np.empty((len(matrix), len(self._intercepts))), np.empty((step, len(self._support)))
        for start in range(0, len(matrix), step):
            block = matrix[start : start + step]
            values[start : start + step] = (
                self._kernel(block, self._support, kernel[: len(block)]) @ self._weights
            )
        values += self._intercepts
        return values

    def _kernel(self, rows: Floats, others: Floats, kernel: Floats) -> Floats:
        if not self._radial:
            return np.matmul(rows, others.T, out=kernel)
        # −γ‖a − b‖² as one product, in single precision: libsvm keeps no more of the kernel than that.
        left = np.column_stack([2 * rows, -np.einsum("ij,ij->i", rows, rows), -np.ones(len(rows))])
        right = np.column_stack([others, np.ones(len(others)), np.einsum("ij,ij->i", others, others)]).T
        left *= self.gamma
        np.matmul(left, right, out=kernel)
        step = max(1, CACHED_CELLS // len(others))
        for start in range(0, len(rows), step):
            exponents = kernel[start : start + step].astype(np.float32)
            # Lower exponents give subnormal numbers, which are slow.
            kernel[start : start + step] = np.exp(exponents.clip(-80, 0, exponents), out=exponents)
        return kernel


def _fit(training: Training, settings: Settings) -> Fitted:
    """The held-out rows are real and unweighted, so the sigmoids also undo any balancing."""
    rows, columns = training.matrix.shape
    scratch = np.empty(min(rows, ROWS_FOR_WHOLE_KERNEL) ** 2 if columns >= COLUMNS_FOR_WHOLE_KERNEL else 0)
    machine, real = _Machine(training, settings, scratch), training.real_count
    pairs = list(combinations(range(len(training.classes)), 2))
    parts = [
        (_Machine(split.training, settings, scratch).decisions(split.matrix), split.truth)
        for split in training.inner_splits()
        if len(np.unique(split.training.truth)) > 1
    ]
    held_out = np.vstack([np.empty((0, len(pairs))), *(values for values, _ in parts)])
    held_out_truth = np.concatenate([np.empty(0, int), *(truth for _, truth in parts)])
    sigmoids = []
    for at, pair in enumerate(pairs):
        rows = np.isin(held_out_truth, pair) & ~np.isnan(held_out[:, at])
        values, truth = held_out[rows, at], held_out_truth[rows]
        if len(np.unique(truth)) < 2:
            # A class of one row is never both trained on and held out.
            own = np.flatnonzero(np.isin(training.truth[:real], pair))
            values, truth = machine.decisions(training.matrix[own])[:, at], training.truth[own]
        sigmoids.append(platt(values, truth == pair[1]))
    intercepts, slopes = np.transpose(sigmoids)

    def predict(matrix: Floats) -> Floats:
        later = np.exp(-np.logaddexp(0, -(intercepts + slopes * machine.decisions(matrix))))
        if len(pairs) == 1:
            return np.hstack([1 - later, later])
        blocks = np.array_split(later, 1 + later.size // BLOCK_CELLS)
        return np.vstack([_coupled(block, len(training.classes)) for block in blocks])

    curvature = f", γ = {significant(machine.gamma)}" if settings["kernel"] == "radial" else ""
    method = (
        f"a support vector machine with a {settings['kernel']} kernel (C = {settings['cost']:g}{curvature}) "
        "and probabilities Platt-scaled on inner held-out rows"
    )
    return BlackBox(training, predict, method)


def _coupled(later: Floats, class_count: int) -> Floats:
    """Class probabilities from pairwise ones, by the second method of Wu, Lin and Weng (2004)."""
    first, second = np.triu_indices(class_count, 1)
    later, each = np.clip(later, 1e-7, 1 - 1e-7), np.arange(class_count)
    beats = np.zeros((len(later), class_count, class_count))
    beats[:, second, first], beats[:, first, second] = later, 1 - later
    system = -beats * beats.transpose(0, 2, 1)
    system[:, each, each] = (beats**2).sum(axis=1)
    # Adding 1 throughout changes nothing among vectors that sum to 1, and makes the system regular.
    return as_shares(np.maximum(np.linalg.solve(system + 1, np.ones(class_count)), 0))


def _seconds(size: Size, _: Settings) -> float:
    per_pair = 1.2e-8 + size.columns * (5e-11 if size.rows <= ROWS_FOR_WHOLE_KERNEL else 7e-10)
    return 0.015 + 4.2 * size.rows**2 * per_pair


SVM = Learner(
    "svm",
    "Support vector machine",
    Group.CLASSIC,
    "Finds a smooth, curved boundary. Often accurate, but slow beyond about 20,000 rows.",
    (
        Choice(
            "kernel",
            "Kernel",
            "The radial kernel allows a curved boundary, and the linear one a flat one.",
            "radial",
            (("radial", "radial"), ("linear", "linear")),
        ),
        Number("cost", "Cost (C)", "A higher cost follows the training rows more closely.", 1.0, 0.001, 1000),
        Number(
            "gamma",
            "Curvature (γ)",
            "A higher value lets the radial boundary bend more sharply.",
            AUTOMATIC,
            0.000001,
            100,
            automatic="From the number of predictors",
        ),
    ),
    _seconds,
    _fit,
)
