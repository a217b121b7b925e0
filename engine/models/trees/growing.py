"""Grows trees with scikit-learn's compiled builder.

Its estimators check their input and settings again for every tree, which on a small table takes several
times as long as growing it. The builder is not public, so a test holds it to the estimator's answer.
"""

from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.axes import middle_values
from engine.models.settings import Choice, Number

# sklearn.tree._tree.Tree
Tree = Any

STRETCH = 2**17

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


class Ruler:
    """Brings a matrix to the single precision in which trees work, without merging values that differ.

    One extreme value inflates a column's mean and scale, and squeezes all others into a sliver far from 0.
    So values are measured from the median, and stretched beyond the 1e-7 that the builder takes for a tie.
    """

    def __init__(self, matrix: Floats) -> None:
        self._origin = middle_values(matrix)

    def measure(self, matrix: Floats) -> Floats:
        measured: Floats = np.subtract(matrix, self._origin, out=np.empty_like(matrix, np.float32))
        measured *= STRETCH
        return measured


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

        self.ruler = Ruler(matrix)
        self.matrix, self._truth = self.ruler.measure(matrix), truth.astype(float)[:, None]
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


class Packed:
    """A tree in a fifth of the memory: only what is needed to predict."""

    def __init__(self, tree: Tree) -> None:
        self._shape = tree.n_features, tree.n_classes, 1
        self._right, self._feature = tree.children_right.astype(np.int32), tree.feature.astype(np.int32)
        # Single-precision values fall on the same side of a threshold that is rounded down.
        near = tree.threshold.astype(np.float32)
        self._threshold = np.where(near > tree.threshold, np.nextafter(near, -np.inf), near)
        self._shares = tree.value[self._right < 0, 0].astype(np.float32)

    def predict(self, matrix: Floats) -> Floats:
        from sklearn.tree import _tree

        count, is_leaf = len(self._right), self._right < 0
        nodes = np.zeros(count, _tree.NODE_DTYPE)
        nodes["left_child"] = np.where(is_leaf, -1, np.arange(1, count + 1))
        nodes["right_child"], nodes["feature"], nodes["threshold"] = (
            self._right,
            self._feature,
            self._threshold,
        )
        tree, values = _tree.Tree(*self._shape), np.zeros((count, 1, self._shares.shape[1]))
        tree.__setstate__({"max_depth": 0, "node_count": count, "nodes": nodes, "values": values})
        return np.asarray(self._shares[(is_leaf.cumsum() - 1)[tree.apply(matrix)]])


def growing_seconds(rows: float, columns: float, depth: float = 100) -> float:
    levels = float(np.log2(max(rows, 2)))
    return 3e-5 + 3.5e-9 * rows * columns * levels * min(depth, levels)
