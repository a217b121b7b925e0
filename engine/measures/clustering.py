"""How much less the cells of a confusion matrix tell when its rows are not independent."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.measures.intervals import Z, critical_value
from engine.measures.sample import Sample

# Past this many patients, they are dealt at random into this many groups, which are as independent.
MOST_GROUPS = 2000


@dataclass(frozen=True, eq=False)
class Clustering:
    """`cells` is the flattened matrix. `products` sums the outer product of each patient's own cells.

    It is None if each row stands alone, and rows are tied only by the `refitting` of cross-validation.
    """

    cells: Floats
    products: Floats | None
    patients: int
    refitting: float = 1.0

    def design_effect(self, gradient: Floats, among: Floats | None = None) -> float:
        """The design effect of a measure with this gradient over the cells, never below 1.

        It is widened as in Korn and Graubard (1998) for being estimated from few patients. `among` marks
        the cells of the measure's denominator, if that is not all of them.
        """
        gradient = np.ravel(gradient)
        among = np.ones(len(self.cells)) if among is None else np.ravel(among)
        rows = float(among @ self.cells)
        if rows == 0 or self.products is None:
            return 1.0
        largest = max(float(among @ self.products @ among) / rows, 1.0)
        independent = float(gradient**2 @ self.cells)
        if independent < 1e-9 * float(np.max(gradient**2)) or independent == 0:
            # With all or none, nothing shows how alike a patient's rows are: assume that they agree.
            return largest
        patients = max(min(self.patients, rows / largest), 2.0)
        effect = float(gradient @ self.products @ gradient) / independent * patients / (patients - 1)
        widened = effect * (critical_value(patients - 1) / Z) ** 2
        return float(np.clip(widened, 1.0, largest))


def inflation(clustering: Clustering | None, gradient: Floats, among: Floats | None = None) -> float:
    return clustering.refitting * clustering.design_effect(gradient, among) if clustering else 1.0


def effective_rows(
    hits: float, rows: float, of_hits: Floats, of_rows: Floats, clustering: Clustering | None
) -> float:
    """The effective sample size of the share hits / rows, whose cells the two masks mark."""
    if not clustering or not rows:
        return rows
    return rows / inflation(clustering, of_hits - hits / rows * of_rows, of_rows)


def group_tables(sample: Sample, cell: Ints, cells: int) -> Floats:
    """Each patient's, or each group of patients', number of rows in each cell."""
    unit = np.arange(len(cell)) if sample.unit is None else sample.unit
    group = (np.cumsum(np.bincount(unit) > 0) - 1)[unit]
    if sample.units > MOST_GROUPS:
        group = np.random.default_rng(0).permutation(sample.units)[group] % MOST_GROUPS
    groups = min(sample.units, MOST_GROUPS)
    return np.bincount(group * cells + cell, minlength=groups * cells).reshape(groups, cells) / sample.repeats


def refitted_only(cells: Floats, refitting: float) -> Clustering | None:
    return Clustering(cells, None, 0, refitting) if refitting > 1 else None


def clustering_of(sample: Sample, cell: Ints, cells: int) -> Clustering | None:
    if not sample.clustered or not len(cell):
        return refitted_only(np.bincount(cell, minlength=cells) / sample.repeats, sample.refitting)
    tables = group_tables(sample, cell, cells)
    products = tables.T @ tables
    if sample.units > MOST_GROUPS:
        # Two patients of one group add the product of their means, which is no likeness within a patient.
        total = tables.sum(axis=0)
        products -= np.outer(total, total) * (1 / MOST_GROUPS - 1 / sample.units)
    return Clustering(tables.sum(axis=0), products, sample.units, sample.refitting)
