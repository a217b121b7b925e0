"""Bagged trees and the random forest: the mean of trees grown on bootstrap samples."""

import math
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training
from engine.models.calibration import Predictor, at_measured_prevalence
from engine.models.settings import AUTOMATIC, Number, Settings
from engine.models.trees.growing import CRITERION, LEAF, Grower, Packed, Tree, growing_seconds
from engine.wording import counted

UNPACKED_BYTES = 150_000_000


class Forest:
    """Trees beyond `UNPACKED_BYTES` are packed. `gains` is each column's mean gain in purity."""

    def __init__(self, grower: Grower, count: int, weights: Floats | None = None) -> None:
        (rows, columns), used = grower.matrix.shape, 0
        self._ruler, self.gains = grower.ruler, np.zeros(columns)
        self._trees: list[Tree | Packed] = []
        for _ in range(count):
            drawn = np.bincount((grower.random.random_sample(rows) * rows).astype(np.intp), minlength=rows)
            tree = grower.grow(drawn.astype(float) if weights is None else drawn * weights)
            self.gains += tree.compute_feature_importances(normalize=False) / count
            used += tree.node_count * (64 + 8 * tree.max_n_classes)
            self._trees.append(tree if used < UNPACKED_BYTES else Packed(tree))

    def probabilities(self, matrix: Floats) -> Floats:
        matrix = np.ascontiguousarray(self._ruler.measure(matrix))
        total: Floats = self._trees[0].predict(matrix).astype(float)
        for tree in self._trees[1:]:
            total += tree.predict(matrix)
        return total / len(self._trees)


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
