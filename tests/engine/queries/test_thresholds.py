from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from engine.choices import Rule, Threshold
from engine.notes import FourfoldError
from engine.predictions import Design
from engine.queries.operating import operating_point, youden_beside_default
from engine.queries.settings import rules_for, threshold_scale
from engine.queries.threshold_table import grey_zone, threshold_table
from engine.queries.thresholds import Origin, rule_words
from tests.engine.evaluation.analyses import analysis_of, from_matrix, marker, normal_scores, risk, settled

TRUTH, SCORE = normal_scores(70, 130)


def second_file(scores):
    tested = np.arange(200) % 2 == 1
    values = scores.held_out[0]
    parted = replace(
        scores, held_out=np.where(tested, values, np.nan)[None], training=np.where(tested, np.nan, values)
    )
    return analysis_of(TRUTH, parted, folds=tested - 1, design=Design.SECOND_FILE)


def test_a_probability_starts_at_a_half_and_a_marker_midway_at_its_youden_point():
    usual, chosen = (settled(analysis_of(TRUTH, scores)) for scores in (risk(expit(SCORE)), marker(SCORE)))
    assert (usual.threshold, usual.origin, usual.threshold_interval) == (0.5, Origin.DEFAULT, None)
    assert "sensitivity_corrected" not in usual.measures
    below, above = SCORE[chosen.threshold > SCORE].max(), SCORE[chosen.threshold <= SCORE].min()
    assert (chosen.threshold, chosen.origin) == (pytest.approx((below + above) / 2), Origin.CHOSEN)
    assert chosen.threshold_interval.low < chosen.threshold < chosen.threshold_interval.high


def test_the_youden_point_is_offered_where_a_half_gets_most_of_a_class_wrong():
    assert youden_beside_default(analysis_of(TRUTH, risk(expit(SCORE - 0.5))), "a") is None
    assert youden_beside_default(analysis_of(TRUTH, risk(expit(SCORE + 3))), "a").threshold > 0.8
    assert youden_beside_default(analysis_of(TRUTH, risk(expit(SCORE - 3))), "a").threshold < 0.2


def test_the_correction_takes_away_what_choosing_the_threshold_added():
    gaps = []
    for seed in range(150):
        truth, score = normal_scores(20, 20, seed=seed)
        point = settled(analysis_of(truth, marker(score)))
        true = stats.norm.cdf([1 - point.threshold, point.threshold]).mean()
        corrected = (
            sum(point.measures[f"{key}_corrected"].value for key in ("sensitivity", "specificity")) / 2
        )
        gaps.append([point.measures["balanced_accuracy"].value - true, corrected - true])
    apparent, corrected = np.mean(gaps, axis=0)
    assert apparent > 0.04
    assert abs(corrected) < 0.02


def test_a_falling_marker_mirrors_a_rising_one():
    for rule in (Threshold(Rule.YOUDEN), Threshold(Rule.SPECIFICITY, 0.8)):
        up, down = (
            settled(analysis_of(TRUTH, marker(s * SCORE, higher_is_positive=s > 0)), rule) for s in (1, -1)
        )
        assert (down.threshold, down.measures) == (-up.threshold, up.measures)
        assert down.threshold_interval.low == pytest.approx(-up.threshold_interval.high)


def test_with_a_second_file_the_threshold_comes_from_the_first_unless_exploring():
    analysis = second_file(marker(SCORE))
    for rows, exploratory, origin in ((0, False, Origin.TRAINING), (1, True, Origin.EXPLORATORY)):
        point = settled(analysis, Threshold(Rule.YOUDEN, exploratory=exploratory))
        alone = operating_point(analysis_of(TRUTH[rows::2], marker(SCORE[rows::2])), "a")
        assert (point.threshold, point.origin, point.rows) == (alone.threshold, origin, 100)
        assert ("sensitivity_corrected" in point.measures) == exploratory


@pytest.mark.parametrize(("cases", "assured"), [(58, False), (59, True)])
def test_assuring_95_percent_takes_59_cases(cases, assured):
    truth, score = normal_scores(cases, 50)
    point = operating_point(analysis_of(truth, marker(score)), "a", Threshold(Rule.ASSURED_SENSITIVITY))
    assert point.fn == 0
    assert ("needs 59 cases" not in point.remark) == assured


def test_costs_in_a_case_control_sample_are_weighed_at_the_populations_prevalence():
    picked = analysis_of(TRUTH, marker(SCORE), case_control=True, prevalence=0.1)
    balanced = operating_point(picked, "a", Threshold(Rule.COST, 9))
    assert balanced.threshold == operating_point(picked, "a", Threshold(Rule.YOUDEN)).threshold
    unknown = analysis_of(TRUTH, marker(SCORE), case_control=True)
    assert Rule.COST not in rules_for(unknown, "a")
    instead = operating_point(unknown, "a", Threshold(Rule.COST, 9))
    assert (instead.rule.rule, instead.threshold) == (Rule.YOUDEN, balanced.threshold)
    assert "without the prevalence" in instead.remark


@pytest.mark.parametrize("rule", [(Rule.FIXED, np.nan), (Rule.COST, 0), (Rule.SENSITIVITY, 95)])
def test_an_impossible_rule_is_refused(rule):
    with pytest.raises(FourfoldError):
        operating_point(analysis_of(TRUTH, marker(SCORE)), "a", Threshold(*rule))


def test_rules_are_told_in_plain_words():
    assert rule_words(Threshold(Rule.SENSITIVITY, 0.95)) == "Miss at most 5% of cases in this sample"
    assert rule_words(Threshold(Rule.COST, 4)) == "A miss is 4 times worse than a false alarm"
    assert rule_words(Threshold(Rule.COST, 0.5)) == "A false alarm is 2 times worse than a miss"


def test_a_verdict_has_no_threshold():
    analysis = from_matrix([[5, 1], [2, 4]])
    assert (rules_for(analysis, "a"), threshold_scale(analysis, "a"), grey_zone(analysis, "a")) == (
        (),
        None,
        None,
    )


def test_a_markers_slider_moves_by_rank():
    skewed = np.exp(4 * SCORE)
    scale = threshold_scale(analysis_of(TRUTH, marker(skewed)), "a")
    assert scale.threshold(0.5) == pytest.approx(np.median(skewed))
    assert scale.position(scale.threshold(0.3)) == pytest.approx(0.3)


@pytest.mark.parametrize("sign", [1, -1])
def test_each_row_of_the_table_is_the_matrix_at_its_threshold(sign):
    analysis = analysis_of(TRUTH, marker(sign * SCORE.round(), higher_is_positive=sign > 0))
    table = threshold_table(analysis, "a")
    assert len(table.thresholds) == table.total == len(set(SCORE.round())) + 1
    assert (np.diff(table.thresholds) > 0).all()
    for at, threshold in enumerate(table.thresholds):
        point = operating_point(analysis, "a", Threshold(Rule.FIXED, threshold))
        assert (table.tp[at], table.fp[at], table.fn[at], table.tn[at]) == (
            point.tp,
            point.fp,
            point.fn,
            point.tn,
        )
        for key in ("ppv", "npv", "lr_positive", "lr_negative"):
            value = point.measures[key].value
            assert getattr(table, key)[at] == pytest.approx(np.nan if value is None else value, nan_ok=True)


def test_the_grey_zone_holds_the_rows_between_its_two_thresholds():
    zones = grey_zone(analysis_of(TRUTH, marker(SCORE)), "a")
    assert zones.ruled_out.positives <= 0.05 * 70
    assert zones.ruled_in.negatives <= 0.05 * 130
    between = (zones.rule_out.threshold <= SCORE) & (zones.rule_in.threshold > SCORE)
    assert (zones.grey.share.value, zones.grey.risk.value) == pytest.approx(
        (between.mean(), TRUTH[between].mean())
    )
    assert zones.ruled_out.rows + zones.grey.rows + zones.ruled_in.rows == 200


def test_a_score_that_meets_both_demands_has_no_grey_zone():
    zones = grey_zone(analysis_of(TRUTH, marker(SCORE + 4 * TRUTH)), "a")
    assert (zones.overlap, zones.grey.rows, zones.grey.risk.value) == (True, 0, None)
