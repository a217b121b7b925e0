"""The part of the results that no threshold affects."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from engine.arrays import Floats, Ints
from engine.estimate import Estimate
from engine.measures.counts import ThresholdCounts
from engine.measures.curves import Calibration, Density, PrecisionRecall, Roc
from engine.notes import Note
from engine.predictions import Scores


class Method(StrEnum):
    """How an AUC's interval or test was made. The value reads on from "by"."""

    DELONG = "DeLong's method"
    CLUSTERED = "DeLong's method for clustered rows (Obuchowski)"
    FOLDS = "the corrected t over the folds (Nadeau and Bengio)"


@dataclass(frozen=True, eq=False)
class ClassResult:
    """One of three or more classes against the rest. `measures` has precision, recall, specificity, f1, auc.

    There are no curves for labels, or for a class without rows.
    """

    name: str
    rows: int
    measures: dict[str, Estimate]
    roc: Roc | None = None
    density: Density | None = None


@dataclass(frozen=True, eq=False)
class Performance:
    """One candidate on one set of rows. What does not apply, or is withheld, is None or absent.

    `class_rows` counts the rows with a score in each class. `measures` is keyed as the catalogue is.
    `refitting` is the factor by which cross-validation lowers the rows' worth in the matrix's intervals.
    Two classes have `counts` and the curves; more have `confusion` (truth in rows) and `per_class`.
    """

    class_rows: tuple[int, ...]
    patients: int | None
    method: Method
    measures: dict[str, Estimate]
    counts: ThresholdCounts | None = None
    roc: Roc | None = None
    precision_recall: PrecisionRecall | None = None
    density: Density | None = None
    calibration: Calibration | None = None
    confusion: Ints | None = None
    per_class: tuple[ClassResult, ...] = ()
    refitting: float = 1.0

    @property
    def rows(self) -> int:
        return sum(self.class_rows)

    @property
    def auc(self) -> Estimate:
        """With three or more classes, the mean of each class's AUC against the rest."""
        return self.measures["auc"]


@dataclass(frozen=True, eq=False)
class Fold:
    """One fold of one repeat, both counted from 0. It has `counts` for two classes, else `confusion`.

    `aucs` has the positive class's, or each class's against the rest; NaN where the fold lacks the class.
    `weights` are those that they have in the mean over the folds.
    """

    repeat: int
    fold: int
    aucs: Floats
    weights: Floats
    counts: ThresholdCounts | None = None
    confusion: Ints | None = None

    @property
    def auc(self) -> float | None:
        return None if np.isnan(self.aucs).all() else float(np.nanmean(self.aucs))


@dataclass(frozen=True, eq=False)
class CandidateResult:
    """`missing` and `indeterminate` count, by true class, the test rows that got no result.

    With a second file, `first_file` holds the counts that a threshold is chosen from.
    """

    scores: Scores
    held_out: Performance
    training: Performance | None
    folds: tuple[Fold, ...]
    missing: tuple[int, ...]
    indeterminate: tuple[int, ...]
    first_file: ThresholdCounts | None = None


@dataclass(frozen=True)
class Comparison:
    """Two candidates on the `rows` that both have. `difference` is the AUC of a minus that of b."""

    a: str
    b: str
    rows: int
    auc_a: Estimate
    auc_b: Estimate
    difference: Estimate
    method: Method
    p: float | None
    p_holm: float | None = None


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`candidates` is by key, in the study's order. `class_rows` counts all test rows by class."""

    notes: tuple[Note, ...]
    candidates: dict[str, CandidateResult] = field(default_factory=dict)
    comparisons: tuple[Comparison, ...] = ()
    class_rows: tuple[int, ...] = ()
