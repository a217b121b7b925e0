"""AdaBoost and gradient boosting: small trees added one by one."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training
from engine.models.calibration import Predictor, at_measured_prevalence, for_all_classes, softmax
from engine.models.settings import AUTOMATIC, Number, Settings
from engine.models.trees.growing import Grower, growing_seconds
from engine.wording import counted

ROWS_FOR_DEEPER_TREES = 10_000
WIDE_COLUMNS = 500
MOST_LEAVES = 31
BINS = 255


def _fit_adaboost(training: Training, settings: Settings) -> Fitted:
    """SAMME (Zhu, Zou, Rosset and Hastie, 2009). Under its loss, the votes' softmax is a probability."""
    classes, truth = len(training.classes), training.truth
    depth = _adaboost_depth(classes, settings)
    grower = Grower(training.matrix, truth, classes, training.seed, depth=depth)
    weights = np.ones(len(truth)) if training.weights is None else training.weights.copy()
    ruler, voters, training_votes = grower.ruler, [], np.zeros((len(truth), classes))
    for _ in range(int(settings["trees"])):
        weights /= weights.sum()
        tree = grower.grow(weights)
        verdicts = tree.value[:, 0].argmax(axis=1)
        called = verdicts[tree.apply(grower.matrix)]
        wrong = called != truth
        # A faultless tree would get an infinite say; half a row's error keeps it finite.
        error = float(weights @ wrong) or 0.5 / (len(truth) + 1)
        say = float(settings["rate"]) * math.log((1 - error) / error * (classes - 1))
        if say <= 1e-12:
            break
        voters.append((tree, say * np.eye(classes)[verdicts]))
        training_votes[np.arange(len(truth)), called] += say
        if not wrong.any():
            break
        weights[wrong] *= math.exp(say)
    softening = _softening(training_votes, training)

    def predict(matrix: Floats) -> Floats:
        matrix, votes = ruler.measure(matrix), np.zeros((len(matrix), classes))
        for voter, ballots in voters:
            votes += ballots[voter.apply(matrix)]
        return training.at_real_prevalence(softmax(softening * votes))

    return BlackBox(training, predict, f"AdaBoost with {counted(len(voters), 'tree')} of depth {depth}")


def _softening(votes: Floats, training: Training) -> float:
    """The likeliest factor on the votes, up to 1. It changes no verdict.

    Boosting that stalls, as it does among many classes, is too sure even of its own training rows.
    """
    own, low, high = votes[np.arange(len(votes)), training.truth], 0.0, 1.0

    def is_too_low(factor: float) -> bool:
        expected = (softmax(factor * votes) * votes).sum(axis=1)
        return bool(np.average(own - expected, weights=training.weights) >= 0)

    if is_too_low(high):
        return high
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return high


def _adaboost_depth(classes: int, settings: Settings) -> int:
    """Deep enough for a leaf per class."""
    return math.ceil(math.log2(classes)) if settings["depth"] == AUTOMATIC else int(settings["depth"])


def _fit_boosting(training: Training, settings: Settings) -> Fitted:
    size = Size(training.real_count, training.matrix.shape[1])
    depth, rate, count = _boosting_depth(size, settings), settings["rate"], int(settings["trees"])

    def train(on: Training) -> Predictor:
        from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier

        common = {
            "learning_rate": rate,
            "max_depth": depth,
            "min_samples_leaf": min(20, max(1, len(on.truth) // 10)),
            "random_state": np.random.RandomState(np.random.MT19937(on.seed)),
        }
        if _is_wide(size):
            model = GradientBoostingClassifier(n_estimators=count, max_features="sqrt", **common)
        else:
            # Early stopping would split the rows at random, with no regard for patients. The ridge term
            # keeps a leaf of a rare class from taking an enormous step.
            model = HistGradientBoostingClassifier(
                max_iter=count,
                max_leaf_nodes=MOST_LEAVES,
                early_stopping=False,
                l2_regularization=1.0,
                **common,
            )
        inputs = np.asarray if on.weights is None or _is_wide(size) else _binning(on.matrix)
        model.fit(inputs(on.matrix), on.truth, sample_weight=on.weights)
        return lambda matrix: for_all_classes(model.predict_proba(inputs(matrix)), model.classes_, on)

    method = f"gradient boosting with {counted(count, 'tree')} of depth {depth} and learning rate {rate:g}"
    if _is_wide(size):
        method += f", each split trying {math.isqrt(size.columns)} predictors drawn at random"
    elif 2**depth > MOST_LEAVES:
        method += f", with at most {MOST_LEAVES} leaves in a tree"
    return BlackBox(training, at_measured_prevalence(train, training), method)


def _binning(matrix: Floats) -> Callable[[Floats], Floats]:
    """Numbers each value by its bin. Given weights, scikit-learn would sort a column anew for every bin."""
    edges = []
    for column in matrix.T:
        distinct = np.unique(column)
        if len(distinct) > BINS:
            distinct = np.unique(np.sort(column)[np.linspace(0, len(column) - 1, BINS).astype(int)])
        edges.append((distinct[1:] + distinct[:-1]) / 2)

    def binned(rows: Floats) -> Floats:
        return np.array(
            [each.searchsorted(values) for each, values in zip(edges, rows.T, strict=True)], float
        ).T

    return binned


def _is_wide(size: Size) -> bool:
    """Histograms cost the same for each column however few the rows, so a wide table is better sorted."""
    return size.columns > max(size.rows, WIDE_COLUMNS)


def _boosting_depth(size: Size, settings: Settings) -> int:
    if settings["depth"] == AUTOMATIC:
        return 3 if size.rows < ROWS_FOR_DEEPER_TREES else 6
    return int(settings["depth"])


def _adaboost_seconds(size: Size, settings: Settings) -> float:
    depth = _adaboost_depth(size.classes, settings)
    return int(settings["trees"]) * growing_seconds(size.rows, size.columns, depth)


def _boosting_seconds(size: Size, settings: Settings) -> float:
    trees = int(settings["trees"]) * (1 if size.classes == 2 else size.classes)
    depth = _boosting_depth(size, settings)
    if _is_wide(size):
        return trees * (0.001 + growing_seconds(size.rows, math.sqrt(size.columns), depth))
    return trees * (
        min(2**depth, MOST_LEAVES) * (6e-5 + 2e-6 * size.columns) + 8e-10 * depth * size.rows * size.columns
    )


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
