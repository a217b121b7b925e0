"""What a fitted model has to show, as plain data in the user's own column names and units."""

from dataclasses import dataclass, field

from engine.estimate import Estimate


@dataclass(frozen=True)
class Coefficient:
    """One term on the log-odds scale. `against_reference` is the class it is for, with three or more."""

    term: str
    predictor: str | None
    estimate: Estimate
    p: float | None = None
    against_reference: str | None = None


@dataclass(frozen=True)
class Description:
    """`method` says in a phrase what was really fitted, with the settings that tuning chose.

    `fit` holds a likelihood model's statistics, under the keys of the command line's JSON.
    """

    method: str
    predictors: tuple[str, ...]
    coefficients: tuple[Coefficient, ...] = ()
    fit: dict[str, float] = field(default_factory=dict)
