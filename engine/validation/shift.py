"""How a test set differs from the training rows, where a difference is both large and beyond chance."""

import math
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.models.coding import numbers
from engine.notes import Note, Severity
from engine.predictions import Predictions
from engine.recipe import Kind
from engine.table import Column
from engine.validation.plan import training_mask
from engine.wording import counted, listed, percent, quoted, significant

_Z = 4.0
_LARGE_IN_SD = 0.5
_LARGE_SHARE = 0.2
_LARGE_RATIO = 1.5
_CHANCE_OF_ONE_VALUE = 1e-6
_CODE = "test-set-differs"


def shift_notes(columns: Iterable[Column], predictions: Predictions) -> Iterator[Note]:
    learnt = training_mask(predictions)
    training, tested = predictions.rows[learnt], predictions.rows[~learnt]
    constant, gaps, moved = [], [], []
    for column in columns:
        name, missing = quoted(column.name), column.missing
        before, after = missing[training], missing[tested]
        if abs(after.mean() - before.mean()) > _LARGE_SHARE and _shares_differ(before, after):
            gaps.append(f"{name} ({percent(after.mean())} against {percent(before.mean())})")
        old, new = training[~before], tested[~after]
        if not (len(old) and len(new)):
            continue
        if _stuck(column.values[old], column.values[new]):
            constant.append(f"{name} is {column.text(new[0])}")
        elif column.has_levels:
            if _levels_moved(column.values[old], column.values[new]):
                moved.append(name)
        elif _mean_moved(numbers(column, old), numbers(column, new)):
            means = [significant(float(numbers(column, rows).mean())) for rows in (new, old)]
            moved.append(
                f"{name} (mean {means[0]} against {means[1]})" if column.kind is Kind.NUMBER else name
            )
    if constant:
        yield Note(
            _CODE,
            Severity.SERIOUS,
            f"In every test row {listed(constant)}, unlike in the training rows. If that stands for "
            "'not measured', the results are wrong: declare it as missing, or leave the column out.",
        )
    if gaps:
        text = (
            f"The share of missing values in the test set differs from the training rows' for {listed(gaps)}."
        )
        yield Note(_CODE, Severity.CAUTION, text)
    if moved:
        text = (
            f"The test set differs from the training rows in {listed(moved)}. "
            "Check that units and codes agree."
        )
        yield Note(_CODE, Severity.CAUTION, text)
    yield from _prevalence_notes(predictions, learnt)


def unseen_levels(column: Column, seen: Collection[str]) -> Mask:
    """Which rows hold a category that is not among those `seen` in training."""
    known = set(seen)
    return np.array([*(level not in known for level in column.levels), False], bool).take(column.values)


def unseen_note(categories: Iterable[tuple[Column, Collection[str]]], rows: Ints, noun: str) -> Note | None:
    """Takes each category with its levels in the training rows."""
    where, which = [], []
    for column, seen in categories:
        if len(odd := rows[unseen_levels(column, seen)[rows]]):
            where.append(f"{quoted(column.name)} ({counted(len(odd), noun)})")
            which += [quoted(column.levels[code]) for code in np.unique(column.values[odd])]
    if not where:
        return None
    return Note(
        "unseen-category",
        Severity.CAUTION,
        f"Categories that no training row has occur in {listed(where)}. "
        "They count as missing, and so as the commonest category.",
        f"They are {listed(which)}.",
    )


def _prevalence_notes(predictions: Predictions, learnt: Mask) -> Iterator[Note]:
    changed = []
    for each in (1,) if predictions.two_classes else range(len(predictions.classes)):
        before, after = predictions.truth[learnt] == each, predictions.truth[~learnt] == each
        low, high = sorted((before.mean(), after.mean()))
        if high * (1 - low) > _LARGE_RATIO * low * (1 - high) and _shares_differ(before, after, z=3):
            changed.append(
                f"{quoted(predictions.classes[each])} is {percent(after.mean())} "
                f"against {percent(before.mean())}"
            )
    if changed:
        yield Note(
            _CODE,
            Severity.CAUTION,
            f"The outcome's mix in the test set differs from the training rows': {listed(changed)}. "
            "That alone shifts calibration, accuracy and the predictive values.",
        )


def _shares_differ(before: Mask, after: Mask, z: float = _Z) -> bool:
    pooled = (before.sum() + after.sum()) / (len(before) + len(after))
    se = math.sqrt(pooled * (1 - pooled) * (1 / len(before) + 1 / len(after)))
    return bool(abs(after.mean() - before.mean()) > z * se)


def _stuck(old: Floats, new: Floats) -> bool:
    """One value in all new rows, which the old rows make implausible."""
    if len(new) < 5 or (new != new[0]).any():
        return False
    return bool(((np.count_nonzero(old == new[0]) + 1) / (len(old) + 1)) ** len(new) < _CHANCE_OF_ONE_VALUE)


def _levels_moved(old: Ints, new: Ints) -> bool:
    size = max(int(old.max()), int(new.max())) + 1
    gaps = np.abs(np.bincount(new, minlength=size) / len(new) - np.bincount(old, minlength=size) / len(old))
    return bool(gaps.max() > _LARGE_SHARE) and _shares_differ(old == gaps.argmax(), new == gaps.argmax())


def _mean_moved(old: Floats, new: Floats) -> bool:
    gap, spread = abs(new.mean() - old.mean()), math.sqrt((old.var() + new.var()) / 2)
    return bool(gap > spread * max(_LARGE_IN_SD, _Z * math.sqrt(1 / len(old) + 1 / len(new))))
