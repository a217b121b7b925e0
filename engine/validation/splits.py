"""Turns the validation that was asked for into each row's fold."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints, Mask
from engine.conditions import rows_meeting
from engine.models.base import INNER_FOLDS
from engine.notes import FourfoldError, Note, Severity
from engine.predictions import Design
from engine.study import CrossValidation, HoldOut, LeaveSiteOut, RowsWhere, SecondFile, Validation
from engine.validation.folds import stratified_folds, stratified_hold_out
from engine.validation.outcome import Outcome
from engine.validation.roles import identifies
from engine.validation.tables import Tables, at_rows
from engine.wording import counted, listed, percent, quoted

MOST_FOLDS = 100
MOST_REPEATS = 100
_FEW_SITES = 4


@dataclass(frozen=True, eq=False)
class Division:
    design: Design
    folds: Ints
    names: tuple[str, ...]
    wording: str
    notes: tuple[Note, ...] = ()


def is_random(validation: Validation | None) -> bool:
    return isinstance(validation, CrossValidation | HoldOut)


def needs_training(validation: Validation) -> bool:
    """Whether the split means nothing without a model to train."""
    return not isinstance(validation, RowsWhere | SecondFile)


def divide(
    tables: Tables,
    validation: Validation | None,
    outcome: Outcome,
    rows: Ints,
    together: Ints | None,
    seed: int,
    trains: bool,
    patient: str | None,
) -> Division:
    if not 0 <= seed < 2**32:
        raise FourfoldError(f"The seed must be a whole number from 0 to {2**32 - 1:,}.")
    truth, random = outcome.truth[rows], np.random.default_rng(seed)
    match validation:
        case None:
            return Division(Design.ALL_ROWS, np.zeros((1, len(rows)), np.int16), ("All rows",), "all rows")
        case CrossValidation():
            _check_classes_can_be_split(outcome, truth, together)
            return _cross_validation(validation, outcome, truth, together, random)
        case LeaveSiteOut():
            return _sites(
                tables, validation, outcome, rows, identifies(tables.first, validation.column, patient)
            )
        case HoldOut():
            _check_classes_can_be_split(outcome, truth, together)
            tested = stratified_hold_out(truth, together, _hold_out_size(validation, len(rows)), random)
            wording = f"a random hold-out of {counted(int(tested.sum()), 'row')} ({percent(tested.mean())})"
        case RowsWhere():
            condition = validation.condition
            tested = rows_meeting(tables.first, condition)[rows]
            wording = f"a test set of the rows where {condition}"
            if condition.operator in ("=", "!=") and identifies(tables.first, condition.column, patient):
                wording = f"a test set of rows picked by {quoted(condition.column)}"
        case SecondFile():
            tested = rows >= tables.first.row_count
            wording = "a second file as the test set"
    _check_test_set(tested, outcome, truth, wording, trains)
    design = Design.SECOND_FILE if isinstance(validation, SecondFile) else Design.ONE_TEST_SET
    return Division(design, tested.astype(np.int16)[None] - 1, ("Test set",), wording)


def folds_within_first_file(
    division: Division, outcome: Outcome, rows: Ints, together: Ints | None, seed: int
) -> Ints | None:
    """None unless there is a second file and a threshold to choose, and the first file can be split."""
    if division.design is not Design.SECOND_FILE or len(outcome.classes) > 2:
        return None
    first, folds = division.folds[0] < 0, np.full(len(rows), -1, np.int16)
    groups = None if together is None else together[first]
    folds[first] = stratified_folds(
        outcome.truth[rows[first]], groups, INNER_FOLDS, np.random.default_rng(seed)
    )
    return folds if folds.max() > 0 else None


def _cross_validation(
    asked: CrossValidation, outcome: Outcome, truth: Ints, together: Ints | None, random: np.random.Generator
) -> Division:
    if not 2 <= asked.folds <= MOST_FOLDS:
        raise FourfoldError(f"Cross-validation takes 2 to {MOST_FOLDS} folds, not {asked.folds:,}.")
    if not 1 <= asked.repeats <= MOST_REPEATS:
        raise FourfoldError(f"Cross-validation takes 1 to {MOST_REPEATS} repeats, not {asked.repeats:,}.")
    count = asked.folds
    repeats: list[Ints] = []
    while len(repeats) < asked.repeats:
        folds = stratified_folds(truth, together, count, random)
        if folds.max() + 1 < count:
            count, repeats = int(folds.max()) + 1, []
        repeats.append(folds.astype(np.int16))
    if count < 2:
        raise FourfoldError(
            "The rows cannot be split so that each part holds both classes and each patient's rows stay "
            "together. More patients are needed."
        )
    notes = []
    if count < asked.folds:
        why = (
            "so that each holds both classes"
            if len(outcome.classes) == 2
            else "as there are no more to split"
        )
        text = (
            f"There are {count} folds instead of {asked.folds}, {why}. "
            "With so few cases the results are very uncertain."
        )
        notes.append(Note("folds-reduced", Severity.CAUTION, text))
    wording = f"{count}-fold cross-validation" + (
        f", repeated {asked.repeats} times" if asked.repeats > 1 else ""
    )
    return Division(Design.CROSS_VALIDATION, np.stack(repeats), _numbered(count), wording, tuple(notes))


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(f"Fold {number + 1}" for number in range(count))


def _sites(tables: Tables, asked: LeaveSiteOut, outcome: Outcome, rows: Ints, nameless: bool) -> Division:
    column = at_rows(tables.column(asked.column), rows)
    site, names = column.as_classes()
    name, truth = quoted(column.name), outcome.truth[rows]
    if not 2 <= len(names) <= MOST_FOLDS:
        raise FourfoldError(
            f"Leaving out one site at a time takes 2 to {MOST_FOLDS} sites, and {name} has "
            f"{counted(len(names), 'value')}. Choose another column, or cross-validation."
        )
    width = len(outcome.classes)
    counts = np.bincount(site * width + truth, minlength=len(names) * width).reshape(-1, width)
    for each, own in zip(names, counts, strict=True):
        if np.count_nonzero(counts.sum(0) - own) < 2:
            raise FourfoldError(
                f"Without the rows where {name} is {quoted(each)}, only one class is left to learn from. "
                "Choose another column, or cross-validation."
            )
    lopsided = [quoted(each) for each, own in zip(names, counts, strict=True) if np.count_nonzero(own) < 2]
    notes = []
    if lopsided:
        text = f"In {len(lopsided)} of the {len(names)} sites all rows are of one class, which gives no AUC."
        notes.append(
            Note("site-with-one-class", Severity.CAUTION, text, f"See {listed(lopsided)}.", column.name)
        )
    if 2 <= len(names) - len(lopsided) < _FEW_SITES:
        text = (
            f"The AUC's interval rests on how {len(names) - len(lopsided)} sites differ, so it is wide. "
            "To judge the model at one site, pick that site's rows as the test set."
        )
        notes.append(Note("few-sites", Severity.CAUTION, text, column=column.name))
    wording = f"leaving out one {name} at a time ({len(names)} in all)"
    return Division(
        Design.SITES,
        site.astype(np.int16)[None],
        _numbered(len(names)) if nameless else names,
        wording,
        tuple(notes),
    )


def _hold_out_size(asked: HoldOut, row_count: int) -> int:
    if not (0 < asked.size < 1 or (1 <= asked.size < row_count and asked.size % 1 == 0)):
        raise FourfoldError(
            f"A hold-out is a share between 0 and 1, or a number of rows below {row_count:,}, "
            f"not {asked.size:g}."
        )
    return max(1, round(asked.size * row_count if asked.size < 1 else asked.size))


def _check_classes_can_be_split(outcome: Outcome, truth: Ints, together: Ints | None) -> None:
    """Two classes must each be able to stand on both sides, so that every training part has two."""
    group = np.arange(len(truth)) if together is None else together
    holders = [np.count_nonzero(np.bincount(group[truth == each])) for each in range(len(outcome.classes))]
    if sum(count >= 2 for count in holders) < 2:
        rarest = int(np.argmin(holders))
        what = "row" if (truth == rarest).sum() == 1 else "patient"
        raise FourfoldError(
            f"Only one {what} has the outcome {quoted(outcome.classes[rarest])}. A model needs at least two: "
            "one to learn from and one to be tested on."
        )


def _check_test_set(tested: Mask, outcome: Outcome, truth: Ints, wording: str, trains: bool) -> None:
    if not tested.any():
        raise FourfoldError(f"With {wording}, the test set has no usable row. Choose another validation.")
    if tested.all():
        raise FourfoldError(f"With {wording}, no row is left for training. Choose another validation.")
    learnt = np.unique(truth[~tested])
    if trains and len(learnt) < 2:
        raise FourfoldError(
            f"With {wording}, all training rows have the outcome {quoted(outcome.classes[learnt[0]])}. "
            "A model needs two classes to learn from."
        )
