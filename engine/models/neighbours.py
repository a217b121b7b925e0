"""Finds each query's nearest rows exactly, with equal distances going by row order."""

import numpy as np

from engine.arrays import Floats, Ints

DISTANCES = {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev", "cosine": "cosine"}

BLOCK_CELLS = 250_000
# Distances that agree to this many decimals, per column, are equal but for rounding error.
DECIMALS = 10
_NORMS = {"euclidean": 2, "cosine": 2, "manhattan": 1, "chebyshev": np.inf}


class Search:
    """Serves any number of neighbours up to `count`."""

    def __init__(self, matrix: Floats, distance: str, count: int) -> None:
        self._distance, self.count = distance, min(count, len(matrix))
        self._kept = _first_copies(matrix, self.count)
        self._points = self._placed(matrix[self._kept])
        self._squared = _NORMS[distance] == 2
        self._tree = None
        if _suits_a_tree(*self._points.shape) and len(self._points) > 2 * self.count:
            from scipy.spatial import KDTree

            self._tree = KDTree(self._points)

    def nearest(self, queries: Floats) -> tuple[Ints, Floats]:
        """Positions and distances, of shape (queries, count), nearest first."""
        queries = self._placed(queries)
        found = np.empty((len(queries), self.count), int)
        keys: Floats = np.empty(found.shape)
        remaining = np.arange(len(queries))
        if self._tree is not None:
            lengths, rows = self._tree.query(
                queries, self.count + 1 + self.count // 2, p=_NORMS[self._distance]
            )
            wider = self._key(lengths**2 if self._squared else lengths)
            order = np.lexsort((rows, wider))[:, : self.count]
            found, keys = np.take_along_axis(rows, order, 1), np.take_along_axis(wider, order, 1)
            # A tie that runs to the end of the list may go on past it.
            remaining = np.flatnonzero(keys[:, -1] == wider[:, -1])
        if len(remaining):
            found[remaining], keys[remaining] = self._compare_with_all(queries[remaining])
        keys = np.maximum(keys, 0) * queries.shape[1]
        if self._distance == "cosine":
            return self._kept[found], keys / 2
        return self._kept[found], np.sqrt(keys) if self._squared else keys

    def _compare_with_all(self, queries: Floats) -> tuple[Ints, Floats]:
        points, count = self._points, self.count
        offsets = np.zeros(len(queries))
        if self._squared:
            # ‖q − x‖² = ‖q‖² + (−2q, 1)·(x, ‖x‖²), and the first term does not change the order.
            offsets = np.einsum("ij,ij->i", queries, queries)
            points = np.vstack([points.T, np.einsum("ij,ij->i", points, points)])
            queries = np.column_stack([-2 * queries, np.ones(len(queries))])
        total = len(self._points)
        groups = min(total, max(256, 8 * count))
        step, slack = max(32, BLOCK_CELLS // total), 2 * queries.shape[1] * 10.0**-DECIMALS
        found, keys = np.empty((len(queries), count), int), np.empty((len(queries), count))
        for start in range(0, len(queries), step):
            part = slice(start, start + step)
            block = queries[part] @ points if self._squared else self._summed(queries[part])
            # The count-th lowest of the groups' minima bounds the count-th distance, without sorting all.
            minima = block[:, : total - total % groups].reshape(len(block), -1, groups).min(axis=1)
            limit = np.partition(minima, count - 1)[:, count - 1, None] + slack
            cells = np.flatnonzero(block <= limit)
            query, row = np.divmod(cells, total)
            place = np.arange(len(cells)) - query.searchsorted(np.arange(len(block)))[query]
            near = np.full((len(block), place.max() + 1), np.inf)
            rows = np.zeros(near.shape, int)
            near[query, place], rows[query, place] = (
                self._key(block.ravel()[cells] + offsets[part][query]),
                row,
            )
            order = np.arange(len(block))[:, None], np.argsort(near, kind="stable")[:, :count]
            found[part], keys[part] = rows[order], near[order]
        return found, keys

    def _summed(self, queries: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        metric = "cityblock" if self._distance == "manhattan" else "chebyshev"
        return np.asarray(cdist(queries, self._points, metric))

    def _key(self, distances: Floats) -> Floats:
        return np.asarray(np.round(distances / self._points.shape[1], DECIMALS))

    def _placed(self, matrix: Floats) -> Floats:
        """Between rows of unit length, the cosine distance is half the squared Euclidean one."""
        if self._distance == "cosine":
            matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-300)
        return np.ascontiguousarray(matrix)


def _suits_a_tree(rows: int, columns: int) -> bool:
    return columns <= 15 and rows >= 2000 + 16 * 2**columns


def search_seconds(queries: float, rows: float, columns: int, distance: str) -> float:
    if _suits_a_tree(int(rows), columns):
        return 1e-6 * rows + queries * 4e-6 * 1.5**columns
    return queries * rows * (1.5e-9 + columns * (6e-11 if _NORMS[distance] == 2 else 7e-10))


def _first_copies(matrix: Floats, count: int) -> Ints:
    """Of identical rows, only the first `count` can ever be neighbours."""
    marks = matrix @ np.random.default_rng(0).normal(size=matrix.shape[1])
    order = np.argsort(marks, kind="stable")
    ordered = marks[order]
    return np.sort(order[np.arange(len(order)) - ordered.searchsorted(ordered) < count])
