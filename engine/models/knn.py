"""k nearest neighbours. One search serves every k."""

from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description, Neighbour, Reason, TuningCurve
from engine.models.base import Fitted, Group, Learner, Size, Training, as_shares
from engine.models.neighbours import DISTANCES, Search, search_seconds
from engine.models.settings import AUTOMATIC, Choice, Number, Settings
from engine.models.tuning import first_lowest, plain, pooled
from engine.wording import counted

LARGEST_TUNED_K = 15
ROWS_FOR_TRAINING_CURVE = 5000
# Added to the winner of a tied vote, so that the highest probability always names the class.
CASTING_VOTE = 1e-9


class _Neighbours(Fitted):
    def __init__(self, training: Training, settings: Settings) -> None:
        self.training, self._distance = training, str(settings["distance"])
        self._tuned = settings["k"] == AUTOMATIC
        self._largest = max(LARGEST_TUNED_K, 0 if self._tuned else int(settings["k"]))
        k = 1 if self._tuned else int(settings["k"])
        if self._tuned and self._held_out is not None:
            # Of equally accurate values the largest gives the smoothest probabilities.
            k = LARGEST_TUNED_K - first_lowest(-self._held_out[0][::-1])
        self._search = Search(training.matrix, self._distance, k)

    def probabilities(self, matrix: Floats) -> Floats:
        training, found = self.training, self._search.nearest(matrix)[0]
        votes, lead = np.zeros((2, len(matrix), len(training.classes)))
        for rank in range(found.shape[1]):
            _cast(training, found, rank, votes, lead)
        shares = as_shares(votes)
        if len(training.classes) > 2:
            tied = np.flatnonzero(np.isclose(votes, votes.max(axis=1, keepdims=True)).sum(axis=1) > 1)
            shares[tied, _winners(votes[tied], lead[tied])] += CASTING_VOTE
            shares[tied] /= 1 + CASTING_VOTE
        return shares

    def describe(self) -> Description:
        training, k, curve = self.training, self._search.count, None
        if self._held_out is not None:
            rows = np.arange(0, training.real_count, 1 + training.real_count // ROWS_FOR_TRAINING_CURVE)
            seen = self._accuracies(training, training.matrix[rows], training.truth[rows])
            values = np.arange(1.0, self._largest + 1)
            accuracy, errors = map(plain, self._held_out)
            curve = TuningCurve("Neighbours (k)", "Accuracy", plain(values), plain(seen), accuracy, errors, k)
        method = f"{counted(k, 'nearest neighbour')} by {DISTANCES[self._distance]} distance"
        method += ", with k chosen by inner cross-validation" if self._tuned and curve else ""
        return Description(method, training.encoding.predictors, tuning=curve)

    def reason(self, case: Floats) -> Reason:
        """Synthetic rows vote too, but are not listed: the file has no row for them."""
        training, (found, distances) = self.training, self._search.nearest(case[None])
        return Reason(
            tuple(
                Neighbour(int(training.rows.positions[row]), distance, training.classes[training.truth[row]])
                for row, distance in zip(found[0].tolist(), distances[0].tolist(), strict=True)
                if row < training.real_count
            )
        )

    @cached_property
    def _held_out(self) -> tuple[Floats, Floats] | None:
        means, sizes = [], []
        for split in self.training.inner_splits():
            means.append(self._accuracies(split.training, split.matrix, split.truth))
            sizes.append(len(split.truth))
        return pooled(means, sizes) if sizes else None

    def _accuracies(self, training: Training, matrix: Floats, truth: Ints) -> Floats:
        found = Search(training.matrix, self._distance, self._largest).nearest(matrix)[0]
        votes, lead = np.zeros((2, len(matrix), len(training.classes)))
        accuracies = np.empty(self._largest)
        for rank in range(found.shape[1]):
            _cast(training, found, rank, votes, lead)
            called = _winners(votes, lead) if votes.shape[1] > 2 else votes[:, 1] >= votes[:, 0]
            accuracies[rank:] = np.mean(called == truth)
        return accuracies


def _cast(training: Training, found: Ints, rank: int, votes: Floats, lead: Floats) -> None:
    """Adds one neighbour's vote. `lead` is the higher, the nearer a class's nearest neighbour is."""
    rows = found[:, rank]
    cells = np.arange(len(rows)), training.truth[rows]
    weights = np.ones(len(rows)) if training.weights is None else training.weights[rows]
    votes[cells] += weights if training.class_factors is None else weights * training.class_factors[cells[1]]
    lead[cells] = np.maximum(lead[cells], 1 / (rank + 1))


def _winners(votes: Floats, lead: Floats) -> Ints:
    return np.asarray((votes + 1e-6 * lead).argmax(axis=1))


def _seconds(size: Size, settings: Settings) -> float:
    queries = size.rows * (0.95 if settings["k"] == AUTOMATIC else 0.15)
    return 0.005 + search_seconds(queries, size.rows, size.columns, str(settings["distance"]))


KNN = Learner(
    "knn",
    "Nearest neighbours",
    Group.CLASSIC,
    "Classes a case like the most similar known ones. Best with few predictors and many rows.",
    (
        Number(
            "k",
            "Neighbours (k)",
            "How many of the most similar rows vote.",
            AUTOMATIC,
            1,
            500,
            whole=True,
            automatic="Chosen from 1 to 15",
        ),
        Choice(
            "distance",
            "Distance",
            "How unlike two rows are, after each predictor is centred and scaled.",
            "euclidean",
            tuple(DISTANCES.items()),
        ),
    ),
    _seconds,
    _Neighbours,
)
