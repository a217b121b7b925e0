"""How the user looks at finished results. Changing these refits nothing."""

from dataclasses import dataclass, field
from enum import StrEnum


class Rule(StrEnum):
    FIXED = "fixed"
    YOUDEN = "youden"
    CORNER = "corner"
    SENSITIVITY = "sensitivity"
    ASSURED_SENSITIVITY = "assured-sensitivity"
    SPECIFICITY = "specificity"
    COST = "cost"


@dataclass(frozen=True)
class Threshold:
    """A rule and the value it needs: the threshold itself, the share required, or the cost of a miss.

    With a second file a rule is applied to the training data, unless `exploratory` asks for the test file.
    """

    rule: Rule
    value: float | None = None
    exploratory: bool = False


class Shares(StrEnum):
    COUNTS = "counts"
    OF_ROW = "row"
    OF_COLUMN = "column"


@dataclass(frozen=True)
class Choices:
    """`shown` is the key of the candidate on display, the first if None.

    A candidate that is absent from `thresholds` has its default. `prevalence` is the one at which
    predictive values are told. The grey zone lies between the thresholds that reach `rule_out_sensitivity`
    and `rule_in_specificity`. `steps` gives, by predictor, the rise that its odds ratio is stated for.
    """

    shown: str | None = None
    thresholds: dict[str, Threshold] = field(default_factory=dict)
    training_rows: bool = False
    shares: Shares = Shares.COUNTS
    totals: bool = True
    smoothed: bool = False
    band: bool = False
    prevalence: float | None = None
    rule_out_sensitivity: float = 0.95
    rule_in_specificity: float = 0.95
    subgroup: str | None = None
    shown_class: str | None = None
    effect_predictor: str | None = None
    steps: dict[str, float] = field(default_factory=dict)
