"""What a fitted model has to show, as plain data in the user's own column names and units.

A `Description` is saved in projects and printed in reports, so it holds no patient's row. A `Reason`
may, and is only shown in the window.
"""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from engine.estimate import Estimate


class Form(StrEnum):
    """How a term is made from its predictor. Every term of a spline has `SPLINE`, the linear one too."""

    VALUE = "value"
    LOG = "log"
    SPLINE = "spline"
    LEVEL = "level"


@dataclass(frozen=True)
class Coefficient:
    """One term on the log-odds scale. `against_reference` is the class it is for, with three or more.

    The intercept has no `predictor`. A category's term sets `level` against `reference`.
    """

    term: str
    predictor: str | None
    estimate: Estimate
    p: float | None = None
    against_reference: str | None = None
    z: float | None = None
    form: Form = Form.VALUE
    unit: str = ""
    level: str = ""
    reference: str = ""

    @property
    def default_step(self) -> float | None:
        """One unit of a number, or a doubling of one that enters as its logarithm. Others take no step."""
        return {Form.VALUE: 1.0, Form.LOG: 2.0}.get(self.form) if self.predictor is not None else None


def odds_ratio(coefficient: Coefficient, step: float | None = None) -> Estimate:
    """The odds ratio for a rise of `step` units or, for a logarithm, a `step`-fold rise."""
    estimate = coefficient.estimate
    if coefficient.predictor is None:
        return Estimate.undefined("The intercept is no ratio.")
    if coefficient.form is Form.SPLINE:
        return Estimate.undefined("A spline's terms act together: see the predictor's effect.")
    if estimate.value is None:
        return estimate
    change = 1.0
    if coefficient.default_step is not None:
        change = coefficient.default_step if step is None else step
    if coefficient.form is Form.LOG:
        if change <= 0:
            return Estimate.undefined("The step of a logarithm is a factor above 0.")
        change = math.log(change)

    def ratio(log_odds: float) -> float:
        return math.exp(change * log_odds) if change * log_odds < 709 else math.inf

    if estimate.low is None or estimate.high is None:
        return Estimate(ratio(estimate.value), remark=estimate.remark)
    low, high = sorted((ratio(estimate.low), ratio(estimate.high)))
    return Estimate(ratio(estimate.value), low, high, remark=estimate.remark)


@dataclass(frozen=True)
class Term:
    """One quantity that a model works with. `definition` says how to get it from the raw value.

    `knot` is the position of a spline term's own knot, and None for its linear term.
    """

    name: str
    predictor: str
    form: Form
    definition: str = ""
    level: str = ""
    knot: int | None = None


@dataclass(frozen=True)
class Coding:
    """How one predictor is prepared. A missing number counts as `fill`.

    A category has `levels`, the first being the reference; a missing or unknown one counts as `fill_level`.
    A logarithm is ln(x + `shift`), where an x too low to have one counts as `floor`.
    """

    predictor: str
    form: Form
    unit: str = ""
    fill: float = 0.0
    levels: tuple[str, ...] = ()
    fill_level: str = ""
    shift: float = 0.0
    floor: float = 0.0
    knots: tuple[float, ...] = ()


class Link(StrEnum):
    """How the lines' values z become probabilities.

    - logistic: one line, for the positive class; p = 1 / (1 + exp(−z)).
    - softmax: a line per class; p = exp(z) / Σ exp(z).
    - one against the rest: a line per class; each 1 / (1 + exp(−z)), divided by their sum.
    """

    LOGISTIC = "logistic"
    SOFTMAX = "softmax"
    ONE_AGAINST_REST = "one-against-rest"


@dataclass(frozen=True)
class Line:
    """z = intercept + Σ weight × term, with a weight for each of the equation's terms."""

    for_class: str
    intercept: float
    weights: tuple[float, ...]


@dataclass(frozen=True)
class Equation:
    """All that is needed to get the model's probabilities from raw values by hand."""

    link: Link
    terms: tuple[Term, ...]
    lines: tuple[Line, ...]
    codings: tuple[Coding, ...]


@dataclass(frozen=True)
class TreeNode:
    """The root is first. A branch asks `question` and goes to the node at position `yes` or `no`.

    `counts` (training rows) and `probabilities` are in the order of `Description.classes`.
    """

    depth: int
    counts: tuple[int, ...]
    probabilities: tuple[float, ...]
    predicted: str
    question: str = ""
    yes: int | None = None
    no: int | None = None


@dataclass(frozen=True)
class Rule:
    """The conditions that lead to the leaf at position `node`, merged to one for each predictor."""

    conditions: tuple[str, ...]
    node: int


@dataclass(frozen=True)
class TuningCurve:
    """A measure against a setting, on training rows and in inner cross-validation.

    `setting` and `measure` are axis labels, such as "Neighbours (k)" and "Accuracy".
    """

    setting: str
    measure: str
    values: tuple[float, ...]
    training: tuple[float, ...]
    held_out: tuple[float, ...]
    held_out_se: tuple[float, ...]
    chosen: float
    log_axis: bool = False


@dataclass(frozen=True)
class MemberWeight:
    """`share` sums to 1 over an ensemble's members. A logistic stack also has a `coefficient`."""

    member: str
    share: float
    coefficient: float | None = None


@dataclass(frozen=True)
class Description:
    """`method` says in a phrase what was really fitted, with the settings that tuning chose.

    `fit` holds a likelihood model's statistics, under the keys of the command line's JSON. `inference`
    says in a sentence or two which rows and method the coefficients' intervals rest on, or why there are
    none. With filled-in values `coefficients` are from the complete rows, and so differ from `equation`,
    which is the model that gives the probabilities. `reference_class` is what three or more are set
    against. `dropped` names collinear terms. `weighting` says what the members' shares mean.
    """

    method: str
    predictors: tuple[str, ...]
    coefficients: tuple[Coefficient, ...] = ()
    fit: dict[str, float] = field(default_factory=dict)
    classes: tuple[str, ...] = ()
    inference: str = ""
    reference_class: str = ""
    dropped: tuple[str, ...] = ()
    equation: Equation | None = None
    tree: tuple[TreeNode, ...] = ()
    rules: tuple[Rule, ...] = ()
    tuning: TuningCurve | None = None
    members: tuple[MemberWeight, ...] = ()
    weighting: str = ""


@dataclass(frozen=True)
class Neighbour:
    """`position` is the row's position in the training table; `distance` is on scaled predictors."""

    position: int
    distance: float
    of_class: str


@dataclass(frozen=True)
class Contribution:
    """How far one predictor moves the log-odds from those of the average training row."""

    predictor: str
    log_odds: float


@dataclass(frozen=True)
class Reason:
    """Why one case got its result. A model fills in the part that suits it, or none.

    `path` holds the conditions that the case met in a tree. `baseline` plus the `contributions`, largest
    first, is the log-odds of `for_class` against `against_class`.
    """

    neighbours: tuple[Neighbour, ...] = ()
    path: tuple[str, ...] = ()
    contributions: tuple[Contribution, ...] = ()
    baseline: float = 0.0
    for_class: str = ""
    against_class: str = ""
