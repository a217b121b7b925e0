"""Bagged trees and the random forest: the mean of trees grown on bootstrap samples."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training
from engine.models.calibration import Predictor, at_measured_prevalence
from engine.models.settings import AUTOMATIC, Number, Settings
from engine.models.trees.growing import CRITERION, LEAF, Grower, Tree, growing_seconds, tree_input
from engine.wording import counted

KEPT_BYTES = 600_000_000


class Forest:
    """Trees that do not fit in `KEPT_BYTES` are grown again, the same, whenever they are needed."""

    def __init__(self, grower: Grower, count: int, weights: Floats | None = None) -> None:
        self._grower, self._count, self._weights = grower, count, weights
        self._kept: list[Tree] = []
        used = 0
        while len(self._kept) < count and used < KEPT_BYTES:
            self._kept.append(tree := self._grow())
            used += tree.node_count * (64 + 8 * tree.max_n_classes)
        self._state = grower.random.get_state()

    def trees(self) -> Iterator[Tree]:
        yield from self._kept
        self._grower.random.set_state(self._state)
        for _ in range(len(self._kept), self._count):
            yield self._grow()

    def probabilities(self, matrix: Floats) -> Floats:
        matrix = np.ascontiguousarray(tree_input(matrix))
        total = np.zeros((len(matrix), self._kept[0].max_n_classes))
        for tree in self.trees():
            total += tree.predict(matrix)
        return total / self._count

    def _grow(self) -> Tree:
        rows = len(self._grower.matrix)
        drawn = np.bincount((self._grower.random.random_sample(rows) * rows).astype(np.intp), minlength=rows)
        return self._grower.grow(drawn.astype(float) if self._weights is None else drawn * self._weights)


def _fit(training: Training, settings: Settings) -> Fitted:
    count, criterion, leaf = int(settings["trees"]), str(settings["criterion"]), int(settings["leaf"])

    def train(on: Training) -> Predictor:
        tried = _tried(on.matrix.shape[1], settings)
        grower = Grower(on.matrix, on.truth, len(on.classes), on.seed, criterion, leaf, tried=tried)
        return Forest(grower, count, on.weights).probabilities

    split = f"split by {dict(CRITERION.options)[criterion]}"
    method = f"{counted(count, 'bagged tree')}, {split}"
    if "tried" in settings:
        tried = counted(_tried(training.matrix.shape[1], settings), "predictor")
        method = (
            f"a random forest of {counted(count, 'tree')}, {split} on the best of {tried} drawn at random"
        )
    return BlackBox(training, at_measured_prevalence(train, training), method)


def _tried(columns: int, settings: Settings) -> int:
    wanted = settings.get("tried", columns)
    return math.isqrt(columns) if wanted == AUTOMATIC else min(int(wanted), columns)


def _seconds(size: Size, settings: Settings) -> float:
    return int(settings["trees"]) * growing_seconds(0.632 * size.rows, _tried(size.columns, settings) + 1)


_TREES = Number(
    "trees", "Trees", "More trees give steadier results and take longer.", 500, 1, 5000, whole=True
)

BAGGING = Learner(
    "bagging",
    "Bagged trees",
    Group.TREES,
    "Averages trees grown on resamples of the rows. Steadier than one tree.",
    (replace(_TREES, default=100), CRITERION, LEAF),
    _seconds,
    _fit,
)

FOREST = Learner(
    "forest",
    "Random forest",
    Group.TREES,
    "Accurate on most tables without tuning. It finds curves and interactions by itself.",
    (
        _TREES,
        CRITERION,
        LEAF,
        Number(
            "tried",
            "Predictors tried",
            "How many predictors, drawn at random, compete for each split.",
            AUTOMATIC,
            1,
            50000,
            whole=True,
            automatic="Square root of their number",
        ),
    ),
    _seconds,
    _fit,
)
