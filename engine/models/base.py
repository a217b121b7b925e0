"""What a model declares, what it is given to train on, and what it offers once fitted."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.arrays import Floats, Ints
from engine.descriptions import Description, Reason
from engine.models.encoding import Encoding, Rows
from engine.models.settings import Setting, Settings
from engine.notes import Note

INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Training:
    """One prepared training set. Models never write to its arrays.

    `matrix` is `encoding.matrix(rows)`, followed by any synthetic rows; `truth` (positions in `classes`)
    and `weights` cover those too. `patient` covers the real rows only. It is None without a patient column:
    it makes intervals cluster-robust, which copies of a row should not.

    `inner_splits()` gives up to `INNER_FOLDS` splits that keep patients together, each prepared afresh
    from its own training rows. With too few rows to split it gives none.

    After weighting or resampling, `class_factors` holds each class's real share divided by its share in
    training. The fitted model applies them, so that its probabilities, equation and tree all agree.
    `selected` says that the predictors were picked by looking at the outcome.
    """

    matrix: Floats
    truth: Ints
    classes: tuple[str, ...]
    encoding: Encoding
    rows: Rows
    seed: int
    inner_splits: "Callable[[], Iterable[InnerSplit]]"
    patient: Ints | None = None
    weights: Floats | None = None
    class_factors: Floats | None = None
    selected: bool = False

    @property
    def real_count(self) -> int:
        return len(self.rows.positions)

    def at_real_prevalence(self, probabilities: Floats) -> Floats:
        return probabilities if self.class_factors is None else rescaled(probabilities, self.class_factors)


def rescaled(probabilities: Floats, factors: Floats) -> Floats:
    return as_shares(probabilities * factors)


def as_shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / amounts.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class InnerSplit:
    """`matrix` and `truth` are the held-out rows, encoded by `training.encoding`."""

    training: Training
    matrix: Floats
    truth: Ints


class Fitted(ABC):
    """A model fitted to `training`. Every matrix that it takes comes from `training.encoding.matrix`."""

    training: Training
    notes: tuple[Note, ...] = ()

    @abstractmethod
    def probabilities(self, matrix: Floats) -> Floats:
        """Shape (rows, classes), also for two classes, at the real prevalence."""

    @abstractmethod
    def describe(self) -> Description:
        """This can cost more than the fit, so ask only the model that is shown."""

    def reason(self, case: Floats) -> Reason:
        """`case` is one row of a matrix."""
        return Reason()


@dataclass(frozen=True, eq=False)
class MemberScores:
    """What an ensemble learns from: its members' probabilities, each of shape (training rows, classes).

    They are held out in the inner splits, NaN for a row that never was, and empty unless it `learns`.
    """

    names: tuple[str, ...]
    held_out: tuple[Floats, ...]
    truth: Ints
    classes: tuple[str, ...]
    predictors: tuple[str, ...]
    seed: int


class Combined(ABC):
    """An ensemble's fitted way of merging its members' probabilities."""

    @abstractmethod
    def probabilities(self, members: Sequence[Floats]) -> Floats:
        """Takes each member's probabilities, of shape (rows, classes), and gives the same shape."""

    @abstractmethod
    def describe(self) -> Description: ...


class Group(StrEnum):
    REGRESSION = "Regression"
    CLASSIC = "Classic classifiers"
    TREES = "Trees"
    ENSEMBLES = "Combinations of models"


@dataclass(frozen=True)
class Size:
    """The size of a training set. `columns` counts those of the matrix."""

    rows: int
    columns: int
    classes: int = 2


@dataclass(frozen=True)
class Model:
    """`seconds` is a rough time for one fit on one core, with its tuning and without any members."""

    name: str
    title: str
    group: Group
    when_to_use: str
    settings: tuple[Setting, ...]
    seconds: Callable[[Size, Settings], float]


@dataclass(frozen=True)
class Learner(Model):
    """Call it through `engine.models.fitting.fit_model`, so that `fit` sees rows of each of its classes."""

    fit: Callable[[Training, Settings], Fitted]


@dataclass(frozen=True)
class Ensemble(Model):
    """It fits no member itself. If it `learns`, it needs their inner held-out scores."""

    combine: Callable[[MemberScores, Settings], Combined]
    learns: bool


class BlackBox(Fitted):
    """A fitted model that has only its probabilities to show."""

    def __init__(self, training: Training, predict: Callable[[Floats], Floats], method: str) -> None:
        self.training, self._predict, self._method = training, predict, method

    def probabilities(self, matrix: Floats) -> Floats:
        return self._predict(matrix)

    def describe(self) -> Description:
        return Description(self._method, self.training.encoding.predictors)
