"""Which choices make sense for a candidate."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints
from engine.choices import Rule
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.run import Inputs
from engine.study import LabelCandidate, Scale, ScoreCandidate, SecondFile
from engine.suggestions.identifiers import names_an_identifier
from engine.table import Table
from engine.validation.roles import candidate_for, identifies, is_trained
from engine.validation.score_columns import reading_of
from engine.wording import quoted

DEFAULT_PROBABILITY = 0.5
MOST_SUBGROUPS = 20
_ROWS_GLANCED_AT = 2000
_COLUMNS_GLANCED_AT = 30

_DEFAULT_VALUES = {
    Rule.FIXED: DEFAULT_PROBABILITY,
    Rule.SENSITIVITY: 0.95,
    Rule.ASSURED_SENSITIVITY: 0.95,
    Rule.SPECIFICITY: 0.95,
    Rule.COST: 4.0,
}

# The window asks for these many times in each redraw, and a table may have 50,000 columns.
_listed: WeakKeyDictionary[Inputs, tuple[str, ...]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class ThresholdScale:
    """Maps a slider's position, from 0 to 1, to thresholds. `stops` ascend and lie at even positions.

    A probability moves evenly. A marker moves by rank, so that a long tail does not take up the slider.
    """

    stops: Floats

    @property
    def low(self) -> float:
        return float(self.stops[0])

    @property
    def high(self) -> float:
        return float(self.stops[-1])

    def threshold(self, position: float) -> float:
        return float(np.interp(position, np.linspace(0, 1, len(self.stops)), self.stops))

    def position(self, threshold: float) -> float:
        return float(np.interp(threshold, self.stops, np.linspace(0, 1, len(self.stops))))


def default_value(rule: Rule) -> float | None:
    """None for a rule that takes no value."""
    return _DEFAULT_VALUES.get(rule)


def typed_threshold(inputs: Inputs, key: str, value: float, percent_sign: bool) -> float:
    """A threshold typed in its column's units, as one on the candidate's scores."""
    candidate = candidate_for(inputs.study, key)
    if isinstance(candidate, LabelCandidate):
        return value
    in_percent = percent_sign
    if isinstance(candidate, ScoreCandidate) and not is_trained(candidate):
        column = inputs.table.column(candidate.column)
        reading = reading_of(column, candidate.scale)
        if reading.scale is Scale.MARKER:
            as_shares = percent_sign and column.unit != "%" and not (column.values > 1).any()
            return round(value / 100, 15) if as_shares else value
        in_percent |= reading.whole == 100 and value >= 1
    probability = round(value / 100, 15) if in_percent else value
    if not 0 <= probability <= 1:
        raise FourfoldError(
            f"{quoted(key)} gives probabilities from 0 to 1, so {value:g} cannot be its threshold. "
            "Write 20% as 0.2, or give each candidate a threshold of its own."
        )
    return probability


def population_prevalence(analysis: Analysis) -> float | None:
    """That which a case-control sample is adjusted to."""
    study = analysis.inputs.study
    return study.prevalence if study.case_control else None


def risks_withheld(analysis: Analysis) -> bool:
    return analysis.inputs.study.case_control and analysis.inputs.study.prevalence is None


def has_threshold(analysis: Analysis, key: str) -> bool:
    return analysis.predictions.two_classes and analysis.predictions.scores[key].scale is not Scale.LABEL


def rules_for(analysis: Analysis, key: str) -> tuple[Rule, ...]:
    """Costs cannot be weighed without a prevalence."""
    if not has_threshold(analysis, key):
        return ()
    result = analysis.evaluation.candidates[key]
    if not (result.held_out.roc or (result.training and result.training.roc)):
        return (Rule.FIXED,)
    return tuple(rule for rule in Rule if rule is not Rule.COST or not risks_withheld(analysis))


def threshold_scale(analysis: Analysis, key: str) -> ThresholdScale | None:
    result = analysis.evaluation.candidates[key]
    counts = result.held_out.counts
    if not has_threshold(analysis, key) or not counts or not len(counts.values):
        return None
    if result.scores.scale is Scale.PROBABILITY:
        return ThresholdScale(np.array([0.0, 1.0]))
    cuts = np.linspace(0, len(counts.values), min(len(counts.values) + 1, 201)).round().astype(int)
    return ThresholdScale(np.unique(counts.thresholds_of(cuts)))


def subgroup_columns(analysis: Analysis) -> tuple[str, ...]:
    """Categories and codes first, and then measurements, which are cut into thirds.

    A category that mostly gives the outcome away comes last, since its groups have no AUC.
    """
    if analysis.inputs not in _listed:
        _listed[analysis.inputs] = _most_useful_first(analysis)
    return _listed[analysis.inputs]


def _most_useful_first(analysis: Analysis) -> tuple[str, ...]:
    table, predictions = subgroup_table(analysis.inputs), analysis.predictions
    groups, measurements = _subgroup_columns(analysis.inputs)
    step = len(predictions.rows) // _ROWS_GLANCED_AT + 1
    some = step * np.flatnonzero(predictions.folds[0, ::step] >= 0)
    rows, truth = subgroup_rows(analysis, some), predictions.truth[some]

    def gives_outcome_away(name: str) -> bool:
        column = table.column(name)
        group = replace(column, values=column.values[rows]).as_classes()[0] + 1
        classes_in = np.bincount(
            np.unique(group * len(predictions.classes) + truth) // len(predictions.classes)
        )
        return bool(2 * np.count_nonzero(classes_in[group] == 1) > len(group))

    useless = set(filter(gives_outcome_away, groups[:_COLUMNS_GLANCED_AT]))
    return tuple(sorted((*groups, *measurements), key=useless.__contains__))


def subgroup_table(inputs: Inputs) -> Table:
    """The one that holds the rows which are judged."""
    return (isinstance(inputs.study.validation, SecondFile) and inputs.test_table) or inputs.table


def subgroup_rows(analysis: Analysis, judged: Ints) -> Ints:
    """Where these rows of the predictions lie in `subgroup_table`."""
    second_file = isinstance(analysis.inputs.study.validation, SecondFile)
    return analysis.predictions.rows[judged] - second_file * analysis.inputs.table.row_count


def check_subgroup(inputs: Inputs, name: str) -> None:
    if not any(name in names for names in _subgroup_columns(inputs)):
        raise FourfoldError(
            f"{quoted(name)} cannot form subgroups. Choose a number, or a column with 2 to {MOST_SUBGROUPS} "
            "classes, that is not the outcome, an identifier or a test being judged."
        )


def _subgroup_columns(inputs: Inputs) -> tuple[list[str], list[str]]:
    study, table = inputs.study, subgroup_table(inputs)
    tests = [one.column for one in study.candidates if isinstance(one, ScoreCandidate | LabelCandidate)]
    barred = {study.outcome, study.patient, *tests}
    groups: list[str] = []
    measurements: list[str] = []
    for position, column in enumerate(table.columns):
        # A glance is enough to sort the numbers, and the far columns of a wide table are measurements.
        number, near = column.kind is Kind.NUMBER, position < 200
        category = column.kind is Kind.CATEGORY and 2 <= len(column.levels) <= MOST_SUBGROUPS
        if column.name in barred or not (number or category):
            continue
        if (category or (near and names_an_identifier(column.name))) and identifies(table, column.name, None):
            continue
        few = category or (near and 2 <= len(np.unique(column.values[:: len(column.values) // 200 + 1])) <= 5)
        (groups if few else measurements).append(column.name)
    return groups, measurements
