"""The AUC, the curves and the rules, against slow and obvious versions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from engine.choices import Rule
from engine.measures.auc import delong, placements
from engine.measures.bootstrap import repeat_choice
from engine.measures.counts import count_thresholds
from engine.measures.density import density
from engine.measures.intervals import Z
from engine.measures.roc import MOST_POINTS, precision_recall, roc
from engine.measures.rules import Target, cases_to_assure, cut_for, quantile_bounds, share_that_assures
from engine.measures.sample import Sample
from tests.engine.evaluation.analyses import normal_scores, numbers

seeds = st.integers(0, 10**6)
YOUDEN = Target(Rule.YOUDEN)


def tied(seed):
    random = np.random.default_rng(seed)
    truth, score = normal_scores(*random.integers(8, 40, 2), seed=seed)
    return Sample(truth, np.round(score * random.choice([1, 3, 100])))


def counts_of(*columns):
    return count_thresholds(Sample(*columns))[0]


def auc_of(sample):
    return delong(sample, placements(sample, *count_thresholds(sample)))


def wins_of(sample):
    return (np.sign(np.subtract.outer(sample.score[sample.positive], sample.score[~sample.positive])) + 1) / 2


@given(seeds)
def test_delong_is_the_spread_of_each_rows_share_of_wins(seed):
    sample = tied(seed)
    wins, auc = wins_of(sample), auc_of(sample)
    variance = sum(shares.var(ddof=1) / len(shares) for shares in (wins.mean(0), wins.mean(1)))
    assert (auc.value, auc.se) == pytest.approx((wins.mean(), variance**0.5))


@given(seeds)
def test_the_clustered_error_is_obuchowskis(seed):
    plain = tied(seed)
    patient = np.arange(len(plain.truth)) % 11
    wins = wins_of(plain)
    (m, n), area = wins.shape, wins.mean()
    cases = np.bincount(patient[plain.positive], wins.mean(1) - area, 11)
    controls = np.bincount(patient[~plain.positive], wins.mean(0) - area, 11)
    with_cases, with_controls = min(m, 11), min(n, 11)
    variance = (
        with_cases / (with_cases - 1) * cases @ cases / m**2
        + with_controls / (with_controls - 1) * controls @ controls / n**2
        + 2 * 11 / 10 * cases @ controls / (m * n)
    )
    assert auc_of(Sample(plain.truth, plain.score, patient, True)).se == pytest.approx(variance**0.5)


@given(seeds)
def test_the_curves_are_scikit_learns_and_have_their_stated_area(seed):
    sample = tied(seed)
    counts, _ = count_thresholds(sample)
    drawn, _ = roc(counts)
    x, y, _ = metrics.roc_curve(sample.truth, sample.score, drop_intermediate=False)
    assert np.allclose([drawn.curve.x, drawn.curve.y], [x, y])
    assert np.trapezoid(y, x) == pytest.approx(drawn.area)
    assert [(sample.score[sample.positive] >= each).mean() for each in drawn.thresholds] == pytest.approx(y)
    height = np.interp(drawn.band.x, x, y)
    assert ((drawn.band.low <= height + 1e-9) & (height <= drawn.band.high + 1e-9)).all()
    average = precision_recall(counts, sample.truth.mean())[1]
    assert average.value == pytest.approx(metrics.average_precision_score(sample.truth, sample.score))


@pytest.mark.parametrize("floor", [-np.inf, 0.3])
def test_a_thinned_curve_keeps_its_area(floor):
    truth, score = normal_scores(20_000, 180_000)
    score = np.maximum(score, floor)
    drawn, _ = roc(counts_of(truth, score))
    assert len(drawn.curve.x) <= MOST_POINTS + 1
    assert drawn.area == pytest.approx(metrics.roc_auc_score(truth, score), abs=1e-12)
    assert np.trapezoid(drawn.curve.y, drawn.curve.x) == pytest.approx(drawn.area, abs=1e-5)


def test_the_band_covers_the_true_curve():
    bands = [roc(counts_of(*normal_scores(40, 40, seed=seed)))[0].band for seed in range(100)]
    true = stats.norm.cdf(1 + stats.norm.ppf(bands[0].x))
    assert np.mean([(band.low <= true) & (true <= band.high) for band in bands], axis=0).min() >= 0.93


def test_a_perfect_score_has_newcombes_limit_on_either_side():
    truth = np.repeat([0, 1], 30)
    perfect, backwards = (auc_of(Sample(truth, sign * np.arange(60.0))) for sign in (1, -1))
    low = perfect.low
    variance = low * (1 - low) * (1 + 29 * ((1 - low) / (2 - low) + low / (1 + low))) / 900
    assert (perfect.value, perfect.high, 1 - low) == pytest.approx((1, 1, Z * variance**0.5))
    assert numbers(backwards) == pytest.approx((0, 0, 1 - low))


def test_a_row_out_of_order_never_raises_the_lower_limit():
    truth = np.repeat([0, 1], [300, 30])
    lows = [auc_of(Sample(truth, np.r_[0:300, 299.5 - behind, 301:330])).low for behind in (0, 1, 10, 100)]
    assert lows == sorted(lows, reverse=True)


@given(seeds, st.sampled_from([0.5, 0.8, 0.95, 1.0]))
def test_each_rule_picks_the_best_of_all_cuts(seed, share):
    counts, _ = count_thresholds(tied(seed))
    found, cleared = counts.tp / counts.positives, 1 - counts.fp / counts.negatives
    merits = {
        YOUDEN: found + cleared,
        Target(Rule.CORNER): -np.hypot(1 - found, 1 - cleared),
        Target(Rule.COST, 4): 4 * counts.tp - counts.fp,
        Target(Rule.SENSITIVITY, share): np.where(found >= share - 1e-12, cleared + found / 1e4, -1),
        Target(Rule.SPECIFICITY, share): np.where(cleared >= share - 1e-12, found + cleared / 1e4, -1),
    }
    for target, merit in merits.items():
        assert merit[cut_for(counts, target)] == pytest.approx(merit.max()), target


@pytest.mark.parametrize("values", [[1.0, np.nextafter(1, 2)], [-1e300, 1e300], [0, 5e-324], [3.0, 3.0]])
def test_each_cuts_threshold_gives_that_cut_back(values):
    counts = counts_of(np.array([0, 1]), np.array(values))
    cuts = np.arange(len(counts.tp))
    assert counts.cuts_at(counts.thresholds_of(cuts)).tolist() == cuts.tolist()


@pytest.mark.parametrize("cases", [59, 92, 93, 500])
def test_assurance_asks_for_the_fewest_cases_that_prove_the_sensitivity(cases):
    assert cases_to_assure(0.95) == 59
    found = round(cases * share_that_assures(0.95, cases))
    p = [stats.binomtest(count, cases, 0.95, "greater").pvalue for count in (found, found - 1)]
    assert p[0] <= 0.05 < p[1]


def test_a_required_shares_threshold_has_the_interval_of_a_quantile():
    truth, score = normal_scores(200, 150)
    for rule, members, level in ((Rule.SENSITIVITY, 1, 0.1), (Rule.SPECIFICITY, 0, 0.9)):
        expected = stats.quantile_test(score[truth == members], p=level).confidence_interval()
        assert quantile_bounds(counts_of(truth, score), Target(rule, 0.9)) == tuple(expected)


def test_too_few_cases_leave_that_interval_open_to_the_lowest_score():
    truth, score = normal_scores(20, 200)
    assert quantile_bounds(counts_of(truth, score), Target(Rule.SENSITIVITY, 0.95))[0] == score.min()


@pytest.mark.parametrize(("rows", "by_unit"), [(20, False), (20, True), (1500, False)])
def test_resampling_cells_agrees_with_resampling_rows(rows, by_unit):
    truth, score = normal_scores(rows, rows)
    random, slow = np.random.default_rng(1), []
    for _ in range(1000):
        drawn = random.integers(rows, size=2 * rows) + rows * truth
        counts = counts_of(truth, score[drawn])
        threshold, left_out = (
            counts.thresholds_of(cut_for(counts, YOUDEN)),
            np.bincount(drawn, None, 2 * rows) == 0,
        )
        right = (score >= threshold) == truth
        slow.append([threshold, *(right[left_out & (truth == one)].mean() for one in (1, 0))])
    thresholds, found, cleared = np.transpose(slow)
    fast = repeat_choice(counts_of(truth, score), YOUDEN, 1, Sample(truth, score) if by_unit else None)
    assert len(fast.thresholds) == 2000
    for ours, theirs in (
        (fast.sensitivity, found),
        (fast.specificity, cleared),
        (fast.thresholds.mean(), thresholds),
    ):
        assert ours == pytest.approx(theirs.mean(), abs=4 * theirs.std() * (1 / 1000 + 1 / 2000) ** 0.5)
    assert fast.thresholds.std() == pytest.approx(thresholds.std(), rel=0.15)


@pytest.mark.parametrize("kind", ["probability", "marker", "long tail"])
def test_a_density_has_all_its_area_inside_the_scores_range(kind):
    truth, score = normal_scores(200, 300)
    score = {"probability": stats.logistic.cdf(4 * score), "marker": score, "long tail": np.exp(3 * score)}[
        kind
    ]
    found = density(counts_of(truth, score), kind == "probability")
    assert found.logarithmic == (kind == "long tail")
    assert found.x[[0, -1]] == pytest.approx((0, 1) if kind == "probability" else (score.min(), score.max()))
    axis = np.log10(found.x) if found.logarithmic else found.x
    assert np.trapezoid([found.negative, found.positive], axis) == pytest.approx([1, 1])


def test_a_score_with_few_values_gets_bars():
    found = density(counts_of(np.array([0, 0, 0, 0, 1, 1]), np.array([1.0, 1, 1, 2, 2, 3])), False)
    assert found.bars
    assert np.array([found.x, found.negative, found.positive]).tolist() == [
        [1, 2, 3],
        [0.75, 0.25, 0],
        [0, 0.5, 0.5],
    ]
