"""Finds predictors that give the outcome away, by their values or by being missing.

A finding must be beyond chance. If the outcome were shuffled, one given rule would reproduce it with a
probability of about exp(−n·H), H being its entropy. That is multiplied by the number of rules and columns
tried, so that neither a tiny table nor a very wide one raises a false alarm.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints, Mask
from engine.notes import Note, Severity
from engine.recipe import Kind
from engine.table import Column, Table
from engine.wording import quoted

CHANCE = 1e-4
MOST_CODES = 20
# The share of the rows outside the largest class that a copy of the outcome may get wrong, as typos do.
SLIPS = 0.03
# With fewer rows in a class, a good marker can separate it fully.
FEWEST_TO_RULE_OUT_A_MARKER = 30


@dataclass(frozen=True)
class Giveaway:
    """`how` reads on from the column's name. Only a `certain` one is kept out of the predictors."""

    column: str
    how: str
    certain: bool


def find_giveaways(
    table: Table, outcome: str, predictors: Sequence[str], positive: Sequence[str] = ()
) -> dict[str, Giveaway]:
    codes, classes = table.column(outcome).as_classes()
    known = codes >= 0
    truth = codes[known]
    if positive:
        truth = np.isin(classes, positive)[truth].astype(np.int32)
    sizes = np.bincount(truth)
    if not 2 <= len(sizes) <= MOST_CODES or not sizes.all():
        return {}
    search = _Search(truth, known, math.log(max(len(predictors), 1) / CHANCE))
    found = (search.examine(table.column(name)) for name in predictors)
    return {giveaway.column: giveaway for giveaway in found if giveaway}


def giveaway_note(giveaway: Giveaway, outcome: str, used: bool) -> Note:
    action = (
        "If it is not known before the outcome, leave it out: the results would be falsely good."
        if used
        else "It is not used as a predictor, since the results would be falsely good."
    )
    verb = "gives" if giveaway.certain else "may give"
    text = f"{quoted(giveaway.column)} {verb} {quoted(outcome)} away: {giveaway.how}. {action}"
    return Note("gives-outcome-away", Severity.SERIOUS, text, column=giveaway.column)


def giveaway_notes(
    table: Table, outcome: str, predictors: Sequence[str], positive: Sequence[str] = ()
) -> tuple[Note, ...]:
    found = find_giveaways(table, outcome, predictors, positive)
    return tuple(giveaway_note(giveaway, outcome, used=True) for giveaway in found.values())


def _information(sizes: Ints) -> float:
    """n·H of classes with these sizes."""
    sizes = sizes[sizes > 0]
    return float(-np.sum(sizes * np.log(sizes / sizes.sum())))


class _Search:
    def __init__(self, truth: Ints, known: Mask, hurdle: float) -> None:
        self.truth, self.known, self.hurdle = truth, known, hurdle
        self.sizes = np.bincount(truth)
        self.by_class = np.flatnonzero(known)[np.argsort(truth, kind="stable")]
        self.starts = np.cumsum(self.sizes) - self.sizes

    def examine(self, column: Column) -> Giveaway | None:
        profile = column.profile
        if profile.missing and self.missing_tells(column.missing[self.known]):
            return Giveaway(column.name, "whether it is filled in tells the class", True)
        if column.kind is Kind.NUMBER and (smallest := self.separated(column)):
            certain = smallest >= FEWEST_TO_RULE_OUT_A_MARKER or profile.distinct == len(self.sizes)
            return Giveaway(column.name, "its values do not overlap between the classes", certain)
        if not column.has_levels and profile.distinct > MOST_CODES:
            return None
        counts = self.counts(column.as_classes()[0][self.known])
        if self.determines(counts):
            coded = column.has_levels or profile.distinct == len(self.sizes)
            certain = coded or self.sizes.min() >= FEWEST_TO_RULE_OUT_A_MARKER
            return Giveaway(column.name, "its value tells the class in all or nearly all rows", certain)
        if column.has_levels and len(counts) > 2 and self.marks_rarer_class(counts):
            return Giveaway(column.name, "some of its values occur in the rarer class only", False)
        return None

    def counts(self, codes: Ints) -> Ints:
        """Rows by the predictor's value and by class, without those where it is missing."""
        width = len(self.sizes)
        cells = (codes.astype(np.int64) + 1) * width + self.truth
        return np.bincount(cells, minlength=(int(codes.max()) + 2) * width).reshape(-1, width)[1:]

    def determines(self, counts: Ints) -> bool:
        sizes = counts.sum(axis=0)
        rows = int(sizes.sum())
        if 2 * rows < len(self.truth):
            return False
        errors = rows - int(counts.max(axis=1).sum())
        if errors > SLIPS * (rows - sizes.max()):
            return False
        rules = len(counts) * math.log(len(sizes)) + errors * math.log(rows * len(sizes))
        return _information(sizes) - rules > self.hurdle

    def missing_tells(self, missing: Mask) -> bool:
        """True also when most of one class, and no other, has a value or lacks one: a cause of death."""
        counts = self.counts(missing.astype(np.int32))
        for side in counts:
            rows, main = int(side.sum()), int(side.argmax())
            others, strays = len(self.truth) - self.sizes[main], rows - side[main]
            if 2 * side[main] < self.sizes[main] or strays > 0.01 * min(rows, others):
                continue
            if self.beyond_chance(main, int(side[main]), strays * math.log(len(self.truth))):
                return True
        return False

    def separated(self, column: Column) -> int:
        """The size of the smallest class if no two classes overlap, and otherwise 0."""
        values = column.values[self.by_class]
        lows, highs = np.fmin.reduceat(values, self.starts), np.fmax.reduceat(values, self.starts)
        order = lows.argsort()
        if not (highs[order[:-1]] < lows[order[1:]]).all():
            return 0
        sizes = np.add.reduceat(~np.isnan(values), self.starts, dtype=np.int64)
        return int(sizes.min()) if _information(sizes) - math.lgamma(len(sizes) + 1) > self.hurdle else 0

    def marks_rarer_class(self, counts: Ints) -> bool:
        rarer = int(self.sizes.argmin())
        marked = int(counts[counts[:, rarer] == counts.sum(axis=1), rarer].sum())
        rules = len(counts) * math.log(2)
        return (
            len(self.sizes) == 2
            and 2 * marked >= self.sizes[rarer]
            and self.beyond_chance(rarer, marked, rules)
        )

    def beyond_chance(self, main: int, rows: int, log_rules: float) -> bool:
        """Whether so many rows, picked at random, would hardly all fall in one class."""
        size, total = int(self.sizes[main]), len(self.truth)
        log_chance = math.lgamma(size + 1) - math.lgamma(size - rows + 1)
        log_chance -= math.lgamma(total + 1) - math.lgamma(total - rows + 1)
        return -log_chance - log_rules > self.hurdle
