"""A candidate at its threshold: the matrix and every measure. All of it is looked up, at any size."""

import weakref
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from engine.analysis import Analysis, Request
from engine.arrays import Ints
from engine.choices import Rule, Threshold
from engine.estimate import Estimate
from engine.evaluation.results import ClassResult, Performance
from engine.measures.catalogue import MEASURES
from engine.measures.confusion import agreement, f1_of, kappa_value, summary_estimates
from engine.measures.counts import ThresholdCounts
from engine.measures.net_benefit import net_benefit_estimate
from engine.measures.prevalence import WITHHELD, predictive_values_at, shift_risk
from engine.measures.two_by_two import diagnostic_measures
from engine.queries.resampling import ChoiceRepeated, SummaryIntervals, cut_of, matrix_of, widened
from engine.queries.settings import population_prevalence, risks_withheld
from engine.queries.thresholds import (
    Origin,
    Setting,
    setting_of,
    threshold_value,
)
from engine.study import Scale

_SET_BY_SAMPLING = "This reflects how cases and controls were picked, and not the population."


@dataclass(frozen=True, eq=False)
class OperatingPoint:
    """`confusion` has the truth in its rows, the positive last. Labels and 3+ classes have no threshold.

    `measures` holds every measure that applies, in the catalogue's order. Bootstrap intervals, the corrected
    figures and `threshold_interval` appear once `bootstrap_requests` are answered.
    """

    confusion: Ints
    measures: dict[str, Estimate]
    per_class: tuple[ClassResult, ...]
    training_rows: bool
    higher_is_positive: bool
    threshold: float | None = None
    rule: Threshold | None = None
    origin: Origin | None = None
    threshold_interval: Estimate | None = None
    remark: str = ""

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def tp(self) -> int:
        return int(self.confusion[1, 1])

    @property
    def fp(self) -> int:
        return int(self.confusion[0, 1])

    @property
    def fn(self) -> int:
        return int(self.confusion[1, 0])

    @property
    def tn(self) -> int:
        return int(self.confusion[0, 0])


@dataclass(frozen=True)
class FoldResult:
    """`repeat` counts from 1."""

    repeat: int
    name: str
    rows: int
    accuracy: float
    kappa: float | None
    auc: float | None


def on_training_rows(analysis: Analysis, key: str) -> bool:
    return analysis.choices.training_rows and analysis.evaluation.candidates[key].training is not None


def performance(analysis: Analysis, key: str) -> Performance:
    """On the held-out rows, or on the training rows if those are asked for and there are any."""
    result = analysis.evaluation.candidates[key]
    return result.training if analysis.choices.training_rows and result.training else result.held_out


def bootstrap_requests(analysis: Analysis, key: str) -> tuple[Request[Any], ...]:
    setting = setting_of(analysis, key)
    intervals = SummaryIntervals(key, setting.value if setting else None, on_training_rows(analysis, key))
    return (intervals, ChoiceRepeated(key, setting.rule)) if setting and setting.target else (intervals,)


def operating_point(analysis: Analysis, key: str, rule: Threshold | None = None) -> OperatingPoint:
    """Under `rule` if one is given, and else under the analysis's choices."""
    measured, setting = performance(analysis, key), setting_of(analysis, key, rule)
    threshold, training = setting.value if setting else None, on_training_rows(analysis, key)
    matrix, measures, per_class = matrix_of(measured, threshold), dict(measured.measures), measured.per_class
    if measured.counts:
        at_threshold, per_class = _two_classes(analysis, key, measured.counts, threshold)
        measures |= at_threshold

    if bounds := analysis.answer(SummaryIntervals(key, threshold, training)):
        measures |= {name: widened(measures[name], pair) for name, pair in bounds.measures.items()}
        per_class = tuple(
            replace(one, measures=one.measures | {"f1": widened(one.measures["f1"], pair)})
            for one, pair in zip(per_class, bounds.class_f1, strict=True)
        )
    correction = analysis.answer(ChoiceRepeated(key, setting.rule)) if setting else None
    if correction and not training:
        measures |= correction.measures

    ordered = {name: measures[name] for name in MEASURES if name in measures}
    point = OperatingPoint(
        matrix, ordered, per_class, training, analysis.predictions.scores[key].higher_is_positive
    )
    return _with_setting(point, setting, correction.threshold if correction else None) if setting else point


def _with_setting(point: OperatingPoint, setting: Setting, interval: Estimate | None) -> OperatingPoint:
    return replace(
        point,
        threshold=setting.value,
        rule=setting.rule,
        origin=setting.origin,
        threshold_interval=interval,
        remark=setting.remark,
    )


@lru_cache(maxsize=64)
def _of_the_matrix(held: weakref.ref[ThresholdCounts], cut: int) -> dict[str, Estimate]:
    """Each frame of a drag asks for the same cut many times. A weak key keeps no old run alive."""
    counts = held()
    assert counts
    matrix, clustering = counts.matrix(cut), counts.clustering(cut)
    return agreement(matrix, clustering) | diagnostic_measures(matrix, clustering) | summary_estimates(matrix)


def _two_classes(
    analysis: Analysis, key: str, counts: ThresholdCounts, threshold: float | None
) -> tuple[dict[str, Estimate], tuple[ClassResult, ...]]:
    cut, scores = cut_of(counts, threshold), analysis.predictions.scores[key]
    matrix, measures = counts.matrix(cut), dict(_of_the_matrix(weakref.ref(counts), cut))
    population = population_prevalence(analysis)
    if analysis.inputs.study.case_control:
        measures |= (
            predictive_values_at(measures, population) if population else {"ppv": WITHHELD, "npv": WITHHELD}
        )
        measures["prevalence"] = Estimate(measures["prevalence"].value, remark=_SET_BY_SAMPLING)
    if scores.scale is Scale.PROBABILITY and threshold and 0 < threshold < 1 and counts.both_classes:
        in_sample = counts.positives / (counts.positives + counts.negatives)
        risk = (
            float(shift_risk(threshold, in_sample, population))
            if population and scores.trained
            else threshold
        )
        benefit = net_benefit_estimate(counts, cut, risk, population)
        measures["net_benefit"] = WITHHELD if risks_withheld(analysis) else benefit

    sizes = matrix.sum(axis=1)
    names = (("npv", "specificity", "sensitivity"), ("ppv", "sensitivity", "specificity"))
    per_class = tuple(
        ClassResult(
            name,
            int(sizes[which]),
            dict(
                zip(
                    ("precision", "recall", "specificity"),
                    map(measures.__getitem__, names[which]),
                    strict=True,
                )
            )
            | {"f1": f1_of(matrix, which), "auc": performance(analysis, key).auc},
        )
        for which, name in enumerate(analysis.predictions.classes)
    )
    return measures, per_class


def youden_point(analysis: Analysis, key: str) -> OperatingPoint | None:
    if not performance(analysis, key).roc:
        return None
    current = analysis.choices.thresholds.get(key)
    return operating_point(
        analysis, key, Threshold(Rule.YOUDEN, exploratory=bool(current and current.exploratory))
    )


def youden_beside_default(analysis: Analysis, key: str) -> OperatingPoint | None:
    """The Youden point, where the default threshold of 0.5 gets most of either class wrong."""
    setting, counts = setting_of(analysis, key), performance(analysis, key).counts
    if not setting or not counts or setting.origin is not Origin.DEFAULT:
        return None
    cut = cut_of(counts, setting.value)
    lopsided = counts.tp[cut] < counts.positives / 2 or counts.fp[cut] > counts.negatives / 2
    return youden_point(analysis, key) if lopsided else None


def fold_results(analysis: Analysis, key: str) -> tuple[FoldResult, ...]:
    threshold, results = threshold_value(analysis, key), []
    for fold in analysis.evaluation.candidates[key].folds:
        matrix = fold.counts.matrix(cut_of(fold.counts, threshold)) if fold.counts else fold.confusion
        assert matrix is not None
        rows, name = int(matrix.sum()), analysis.predictions.fold_names[fold.fold]
        kappa = kappa_value(matrix, np.eye(len(matrix)))
        results.append(
            FoldResult(fold.repeat + 1, name, rows, float(np.trace(matrix)) / rows, kappa, fold.auc)
        )
    return tuple(results)
