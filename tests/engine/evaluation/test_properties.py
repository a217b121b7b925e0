"""What must hold of any two-class result."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from engine.choices import Rule, Threshold
from engine.jobs import Job
from engine.measures.catalogue import MEASURES
from engine.queries.operating import operating_point
from engine.queries.record import result_record
from engine.queries.thresholds import predicted_classes
from tests.engine.evaluation.analyses import (
    analysis_of,
    label,
    marker,
    model,
    normal_scores,
    numbers,
    risk,
    settled,
)

seeds = st.integers(0, 10**6)
HALF = Threshold(Rule.FIXED, 0.5)


def tied(seed):
    truth, score = normal_scores(23, 41, seed=seed)
    return truth, score.round(1)


@given(seeds, st.booleans())
def test_each_measure_follows_from_the_displayed_matrix(seed, repeated):
    truth, score = tied(seed)
    noise = np.random.default_rng(seed + 1).normal(size=(3, len(truth)))
    folds = np.tile(np.arange(len(truth)) % 4, (3, 1))
    analysis = analysis_of(
        truth, model(expit(score + noise) if repeated else [expit(score)] * 3), folds=folds
    )
    point = operating_point(analysis, "a", Threshold(Rule.FIXED, 0.7))
    (tn, fp), (fn, tp) = point.confusion.tolist()
    assert (tp + fn, tn + fp) == (23, 41)
    found, cleared, chance = tp / 23, tn / 41, (23 * (tp + fp) + 41 * (tn + fn)) / 64**2
    expected = {
        "sensitivity": found,
        "specificity": cleared,
        "ppv": tp / (tp + fp),
        "npv": tn / (tn + fn),
        "accuracy": (tp + tn) / 64,
        "no_information_rate": 41 / 64,
        "detection_rate": tp / 64,
        "detection_prevalence": (tp + fp) / 64,
        "lr_negative": (1 - found) / cleared,
        "balanced_accuracy": (found + cleared) / 2,
        "youden": found + cleared - 1,
        "g_mean": (found * cleared) ** 0.5,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "mcc": (tp * tn - fp * fn) / (23 * 41 * (tp + fp) * (tn + fn)) ** 0.5,
        "kappa": ((tp + tn) / 64 - chance) / (1 - chance),
        "net_benefit": (tp - fp * 0.7 / 0.3) / 64,
    }
    assert {key: point.measures[key].value for key in expected} == pytest.approx(expected)


@given(seeds, st.booleans())
def test_a_score_at_the_threshold_is_positive_in_the_matrix_and_in_the_labels(seed, higher):
    truth, score = tied(seed)
    scores = marker(score, higher_is_positive=higher)
    point = operating_point(analysis_of(truth, scores), "a", Threshold(Rule.FIXED, score[0]))
    called = score >= score[0] if higher else score <= score[0]
    assert point.confusion.ravel().tolist() == np.bincount(2 * truth + called, minlength=4).tolist()
    assert (predicted_classes(scores, score, score[0]) == called).all()


@given(seeds)
def test_swapping_the_positive_class_swaps_the_measures(seed):
    truth, score = tied(seed)
    rule = Threshold(Rule.FIXED, 0.45)
    one = operating_point(analysis_of(truth, marker(score)), "a", rule)
    other = operating_point(analysis_of(1 - truth, marker(score, higher_is_positive=False)), "a", rule)
    assert (one.confusion == other.confusion[::-1, ::-1]).all()
    same = [(key, key) for key in ("auc", "accuracy", "kappa", "mcc", "diagnostic_odds_ratio", "mcnemar_p")]
    for key, swapped in [("sensitivity", "specificity"), ("ppv", "npv"), ("npv", "ppv"), *same]:
        assert numbers(one.measures[key]) == pytest.approx(numbers(other.measures[swapped]))
    assert one.measures["lr_positive"].value * other.measures["lr_negative"].value == pytest.approx(1)


@given(seeds)
def test_row_order_and_a_monotone_transform_change_nothing(seed):
    truth, score = tied(seed)
    order = np.random.default_rng(seed).permutation(len(truth))
    first, *others = (
        analysis_of(truth, marker(score)),
        analysis_of(truth[order], marker(score[order])),
        analysis_of(truth, marker(np.exp(3 * score))),
        analysis_of(truth, marker(-(score**3), higher_is_positive=False)),
    )

    def outline(analysis):
        curve, point = analysis.evaluation.candidates["a"].held_out.roc.curve, operating_point(analysis, "a")
        return [*curve.x, *curve.y, *numbers(point.measures["auc"]), *point.confusion.ravel()]

    for other in others:
        assert outline(other) == pytest.approx(outline(first))


TRUTH = np.arange(40) % 2
EDGES = {
    "constant": marker(np.full(40, 3)),
    "constant risk": risk(np.full(40, 0.5)),
    "all zero": risk(np.zeros(40)),
    "all one": risk(np.ones(40)),
    "perfect": marker(TRUTH + np.arange(40) / 100),
    "certain and right": risk(TRUTH),
    "certain and wrong": risk(1 - TRUTH),
    "partly certain": risk(np.clip(normal_scores(20, 20)[1], 0, 1)),
    "risks all but certain": risk(expit(300 * normal_scores(20, 20)[1])),
    "huge": marker(1e300 * normal_scores(20, 20)[1]),
    "tiny": marker(1e-300 * normal_scores(20, 20)[1]),
    "cases only": risk(np.where(TRUTH, np.arange(40) / 40, np.nan)),
    "controls only": marker(np.where(TRUTH, np.nan, np.arange(40))),
    "one row each": risk([0.2, 0.6, *[np.nan] * 38]),
    "one row": marker([0.2, *[np.nan] * 39]),
    "never positive": label(np.zeros(40)),
    "always right": label(TRUTH),
}


def estimates_in(record):
    if isinstance(record, dict) and record.keys() >= {"value", "low", "high"}:
        yield record
    elif isinstance(record, dict | list):
        for item in record.values() if isinstance(record, dict) else record:
            yield from estimates_in(item)


@pytest.mark.parametrize("name", EDGES)
@pytest.mark.parametrize(
    "design",
    [
        {},
        {"patient": np.arange(40) // 4},
        {"patient": TRUTH},
        {"case_control": True, "prevalence": 0.01},
        {"folds": np.arange(40) // 8},
    ],
    ids=["plain", "patients", "two patients", "case-control", "folds"],
)
def test_at_any_edge_a_measure_lies_in_its_interval_or_has_a_reason(name, design):
    other = model([expit(TRUTH + normal_scores(20, 20)[1])], "b")
    analysis = analysis_of(TRUTH, EDGES[name], other, columns={"ward": np.arange(40) % 3}, **design)
    rule = Threshold(Rule.ASSURED_SENSITIVITY if "patient" in design else Rule.YOUDEN)
    record = result_record(Job(), analysis.choosing(subgroup="ward", prevalence=0.1, thresholds={"a": rule}))
    assert record["results"]["a"]["measures"].keys() <= MEASURES.keys()
    for estimate in estimates_in(record):
        known = [estimate[key] for key in ("low", "value", "high") if estimate[key] is not None]
        assert known == pytest.approx(sorted(known)), estimate
        assert estimate["value"] is not None or estimate["remark"]


def test_a_constant_score_is_guessing_and_a_perfect_one_is_not_certain():
    assert settled(analysis_of(TRUTH, EDGES["constant"])).measures["auc"].value == 0.5
    perfect = settled(analysis_of(TRUTH, EDGES["perfect"])).measures
    for key in ("auc", "sensitivity", "kappa", "youden", "f1", "mcc", "average_precision"):
        assert 0.6 < perfect[key].low < perfect[key].value == perfect[key].high == 1, key


def test_two_hundred_thousand_rows_overflow_nothing():
    truth, score = normal_scores(100_000, 100_000)
    point = settled(analysis_of(truth, marker(score)))
    assert point.threshold_interval.low < 0.5 < point.threshold_interval.high
    truths = {"auc": 0.76025, "mcc": 0.38292, "kappa": 0.38292, "youden": 0.38292}
    assert {key: point.measures[key].value for key in truths} == pytest.approx(truths, abs=0.005)
    assert point.measures["sensitivity_corrected"].value == pytest.approx(0.6915, abs=0.02)
