"""Each row's truth and each candidate's scores: all that measuring needs."""

from dataclasses import dataclass
from enum import StrEnum

from engine.arrays import Floats, Ints
from engine.study import Scale


class Design(StrEnum):
    """How the rows were split. Existing columns alone need no split and are judged on all rows."""

    ALL_ROWS = "all-rows"
    ONE_TEST_SET = "one-test-set"
    SECOND_FILE = "second-file"
    CROSS_VALIDATION = "cross-validation"
    SITES = "sites"


@dataclass(frozen=True, eq=False)
class Scores:
    """One candidate's scores, NaN where it has none.

    `held_out` has the shape (repeats, rows) for two classes and (repeats, rows, classes) for more. It is
    NaN for rows that are never tested. A candidate that is not `trained` has one repeat, whatever the
    design. `training` lacks the repeats axis: it holds the scores of the training rows under the model
    that was fitted to all of them, or an existing column's values in the rows outside the test set.

    A probability lies in 0 to 1, even if its column held percentages. A marker keeps its own units and
    its direction is in `higher_is_positive`. A label is 1 for the class that was called and 0 otherwise.
    `indeterminate` holds the positions of rows whose verdict was neither class, which are NaN too.

    `unseen` is shaped as `training`, but each score is from a fit to the other `training_folds`.
    """

    key: str
    name: str
    scale: Scale
    trained: bool
    held_out: Floats
    training: Floats | None = None
    higher_is_positive: bool = True
    unit: str = ""
    indeterminate: Ints | None = None
    unseen: Floats | None = None


@dataclass(frozen=True, eq=False)
class Predictions:
    """The rows in the analysis, and their scores by candidate key in the study's order.

    `truth` indexes `classes`; of two classes the positive is last. `rows` are positions in the table,
    and past its end, in the test table. `folds` has the shape (repeats, rows) and gives the fold in which
    a row is tested, or −1 if it only trains; without a split every row is in fold 0. `patient` numbers
    the sets of rows that count once: a patient's rows, or copies of a row. It is None if each stands alone.

    With a second file, thresholds come from the first, whose rows a model may know by heart. So
    `training_folds` cross-validates within the first file; it is −1 in the second.
    """

    outcome: str
    classes: tuple[str, ...]
    ordered: bool
    truth: Ints
    rows: Ints
    patient: Ints | None
    design: Design
    folds: Ints
    fold_names: tuple[str, ...]
    scores: dict[str, Scores]
    training_folds: Ints | None = None

    @property
    def two_classes(self) -> bool:
        return len(self.classes) == 2
