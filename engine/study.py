"""What the user asked for. A change to any of it calls for a new run."""

from dataclasses import dataclass
from enum import StrEnum

from engine.recipe import Condition

DEFAULT_SEED = 1

SettingValue = bool | int | float | str


class Scale(StrEnum):
    PROBABILITY = "probability"
    MARKER = "marker"
    LABEL = "label"


class Transform(StrEnum):
    LOG = "log"
    SPLINE = "spline"


class Imbalance(StrEnum):
    NONE = "none"
    WEIGHTS = "weights"
    SMOTE = "smote"
    BORDERLINE_SMOTE = "borderline-smote"


@dataclass(frozen=True)
class ModelCandidate:
    """A model to train. `key` is unique in a study and is what results are filed under.

    `settings` holds only what differs from the defaults. Without `predictors` it takes the study's.
    """

    key: str
    model: str
    settings: tuple[tuple[str, SettingValue], ...] = ()
    predictors: tuple[str, ...] | None = None
    transforms: tuple[tuple[str, Transform], ...] = ()


@dataclass(frozen=True)
class ScoreCandidate:
    """An existing marker or probability column. Scale and direction are suggested from the data if None."""

    key: str
    column: str
    scale: Scale | None = None
    higher_is_positive: bool | None = None
    recalibrate: bool = False


@dataclass(frozen=True)
class LabelCandidate:
    """A column of existing verdicts. `meanings` pairs its values with the outcome's classes.

    Without them the spellings are matched. A value that means no class is an indeterminate result.
    """

    key: str
    column: str
    meanings: tuple[tuple[str, str], ...] = ()


Candidate = ModelCandidate | ScoreCandidate | LabelCandidate


@dataclass(frozen=True)
class CrossValidation:
    folds: int = 10
    repeats: int = 1


@dataclass(frozen=True)
class HoldOut:
    """`size` is a share of the rows when below 1, and otherwise a count of rows."""

    size: float = 0.3


@dataclass(frozen=True)
class RowsWhere:
    """The rows that meet the condition are the test set."""

    condition: Condition


@dataclass(frozen=True)
class LeaveSiteOut:
    column: str


@dataclass(frozen=True)
class SecondFile:
    """The test set is `Inputs.test_table`."""


Validation = CrossValidation | HoldOut | RowsWhere | LeaveSiteOut | SecondFile


@dataclass(frozen=True)
class Study:
    """`positive` names the classes that count as positive, against the rest.

    It is empty when three or more classes are each kept. `patient` is the column that tells whose row it
    is. With `case_control`, `prevalence` is that of the population in which the test will be used.
    """

    outcome: str
    positive: tuple[str, ...]
    predictors: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    validation: Validation = CrossValidation()
    patient: str | None = None
    seed: int = DEFAULT_SEED
    complete_rows: bool = False
    imbalance: Imbalance = Imbalance.NONE
    keep_copies_together: bool = True
    select_best: int | None = None
    case_control: bool = False
    prevalence: float | None = None
