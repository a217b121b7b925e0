"""Many thresholds at once: the table of them all, and a rule-out beside a rule-in threshold."""

from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints
from engine.choices import Rule, Threshold
from engine.estimate import Estimate
from engine.measures.intervals import proportion
from engine.measures.prevalence import WITHHELD, risk_given, shift_estimate
from engine.measures.roc import spread_cuts
from engine.queries.operating import OperatingPoint, operating_point, performance
from engine.queries.resampling import cut_of
from engine.queries.settings import population_prevalence, risks_withheld


@dataclass(frozen=True, eq=False)
class ThresholdTable:
    """By ascending threshold, NaN where undefined or withheld. `total` is how many thresholds there are."""

    thresholds: Floats
    tp: Ints
    fp: Ints
    fn: Ints
    tn: Ints
    sensitivity: Floats
    specificity: Floats
    ppv: Floats
    npv: Floats
    youden: Floats
    lr_positive: Floats
    lr_negative: Floats
    total: int
    logarithmic: bool


@dataclass(frozen=True)
class Zone:
    """`share` is that of all rows, and `risk` the share of the zone that has the condition."""

    negatives: int
    positives: int
    share: Estimate
    risk: Estimate

    @property
    def rows(self) -> int:
        return self.negatives + self.positives


@dataclass(frozen=True, eq=False)
class GreyZone:
    """With `overlap`, the rule-out threshold meets both demands: it serves for both, and no row is grey."""

    rule_out: OperatingPoint
    rule_in: OperatingPoint
    overlap: bool
    ruled_out: Zone
    grey: Zone
    ruled_in: Zone


def threshold_table(analysis: Analysis, key: str, most: int = 200) -> ThresholdTable | None:
    """Past `most` thresholds, it gives no more than that many, spread evenly along the ROC curve."""
    measured = performance(analysis, key)
    counts = measured.counts
    if not counts or not measured.density:
        return None
    cuts = spread_cuts(counts, most)[:: -counts.sign]
    negatives, positives = measured.class_rows
    tp, fp = (np.rint(called[cuts] / counts.repeats).astype(np.int64) for called in (counts.tp, counts.fp))
    found, alarms = tp / positives, fp / negatives
    prevalence = population_prevalence(analysis) or positives / measured.rows
    prevalence = np.nan if risks_withheld(analysis) else prevalence
    return ThresholdTable(
        thresholds=counts.thresholds_of(cuts),
        tp=tp,
        fp=fp,
        fn=positives - tp,
        tn=negatives - fp,
        sensitivity=found,
        specificity=1 - alarms,
        ppv=risk_given(found, alarms, prevalence),
        npv=1 - risk_given(1 - found, 1 - alarms, prevalence),
        youden=found - alarms,
        lr_positive=found / np.where(alarms > 0, alarms, np.nan),
        lr_negative=(1 - found) / np.where(alarms < 1, 1 - alarms, np.nan),
        total=len(counts.tp),
        logarithmic=measured.density.logarithmic,
    )


def grey_zone(analysis: Analysis, key: str) -> GreyZone | None:
    measured, choices = performance(analysis, key), analysis.choices
    counts = measured.counts
    if not counts or not measured.roc:
        return None
    exploratory = key in choices.thresholds and choices.thresholds[key].exploratory
    rule_out = operating_point(
        analysis, key, Threshold(Rule.SENSITIVITY, choices.rule_out_sensitivity, exploratory)
    )
    rule_in = operating_point(
        analysis, key, Threshold(Rule.SPECIFICITY, choices.rule_in_specificity, exploratory)
    )
    assert rule_out.threshold is not None
    assert rule_in.threshold is not None
    if overlap := counts.sign * rule_out.threshold >= counts.sign * rule_in.threshold:
        rule_in = rule_out
    # With several rows per patient, each zone is discounted as much as the less informative threshold.
    worth = min(sum(counts.effective_rows(cut_of(counts, one.threshold))) for one in (rule_out, rule_in))
    population, rows = population_prevalence(analysis), measured.rows
    in_sample = measured.class_rows[1] / rows

    def zone(negatives: int, positives: int) -> Zone:
        size = negatives + positives
        share = proportion(size / rows, worth)
        risk = (
            proportion(positives / size, worth * size / rows)
            if size
            else Estimate.undefined("No row lies here.")
        )
        if population:
            risk = shift_estimate(risk, in_sample, population)
        return Zone(negatives, positives, share, WITHHELD if risks_withheld(analysis) else risk)

    grey = zone(rule_out.fp - rule_in.fp, rule_out.tp - rule_in.tp)
    return GreyZone(
        rule_out, rule_in, overlap, zone(rule_out.tn, rule_out.fn), grey, zone(rule_in.fp, rule_in.tp)
    )
