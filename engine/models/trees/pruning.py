"""Cost-complexity pruning (Breiman, Friedman, Olshen and Stone, 1984), for every level at once.

The cost of a tree is its Brier score on the training rows, which is its Gini impurity. The error rate
would prune to the root whenever one class is rare.
"""

import heapq

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.trees.growing import Ruler, Tree


class Pruning:
    """A node stays a branch at the levels α below its entry in `limits`, which is 0 for a leaf."""

    def __init__(self, tree: Tree, ruler: Ruler) -> None:
        self.ruler = ruler
        self.tree, self.left, self.right = tree, tree.children_left, tree.children_right
        self.shares: Floats = tree.value[:, 0]
        self._branches = np.flatnonzero(self.left >= 0)
        size = tree.weighted_n_node_samples
        self.limits = self._limits(self._gains(size / size[0] * (1 - (self.shares**2).sum(axis=1))))

    def levels(self) -> Floats:
        """One α for each subtree, from the root alone to the whole: the geometric middle of its range."""
        edges = np.unique(np.append(self.limits, 0))
        return np.append(np.inf, np.sqrt(edges[1:] * edges[:-1])[::-1])

    def leaves(self, levels: Floats) -> Floats:
        return 1 + self._sum_over_branches(np.ones(len(self.limits)), levels)

    def counts(self, matrix: Floats, truth: Ints) -> Ints:
        """How many of these rows of each class pass through each node."""
        nodes, classes = self.shares.shape
        at_leaves = np.bincount(
            self.tree.apply(self.ruler.measure(matrix)) * classes + truth, minlength=nodes * classes
        )
        last = np.where(self.right < 0, np.arange(nodes), self.right)
        while (last != (further := last[last])).any():
            last = further
        running = at_leaves.reshape(nodes, classes).cumsum(axis=0)
        return np.asarray(running[last] - running + at_leaves.reshape(nodes, classes))

    def brier_scores(self, counts: Ints, probabilities: Floats, levels: Floats) -> Floats:
        """The score of the counted rows at each level. Two classes count once, as is usual for them."""
        squares = counts.sum(axis=1) * (1 + (probabilities**2).sum(axis=1))
        losses = (squares - 2 * (counts * probabilities).sum(axis=1)) / counts[0].sum()
        scores = np.maximum(losses[0] - self._sum_over_branches(self._gains(losses), levels), 0)
        return np.asarray(scores / 2 if counts.shape[1] == 2 else scores)

    def _gains(self, losses: Floats) -> Floats:
        gains, at = np.zeros(len(losses)), self._branches
        gains[at] = losses[at] - losses[self.left[at]] - losses[self.right[at]]
        return gains

    def _sum_over_branches(self, values: Floats, levels: Floats) -> Floats:
        order = np.argsort(-self.limits, kind="stable")
        return np.append(0, values[order].cumsum())[(-self.limits[order]).searchsorted(-levels)]

    def _limits(self, gains: Floats) -> Floats:
        """Works up from the leaves. A branch absorbs each set of splits below it that would outlast it."""
        left, right, branches = self.left.tolist(), self.right.tolist(), self._branches.tolist()
        limits, own = [0.0] * len(left), gains.tolist()
        heaps: dict[int, list[tuple[float, float, int]]] = {}
        for node in reversed(branches):
            smaller, heap = sorted((heaps.pop(left[node], []), heaps.pop(right[node], [])), key=len)
            for entry in smaller:
                heapq.heappush(heap, entry)
            gain, splits = own[node], 1
            while heap and -heap[0][0] >= gain / splits:
                _, more_gain, more_splits = heapq.heappop(heap)
                gain, splits = gain + more_gain, splits + more_splits
            limits[node] = gain / splits
            heapq.heappush(heap, (-limits[node], gain, splits))
            heaps[node] = heap
        for node in branches:
            for child in (left[node], right[node]):
                limits[child] = min(limits[child], limits[node])
        return np.asarray(limits).round(13).clip(0)
