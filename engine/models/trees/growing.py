"""Grows trees with scikit-learn's compiled builder.

Its estimators check their input and settings again for every tree, which on a small table takes several
times as long as growing it. The builder is not public, so a test holds it to the estimator's answer.
"""

from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.settings import Choice, Number

# sklearn.tree._tree.Tree
Tree = Any

CRITERION = Choice(
    "criterion",
    "Split by",
    "How the purity of a split is measured. The two rarely differ much.",
    "gini",
    (("gini", "Gini"), ("entropy", "entropy")),
)
LEAF = Number(
    "leaf", "Smallest leaf", "The fewest training rows that a leaf may hold.", 1, 1, 10000, whole=True
)


def tree_input(matrix: Floats) -> Floats:
    limit = np.finfo(np.float32).max
    return np.clip(matrix, -limit, limit, out=np.empty_like(matrix, np.float32))


class Grower:
    """`tried` is how many columns, drawn at random, compete for each split; all of them if None."""

    def __init__(
        self,
        matrix: Floats,
        truth: Ints,
        class_count: int,
        seed: int,
        criterion: str = "gini",
        leaf: int = 1,
        depth: int = 2**31 - 1,
        tried: int | None = None,
    ) -> None:
        from sklearn.tree import _criterion, _splitter, _tree

        self.matrix, self._truth = tree_input(matrix), truth.astype(float)[:, None]
        self._classes = np.array([class_count], np.intp)
        self._new_tree = _tree.Tree
        self.random = np.random.RandomState(np.random.MT19937(seed))
        purity = (_criterion.Gini if criterion == "gini" else _criterion.Entropy)(1, self._classes)
        columns = min(tried or matrix.shape[1], matrix.shape[1])
        splitter = _splitter.BestSplitter(purity, columns, leaf, 0.0, self.random, None)
        self._builder = _tree.DepthFirstTreeBuilder(splitter, 2 * leaf, leaf, 0.0, depth, 0.0)

    def grow(self, weights: Floats | None) -> Tree:
        """Rows of weight 0 are left out. Nodes are numbered depth first, so a branch's are consecutive."""
        tree = self._new_tree(self.matrix.shape[1], self._classes, 1)
        self._builder.build(tree, self.matrix, self._truth, weights)
        return tree


def growing_seconds(rows: float, columns: float, depth: float = 100) -> float:
    levels = float(np.log2(max(rows, 2)))
    return 3e-5 + 2.5e-9 * rows * columns * levels * min(depth, levels)
