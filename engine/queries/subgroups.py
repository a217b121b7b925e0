"""A candidate's results within each value of a column, such as sex or site, at its one threshold."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from engine.analysis import Analysis, Request
from engine.arrays import Ints, Mask
from engine.estimate import Estimate
from engine.evaluation.comparisons import placements_of
from engine.evaluation.folds import class_matrix
from engine.evaluation.results import Method
from engine.evaluation.samples import held_out_sample, off_thread, tested
from engine.jobs import Job
from engine.measures.auc import delong
from engine.measures.calibration import calibration
from engine.measures.confusion import agreement
from engine.measures.counts import count_thresholds
from engine.measures.prevalence import WITHHELD
from engine.measures.sample import Sample
from engine.measures.two_by_two import diagnostic_measures
from engine.notes import FourfoldError
from engine.predictions import Predictions, Scores
from engine.queries.resampling import cut_of
from engine.queries.settings import MOST_SUBGROUPS, subgroup_columns, subgroup_rows, subgroup_table
from engine.queries.thresholds import threshold_value
from engine.recipe import Kind
from engine.study import Scale, Study
from engine.table import Column
from engine.wording import quoted

_MOST_CODES = 8


@dataclass(frozen=True)
class Subgroup:
    name: str
    class_rows: tuple[int, ...]
    measures: dict[str, Estimate]

    @property
    def rows(self) -> int:
        return sum(self.class_rows)


@dataclass(frozen=True)
class SubgroupResults:
    """`p` tests whether the AUCs differ. `rows_without` have no value in the column.

    With `pooled_folds` the AUCs pool the held-out rows, since a subgroup is too small to split by fold.
    So does that of `overall`, which the groups are read against.
    """

    column: str
    groups: tuple[Subgroup, ...]
    overall: Subgroup
    p: float | None
    rows_without: int
    pooled_folds: bool


@dataclass(frozen=True)
class Subgroups(Request[SubgroupResults]):
    key: str
    column: str
    threshold: float | None

    def compute(self, job: Job, analysis: Analysis) -> SubgroupResults:
        result, predictions = analysis.evaluation.candidates[self.key], analysis.predictions
        column = subgroup_table(analysis.inputs).column(self.column)
        rows = subgroup_rows(analysis, np.flatnonzero(tested(predictions, result.scores).any(axis=0)))
        judged, study, whole = (
            replace(column, values=column.values[rows]),
            analysis.inputs.study,
            result.held_out,
        )
        found = off_thread(
            job, _subgroups, predictions, result.scores, study, judged, self.threshold, whole.refitting
        )
        return replace(found, pooled_folds=whole.method is Method.FOLDS)


def subgroups_request(analysis: Analysis, key: str) -> Subgroups | None:
    """By the chosen column, or else the first that suits."""
    columns = subgroup_columns(analysis)
    if not columns:
        return None
    column = analysis.choices.subgroup if analysis.choices.subgroup in columns else None
    return Subgroups(key, column or columns[0], threshold_value(analysis, key))


def _subgroups(
    predictions: Predictions,
    scores: Scores,
    study: Study,
    column: Column,
    threshold: float | None,
    refitting: float,
) -> SubgroupResults:
    """`column` holds only the rows that the candidate is judged on."""
    kept = tested(predictions, scores)
    judged = kept.any(axis=0)
    group = np.full(len(predictions.truth), -1)
    group[judged], names = _grouped(column)

    def measured(name: str, members: Mask) -> Subgroup:
        sample = replace(held_out_sample(predictions, scores, members), refitting=refitting)
        measures = _measures(sample, scores, study, threshold) | {
            "auc": delong(sample, placements_of(sample))
        }
        return Subgroup(name, sample.class_rows(len(predictions.classes)), measures)

    groups = tuple(
        measured(name, kept & (group == code)) for code, name in enumerate(names) if (group == code).any()
    )
    overall = measured("All rows", kept)
    p = _difference_p([one.measures["auc"] for one in groups])
    return SubgroupResults(column.name, groups, overall, p, int((judged & (group < 0)).sum()), False)


def _grouped(column: Column) -> tuple[Ints, tuple[str, ...]]:
    present = column.values[~column.missing]
    distinct = len(np.unique(present))
    if column.kind is Kind.NUMBER and distinct > _MOST_CODES:
        edges = np.unique(np.quantile(present, [1 / 3, 2 / 3], method="higher"))
        # Edges are rounded as they are written, so that each label is true of its rows.
        digits = next(
            n for n in range(3, 18) if len({float(f"{edge:.{n}g}") for edge in edges}) == len(edges)
        )
        edges = np.array([float(f"{edge:.{digits}g}") for edge in edges])
        written = [f"{edge:.15g}" for edge in edges]
        between = [f"{written[0]} to below {written[1]}"] if len(edges) > 1 else []
        codes = np.where(column.missing, -1, np.searchsorted(edges, column.values, side="right"))
        return codes, (f"Below {written[0]}", *between, f"{written[-1]} or more")
    if distinct > MOST_SUBGROUPS:
        raise FourfoldError(
            f"{quoted(column.name)} has over {MOST_SUBGROUPS} values, too many for subgroups."
        )
    return column.as_classes()


def _measures(sample: Sample, scores: Scores, study: Study, threshold: float | None) -> dict[str, Estimate]:
    if sample.score.ndim > 1:
        return agreement(*class_matrix(sample))
    counts, _ = count_thresholds(sample)
    cut = cut_of(counts, threshold)
    matrix, clustering = counts.matrix(cut), counts.clustering(cut)
    measures = agreement(matrix, clustering) | diagnostic_measures(matrix, clustering)
    if study.case_control:
        # The population's prevalence is not that of a subgroup.
        return measures | {"ppv": WITHHELD, "npv": WITHHELD}
    if scores.scale is Scale.PROBABILITY and counts.both_classes:
        measures |= calibration(sample)[1]
    return measures


def _difference_p(aucs: list[Estimate]) -> float | None:
    """Cochran's Q on the logit scale. A subgroup without a standard error leaves the question open."""
    known = [(auc.value, auc.se) for auc in aucs if auc.value and auc.se]
    if len(known) < 2 or any(auc.se == 0 for auc in aucs):
        return None
    values, errors = np.array(known).T
    logits, weights = special.logit(values), (values * (1 - values) / errors) ** 2
    spread = weights @ (logits - weights @ logits / weights.sum()) ** 2
    return float(special.chdtrc(len(known) - 1, spread))
