"""Evens out the classes of a training set, by weights or by synthetic rows."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.models.base import Training
from engine.study import Imbalance

_NEIGHBOURS = 5
_BORDER_NEIGHBOURS = 10
# Neighbours are sought among a random sample of this size, so that time grows only with the rows.
_MOST_SEARCHED = 20_000


def balanced(training: Training, method: Imbalance) -> Training:
    if method is Imbalance.NONE:
        return training
    counts = np.bincount(training.truth, minlength=len(training.classes))
    # Either way every class that occurs gets an equal share.
    factors = np.where(counts > 0, counts * np.count_nonzero(counts) / counts.sum(), 1.0)
    if method is Imbalance.WEIGHTS:
        return replace(training, weights=1 / factors[training.truth], class_factors=factors)
    random = np.random.default_rng(training.seed)
    matrices, truths = [training.matrix], [training.truth]
    categorical = training.encoding.categorical | _two_valued(training.matrix)
    for each in dict.fromkeys(training.truth.tolist()):
        if wanted := int(counts.max() - counts[each]):
            members = np.flatnonzero(training.truth == each)
            borderline = method is Imbalance.BORDERLINE_SMOTE
            parents = (
                _on_the_border(training.matrix, training.truth, members, random) if borderline else members
            )
            matrices.append(_synthetic(training.matrix, categorical, members, parents, wanted, random))
            truths.append(np.full(wanted, each, training.truth.dtype))
    return replace(training, matrix=np.vstack(matrices), truth=np.concatenate(truths), class_factors=factors)


def _two_valued(matrix: Floats) -> Mask:
    """A yes or no that is coded as a number is a category too."""
    return np.asarray(((matrix == matrix.min(axis=0)) | (matrix == matrix.max(axis=0))).all(axis=0))


def _synthetic(
    matrix: Floats, categorical: Mask, members: Ints, parents: Ints, count: int, random: np.random.Generator
) -> Floats:
    """SMOTE: points between a parent and a neighbour in its class. Categories come whole from the nearer."""
    neighbours = (
        _nearest(matrix, parents, members, _NEIGHBOURS, random) if len(members) > 1 else parents[:, None]
    )
    chosen = random.integers(len(parents), size=count)
    start, end = parents[chosen], neighbours[chosen, random.integers(neighbours.shape[1], size=count)]
    step = random.random((count, 1))
    share = np.where(categorical, np.round(step), step)
    rows: Floats = (1 - share) * matrix[start] + share * matrix[end]
    return rows


def _on_the_border(matrix: Floats, truth: Ints, members: Ints, random: np.random.Generator) -> Ints:
    """Borderline-SMOTE's rows in danger: half or more of their neighbours, but not all, differ in class."""
    neighbours = _nearest(matrix, members, np.arange(len(truth)), _BORDER_NEIGHBOURS, random)
    foreign = (truth[neighbours] != truth[members, None]).mean(axis=1)
    in_danger: Ints = members[(foreign >= 0.5) & (foreign < 1)]
    return in_danger if len(in_danger) else members


def _nearest(matrix: Floats, rows: Ints, among: Ints, count: int, random: np.random.Generator) -> Ints:
    """Up to `count` neighbours of each row, never the row itself."""
    from sklearn.neighbors import NearestNeighbors

    if len(among) > _MOST_SEARCHED:
        among = random.choice(among, _MOST_SEARCHED, replace=False)
    count = min(count, len(among) - 1)
    found = among[NearestNeighbors().fit(matrix[among]).kneighbors(matrix[rows], count + 1, False)]
    itself_last = np.argsort(found == rows[:, None], axis=1, kind="stable")
    return np.take_along_axis(found, itself_last[:, :count], axis=1)
