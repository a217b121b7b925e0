"""Deals rows into stratified folds or a hold-out, keeping each group of rows whole.

The result depends on the rows' positions and the seed, and not on how classes or groups are named.
"""

import numpy as np

from engine.arrays import Floats, Ints, Mask

_FEW_PER_FOLD = 20


def by_first_appearance(codes: Ints) -> Ints:
    """Renumbers from 0, in the order in which the codes first occur."""
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first)).astype(np.int32)[inverse]


def stratified_folds(truth: Ints, groups: Ints | None, count: int, random: np.random.Generator) -> Ints:
    """Each row's fold. There are fewer than `count` if groups are too few or, of two classes, one is."""
    classes, group, stratum = _strata(truth, groups)
    count = min(count, len(stratum))
    if classes.max() != 1:
        return _without_gaps(_deal(classes, group, stratum, count, random))
    holders = min(np.count_nonzero(np.bincount(group[classes == each])) for each in (0, 1))
    count = min(count, int(holders))
    while True:
        folds = _deal(classes, group, stratum, count, random)
        if np.bincount(2 * folds + classes, minlength=2 * count).all():
            return folds
        count -= 1


def _without_gaps(folds: Ints) -> Ints:
    return (np.cumsum(np.bincount(folds) > 0, dtype=np.int32) - 1)[folds]


def stratified_hold_out(truth: Ints, groups: Ints | None, size: int, random: np.random.Generator) -> Mask:
    """About `size` test rows: exactly that many where rows stand alone and no class is too rare.

    Every class stays in the training part. Of two classes, both are tested too if they can be.
    """
    classes, group, stratum = _strata(truth, groups)
    sizes = np.bincount(group)
    order = random.permutation(len(stratum))
    tested = np.zeros(len(stratum), bool)
    wanted, rows_left = size, len(truth)
    for each in np.unique(stratum):
        members = order[stratum[order] == each]
        reached = np.concatenate([[0], np.cumsum(sizes[members])])
        nearest = int(np.abs(reached - wanted * reached[-1] / rows_left).argmin())
        taken = min(max(nearest, int(classes.max() == 1)), len(members) - 1)
        tested[members[:taken]] = True
        wanted, rows_left = wanted - reached[taken], rows_left - reached[-1]
    return tested[group]


def _strata(truth: Ints, groups: Ints | None) -> tuple[Ints, Ints, Ints]:
    """Each row's class, numbered from the rarest; each row's group; and each group's rarest class."""
    counts = np.bincount(truth)
    present = np.flatnonzero(counts)
    first = [np.argmax(truth == each) for each in present]
    rank = np.zeros(len(counts), np.int32)
    rank[present[np.lexsort((first, counts[present]))]] = np.arange(len(present))
    classes = rank[truth]
    if groups is None:
        return classes, np.arange(len(truth)), classes
    group = by_first_appearance(groups)
    stratum = np.full(group.max() + 1, len(present), np.int32)
    np.minimum.at(stratum, group, classes)
    return classes, group, stratum


def _deal(classes: Ints, group: Ints, stratum: Ints, count: int, random: np.random.Generator) -> Ints:
    """From the rarest class and the largest group on, a group joins the fold with least of its class."""
    order, fold = random.permutation(len(stratum)), np.full(len(stratum), -1, np.int32)
    sizes = np.bincount(group)
    totals = np.zeros(count)
    for each in np.unique(stratum):
        held = np.bincount(group[classes == each], minlength=len(stratum))
        loads = np.bincount(fold[fold >= 0], held[fold >= 0], count).astype(float)
        members = order[stratum[order] == each]
        # A few groups can all differ in size, and in strict order every repeat would deal them alike.
        blur = random.uniform(1, 1.9, len(members)) if len(members) <= _FEW_PER_FOLD * count else 1
        members = members[np.argsort(-held[members] * blur, kind="stable")]
        for alike in np.split(members, np.flatnonzero(np.diff(held[members])) + 1):
            fold[alike] = _lightest(loads, totals, int(held[alike[0]]), len(alike))
            loads = loads + np.bincount(fold[alike], held[alike], count)
            totals += np.bincount(fold[alike], sizes[alike], count)
    return fold[group]


def _lightest(loads: Floats, totals: Floats, size: int, how_many: int) -> Ints:
    """The folds that groups of one size go to when each in turn joins the lightest, found in one sort."""
    emptiest_first = np.argsort(totals, kind="stable")
    depth = min(how_many, how_many // len(loads) + int(np.ptp(loads)) // size + 2)
    future_loads = loads[emptiest_first] + size * np.arange(depth)[:, None]
    return emptiest_first[np.argsort(future_loads, axis=None, kind="stable")[:how_many] % len(loads)]
