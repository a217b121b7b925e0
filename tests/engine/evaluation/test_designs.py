"""Intervals and tests allow for the way in which the rows were gathered and split."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from engine.evaluation.counts import counts_inputs, typed_counts
from engine.evaluation.evaluate import evaluate
from engine.evaluation.results import Method
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.predictions import Design
from engine.queries.operating import fold_results, operating_point
from tests.engine.evaluation.analyses import (
    analysis_of,
    from_matrix,
    label,
    marker,
    model,
    normal_scores,
    numbers,
    risk,
    settled,
    width,
)

TRUTH, SCORE = normal_scores(60, 90)
OTHER = SCORE + normal_scores(60, 90, 0, seed=1)[1]
FOLDS = np.arange(150) % 5
WITH_INTERVALS = ("auc", "sensitivity", "specificity", "accuracy", "lr_positive", "kappa", "f1", "brier")


def fold_aucs(score):
    return np.array([roc_auc_score(TRUTH[fold == FOLDS], score[fold == FOLDS]) for fold in range(5)])


def corrected_error(values):
    return (values.var(ddof=1) * (1 / 5 + 1 / 4)) ** 0.5


def codes(analysis):
    return {note.code: note for note in analysis.evaluation.notes}


def test_fixed_scores_match_proc():
    """From pROC 1.18: roc, var, smooth and roc.test on the same numbers."""
    i = np.arange(1, 91)
    truth = i % 3 == 0
    a, b = np.round(3 * np.sin(i * i) + 2 * truth), np.cos(7 * i) + np.sin(i * i) + truth
    analysis = analysis_of(truth, marker(a), marker(b, "b"))
    for key, auc, se, smoothed, youden in (
        ("a", 0.7555555556, 0.05370027002, 0.6957989451, 3.5),
        ("b", 0.78, 0.0496416799, 0.7737538323, 0.4559570677),
    ):
        point = operating_point(analysis, key)
        found = point.measures["auc"]
        assert (found.value, found.se, point.threshold) == pytest.approx((auc, se, youden))
        assert point.measures["smoothed_auc"].value == pytest.approx(smoothed, abs=5e-4)
    [paired] = analysis.evaluation.comparisons
    expected = (0.5688427332, -0.1085333748, 0.05964448588)
    assert (paired.p, paired.difference.low, paired.difference.high) == pytest.approx(expected)


def test_a_cross_validated_auc_is_the_mean_of_the_folds_with_the_corrected_error():
    analysis = analysis_of(TRUTH, model([expit(SCORE)]), marker(OTHER, "b"), folds=FOLDS)
    trained, column = (result.held_out for result in analysis.evaluation.candidates.values())
    assert (trained.method, column.method) == (Method.FOLDS, Method.DELONG)
    aucs = fold_aucs(SCORE)
    assert (trained.auc.value, trained.auc.se) == pytest.approx((aucs.mean(), corrected_error(aucs)))
    assert (
        trained.measures["pooled_auc"].value == trained.roc.area == pytest.approx(roc_auc_score(TRUTH, SCORE))
    )
    right = (SCORE >= 0) == TRUTH
    expected = [(right[fold == FOLDS].mean(), aucs[fold]) for fold in range(5)]
    assert np.allclose([(fold.accuracy, fold.auc) for fold in fold_results(analysis, "a")], expected)

    [paired], gaps = analysis.evaluation.comparisons, aucs - fold_aucs(OTHER)
    assert paired.auc_b.value == pytest.approx(fold_aucs(OTHER).mean())
    assert paired.p == pytest.approx(2 * stats.t.sf(abs(gaps.mean()) / corrected_error(gaps), 4))


def test_a_model_of_one_marker_never_differs_from_it():
    [paired] = analysis_of(
        TRUTH, model([expit(SCORE - FOLDS)]), marker(SCORE, "b"), folds=FOLDS
    ).evaluation.comparisons
    assert (paired.difference.value, paired.p) == (0, 1)


def test_two_perfect_scores_may_still_differ():
    [paired] = analysis_of(TRUTH, marker(TRUTH + SCORE / 99), marker(TRUTH, "b")).evaluation.comparisons
    assert numbers(paired.difference) == (0, paired.auc_a.low - 1, 1 - paired.auc_b.low)


def test_repeats_never_multiply_the_rows():
    def point(repeats):
        scores = model([expit(SCORE)] * repeats, training=expit(SCORE))
        return settled(analysis_of(TRUTH, scores, folds=[FOLDS] * repeats))

    once, often = point(1), point(10)
    assert (once.confusion == often.confusion).all()
    for key in WITH_INTERVALS:
        assert width(often.measures[key]) == pytest.approx(width(once.measures[key]), rel=0.11), key


def test_a_patients_copied_rows_add_nothing():
    once = settled(analysis_of(TRUTH, risk(expit(SCORE))))
    patient = np.repeat(np.arange(150), 4)
    copied = settled(analysis_of(TRUTH[patient], risk(expit(SCORE)[patient]), patient=patient))
    for key in (*WITH_INTERVALS, "calibration_slope", "net_benefit", "average_precision"):
        assert numbers(copied.measures[key]) == pytest.approx(numbers(once.measures[key]), rel=0.02), key


def test_unrelated_rows_of_many_patients_keep_their_worth():
    truth, score = normal_scores(6000, 6000)
    plain = settled(analysis_of(truth, risk(expit(score))))
    paired = settled(analysis_of(truth, risk(expit(score)), patient=np.arange(12_000) // 2))
    for key in ("auc", "sensitivity", "lr_positive", "youden"):
        assert width(paired.measures[key]) == pytest.approx(width(plain.measures[key]), rel=0.1), key


def test_only_an_unstable_model_has_its_matrix_discounted():
    def point(training):
        return settled(analysis_of(TRUTH, model([expit(SCORE)], training=training), folds=FOLDS))

    stable, memorising = point(expit(SCORE + 0.01)), point(TRUTH.astype(float))
    exact = stats.binomtest(stable.tp, 60).proportion_ci()
    assert numbers(stable.measures["sensitivity"])[1:] == pytest.approx(tuple(exact))
    for key in ("specificity", "accuracy", "kappa", "mcc", "lr_positive"):
        assert memorising.measures[key].value == stable.measures[key].value
        assert width(memorising.measures[key]) / width(stable.measures[key]) == pytest.approx(1.5, rel=0.1), (
            key
        )


def test_each_candidate_has_its_own_rows_and_a_comparison_the_shared_ones():
    a, b = SCORE.copy(), OTHER.copy()
    a[:10], b[-20:] = np.nan, np.nan
    analysis = analysis_of(TRUTH, marker(a), marker(b, "b"), marker(-OTHER, "c"))
    results, paired = analysis.evaluation.candidates, analysis.evaluation.comparisons
    assert [(one.held_out.rows, one.missing) for one in results.values()] == [
        (140, (10, 0)),
        (130, (0, 20)),
        (150, (0, 0)),
    ]
    assert paired[0].rows == 120
    assert paired[0].auc_a.value == pytest.approx(roc_auc_score(TRUTH[10:-20], SCORE[10:-20]))
    assert min(one.p_holm for one in paired) == pytest.approx(3 * min(one.p for one in paired))
    assert codes(analysis).keys() == {"missing-results", "worse-than-chance", "best-of-many"}
    assert "20 of 60 'yes' and 0 of 90 'no'" in codes(analysis)["missing-results"].text


def test_candidates_without_a_shared_row_are_not_compared():
    a, b = (np.where(fold == FOLDS, SCORE, np.nan) for fold in (0, 1))
    [paired] = analysis_of(TRUTH, marker(a), marker(b, "b")).evaluation.comparisons
    assert (paired.rows, paired.difference.value, paired.p) == (0, None, None)


def test_indeterminate_verdicts_are_counted_apart_from_missing_ones():
    verdicts = np.where(np.arange(150) % 50 == 0, np.nan, SCORE > 0.5)
    result = analysis_of(TRUTH, label(verdicts, indeterminate=np.array([0, 100]))).evaluation.candidates["a"]
    assert (result.missing, result.indeterminate, result.held_out.rows) == ((1, 0), (1, 1), 147)


def test_overfitting_and_imbalance_get_notes():
    truth, score = normal_scores(20, 130)
    notes = codes(analysis_of(truth, model([expit(score)], training=truth * 1.0), folds=FOLDS))
    assert "1.000 against" in notes["overfitting"].text
    assert "87% accurate" in notes["imbalance"].text


def test_several_classes_match_scikit_learn_even_if_folds_lack_one():
    random = np.random.default_rng(0)
    truth = np.repeat([0, 1, 2], [80, 68, 2])
    risks = np.exp(random.normal(np.eye(3)[truth]))
    risks /= risks.sum(axis=1, keepdims=True)
    fixed = settled(analysis_of(truth, model([risks])))
    for key, average in (("auc", "macro"), ("weighted_auc", "weighted")):
        expected = roc_auc_score(truth, risks, multi_class="ovr", average=average)
        assert fixed.measures[key].value == pytest.approx(expected)
    assert fixed.confusion.ravel().tolist() == np.bincount(3 * truth + risks.argmax(1), minlength=9).tolist()
    assert all(one.measures["f1"].high > one.measures["f1"].value for one in fixed.per_class[:2])

    folded = settled(analysis_of(truth, model([risks]), folds=FOLDS))
    by_class = [one.measures["auc"].value for one in folded.per_class]
    rare = np.mean([roc_auc_score(truth[fold == FOLDS] == 2, risks[fold == FOLDS, 2]) for fold in (3, 4)])
    assert (by_class[2], folded.measures["auc"].value) == pytest.approx((rare, np.mean(by_class)))


@pytest.mark.parametrize("folds", [None, FOLDS])
def test_a_class_of_two_rows_leaves_the_mean_auc_uncertain_though_both_score_alike(folds):
    truth = np.repeat([0, 1, 2], [80, 68, 2])
    never, always = (model([np.eye(3)[np.minimum(truth, most)]], key) for most, key in ((1, "a"), (2, "b")))
    evaluation = analysis_of(truth, never, always, folds=folds).evaluation
    measures = evaluation.candidates["a"].held_out.measures
    assert measures["auc"].se == pytest.approx((1 / 24) ** 0.5 / 3)
    assert measures["weighted_auc"].se < 0.02
    assert evaluation.comparisons[0].p > 0.01


def test_a_class_without_test_rows_is_left_out_of_the_means():
    point = settled(from_matrix([[8, 1, 1], [2, 8, 0], [0, 0, 0]], ordered=True))
    assert point.per_class[2].measures["recall"].remark == "No row belongs to this class."
    expected = {
        "macro_recall": 0.8,
        "auc": 0.825,
        "truth_higher": 0.1,
        "truth_lower": 0.1,
        "within_one": 0.95,
    }
    assert {key: point.measures[key].value for key in expected} == pytest.approx(expected)


def test_cases_and_controls_are_refused_for_three_classes():
    with pytest.raises(FourfoldError, match="two classes"):
        from_matrix(np.eye(3, dtype=int), case_control=True)


def test_an_earlier_evaluation_serves_the_candidates_that_it_has():
    a, b, c = marker(SCORE), marker(OTHER, "b"), marker(SCORE + OTHER, "c")
    before, whole = analysis_of(TRUTH, a, b), analysis_of(TRUTH, a, replace(b, held_out=-b.held_out), c)
    after = evaluate(Job(), whole.run, whole.inputs.study, before.evaluation)
    assert after.candidates["a"] is before.evaluation.candidates["a"]
    assert after.comparisons == whole.evaluation.comparisons


def test_typed_counts_come_back_as_they_were_typed():
    assert typed_counts(counts_inputs(9, 0, 2, 30)) == (9, 0, 2, 30)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ((-1, 2, 3, 4), "negative"),
        ((0, 2, 0, 4), "Nobody"),
        ((1, 0, 3, 0), "Everybody"),
        ((10**12, 2, 3, 4), "at most"),
        ((1, 2, 3, 4, 2.0), "prevalence"),
        ((1, 2, 3, 4, np.nan), "prevalence"),
    ],
)
def test_impossible_counts_are_refused_with_their_cause(counts, cause):
    with pytest.raises(FourfoldError, match=cause):
        counts_inputs(*counts)


def test_a_site_of_two_rows_hardly_moves_the_mean_over_sites():
    truth, site = np.append(TRUTH, [0, 1]), np.append(np.arange(150) % 2, [2, 2])
    scores = model([expit(np.append(SCORE, [1, 0]))])
    aucs = [roc_auc_score(truth[site == each], scores.held_out[0, site == each]) for each in range(3)]
    sizes = np.array([45 * 30 / 75, 45 * 30 / 75, 1 / 2])
    by_site, by_fold = (
        analysis_of(truth, scores, folds=site, design=design).evaluation.candidates["a"].held_out.auc.value
        for design in (Design.SITES, Design.CROSS_VALIDATION)
    )
    assert by_site == pytest.approx(np.average(aucs, weights=sizes / (sizes + 20)))
    assert by_site == pytest.approx(np.mean(aucs[:2]), abs=0.025)
    assert by_fold == pytest.approx(np.mean(aucs))


@pytest.mark.parametrize(("shift", "guessing"), [(0, True), (1.5, False)])
def test_folds_that_agree_prove_no_difference_between_models_that_may_be_guessing(shift, guessing):
    """The folds are near copies of each other, so their own spread is next to nothing."""
    random = np.random.default_rng(0)
    truth = np.repeat(np.arange(30) % 2, 5)
    # One follows a chance pattern and the other its opposite, so at most one of them beats guessing by it.
    chance = np.outer([1, -1], np.repeat(random.normal(size=30), 5))
    a, b = expit(chance + random.normal(shift * truth, 0.1, (2, 150)))
    [fixed] = analysis_of(truth, risk(a), risk(b, "b")).evaluation.comparisons
    [folded] = analysis_of(truth, model([a]), model([b], "b"), folds=FOLDS).evaluation.comparisons
    gaps = [np.subtract(*(roc_auc_score(truth[at::5], one[at::5]) for one in (a, b))) for at in range(5)]
    of_folds, pooled = corrected_error(np.array(gaps)), fixed.difference.se * (1 + 5 / 4) ** 0.5
    assert of_folds < pooled
    assert folded.difference.se == pytest.approx(pooled if guessing else of_folds)


def test_sites_of_one_class_each_give_no_auc_and_no_test():
    site = 2 * TRUTH + np.arange(150) % 2
    analysis = analysis_of(TRUTH, model([expit(SCORE)]), marker(OTHER, "b"), folds=site, design=Design.SITES)
    measures, [compared] = operating_point(analysis, "a").measures, analysis.evaluation.comparisons
    assert (measures["auc"].value, compared.p) == (None, None)
    assert "sites" in compared.difference.remark
    assert measures["pooled_auc"].value == pytest.approx(roc_auc_score(TRUTH, SCORE))
    assert operating_point(analysis, "b").measures["auc"].value == pytest.approx(roc_auc_score(TRUTH, OTHER))


def test_folds_that_agree_do_not_show_a_model_to_be_worse_than_guessing():
    """In every fold 45 of the 100 pairs are in order."""
    truth, score = np.repeat(np.arange(20) % 2, 5), np.repeat(np.arange(20, 0, -1) / 21, 5)
    analysis = analysis_of(truth, model([score]), folds=np.arange(100) % 5)
    auc = analysis.evaluation.candidates["a"].held_out.auc
    assert (auc.value, auc.se) == pytest.approx((0.45, (2 / 50 / 12 * (1 + 5 / 4)) ** 0.5))
    assert auc.high > 0.5
