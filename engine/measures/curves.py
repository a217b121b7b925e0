"""The numbers behind each plot. No array here grows with the number of rows."""

from dataclasses import dataclass

from engine.arrays import Floats
from engine.estimate import Estimate


@dataclass(frozen=True, eq=False)
class Curve:
    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class Band:
    """A pointwise 95% interval of y at each x."""

    x: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Roc:
    """From (0, 0) to (1, 1); x is 1 − specificity. `thresholds` are in the score's own units.

    `area` is that of this curve, which under cross-validation pools the folds.
    """

    curve: Curve
    thresholds: Floats
    area: float
    band: Band
    smoothed: Curve | None


@dataclass(frozen=True, eq=False)
class PrecisionRecall:
    """x is recall and y is precision. `chance` is the precision of guessing: the prevalence."""

    curve: Curve
    thresholds: Floats
    chance: float


@dataclass(frozen=True, eq=False)
class Density:
    """The score among negative and positive rows, at ascending `x` in the score's own units.

    With `bars`, x holds the score's few values and the heights are shares of each class. Otherwise each
    curve has an area of 1: over log10(x) if `logarithmic`, which asks for a logarithmic axis.
    """

    x: Floats
    negative: Floats
    positive: Floats
    bars: bool
    logarithmic: bool = False


@dataclass(frozen=True)
class RiskGroup:
    rows: int
    predicted: float
    observed: Estimate


@dataclass(frozen=True, eq=False)
class Calibration:
    """Observed against predicted risk. There is no smooth curve if the risks take too few values.

    `negatives` and `positives` count the rows whose risk lies between consecutive `edges`.
    """

    smooth: Curve | None
    band: Band | None
    groups: tuple[RiskGroup, ...]
    edges: Floats
    negatives: Floats
    positives: Floats


@dataclass(frozen=True, eq=False)
class DecisionCurve:
    """Net benefit at each of `risks`, the risk at which one would act. Treating none has 0."""

    risks: Floats
    net_benefit: Floats
    treat_all: Floats
    prevalence: float
