import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.validation.folds import stratified_folds, stratified_hold_out

seeds = st.integers(0, 10_000)


def drawn(seed, classes):
    random = np.random.default_rng(seed)
    rows = random.integers(30, 200)
    truth = np.append(
        np.tile(np.arange(classes), 2), random.choice(classes, rows, p=random.dirichlet([1] * classes))
    )
    return random, truth


@given(seeds, st.integers(2, 5), st.integers(2, 10))
def test_folds_share_each_class_and_the_rows_evenly(seed, classes, count):
    random, truth = drawn(seed, classes)
    folds = stratified_folds(truth, None, count, random)
    made = folds.max() + 1
    assert made == (min(count, np.bincount(truth).min()) if classes == 2 else count)
    for each in range(classes):
        assert np.ptp(np.bincount(folds[truth == each], minlength=made)) <= 1
    assert np.ptp(np.bincount(folds)) <= 1


@given(seeds, st.integers(2, 4))
def test_groups_stay_whole_and_of_two_classes_each_fold_has_both(seed, classes):
    random, truth = drawn(seed, classes)
    groups = random.integers(0, random.integers(3, 60), len(truth))
    folds = stratified_folds(truth, groups, 10, random)
    tested = stratified_hold_out(truth, groups, len(truth) // 3, random)
    for group in np.unique(groups):
        assert len(set(folds[groups == group])) == len(set(tested[groups == group])) == 1
    for fold in range(folds.max() + 1):
        assert len(set(truth[folds == fold])) >= (2 if classes == 2 else 1)
    assert set(truth[~tested]) == set(truth)


@given(seeds)
def test_the_names_of_classes_and_groups_do_not_change_the_folds(seed):
    random, truth = drawn(seed, 2)
    groups = random.integers(0, 40, len(truth))
    first = stratified_folds(truth, groups, 5, np.random.default_rng(seed))
    assert np.array_equal(first, stratified_folds(1 - truth, 99 - groups, 5, np.random.default_rng(seed)))


@given(seeds, st.integers(10, 150))
def test_a_hold_out_has_the_size_asked_for_and_the_same_mix(seed, size):
    truth = np.repeat([0, 1], [150, 50])
    tested = stratified_hold_out(truth, None, size, np.random.default_rng(seed))
    assert tested.sum() == size
    assert abs(truth[tested].sum() - size / 4) <= 0.5


def test_repeats_differ_even_when_every_patient_has_another_number_of_rows():
    groups = np.repeat(np.arange(20), np.arange(1, 21))
    random = np.random.default_rng(0)
    repeats = [stratified_folds(groups % 2, groups, 5, random) for _ in range(5)]
    assert len({(folds[:, None] == folds).tobytes() for folds in repeats}) == 5
