"""Finds predictors that give the outcome away, by their values or by being missing.

A finding must be beyond chance. If the outcome were shuffled, one given rule would reproduce it with a
probability of about exp(−n·H), H being its entropy. That is multiplied by the number of rules and columns
tried, so that neither a tiny table nor a very wide one raises a false alarm.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.notes import Note, Severity
from engine.recipe import Kind
from engine.suggestions.aftermath import known_afterwards
from engine.table import Column, Table
from engine.wording import quoted

CHANCE = 1e-4
MOST_CODES = 20
# The share of the rows outside the largest class that a copy of the outcome may get wrong, as typos do.
SLIPS = 0.03
# With fewer rows in a class, a good test can be right about all of them.
FEWEST_TO_RULE_OUT_A_TEST = 30
_MOST_NUMBERED_KINDS = 8
_SMALL_CLASS = 0.1
_SAMPLED_PER_CLASS = 1000
_CELLS_AT_A_TIME = 2_000_000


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
    columns = [table.column(name) for name in predictors]
    found = search.separating([column for column in columns if column.kind is Kind.NUMBER])
    for column in columns:
        late = known_afterwards(column, table.column(outcome))
        giveaway = search.examine(column) or (Giveaway(column.name, late, True) if late else None)
        if giveaway:
            found[column.name] = replace(giveaway, certain=giveaway.certain or bool(late))
    sources = [column for column in columns if column.name in found and found[column.name].certain]
    for column in columns if sources else ():
        if column.name not in found and (giveaway := search.made_from(column, sources[:MOST_CODES])):
            found[column.name] = giveaway
    return {column.name: found[column.name] for column in columns if column.name in found}


def giveaway_note(giveaway: Giveaway, outcome: str, used: bool) -> Note:
    action = (
        "If it is not known before the outcome, leave it out, or the results are falsely good."
        if used
        else "It is not used as a predictor, since the results would be falsely good."
    )
    verb = "gives" if giveaway.certain else "may give"
    text = f"{quoted(giveaway.column)} {verb} {quoted(outcome)} away: {giveaway.how}. {action}"
    severity = Severity.SERIOUS if used else Severity.CAUTION
    return Note("gives-outcome-away", severity, text, column=giveaway.column)


def _information(sizes: Ints) -> float:
    """n·H of classes with these sizes."""
    sizes = sizes[sizes > 0]
    return float(-np.sum(sizes * np.log(sizes / sizes.sum())))


def _usual_range(values: Floats) -> Floats:
    """For each row of the array its low and high end, without the slips, and its count of values."""
    values = np.sort(values, axis=1)
    sizes = np.count_nonzero(~np.isnan(values), axis=1)
    slips, rows = (sizes * SLIPS / 2).astype(int), np.arange(len(values))
    return np.array([values[rows, slips], values[rows, sizes - 1 - slips], sizes])


def _were_cut(lower: Floats, upper: Floats) -> bool:
    """Whether two classes crowd against one border, as low birth weight does at 2,500 g.

    Classes that a marker truly separates thin out towards each other.
    """
    lower, upper = lower[~np.isnan(lower)], upper[~np.isnan(upper)]
    if min(len(lower), len(upper)) < FEWEST_TO_RULE_OUT_A_TEST or lower.max() > upper.min():
        return False
    (first, third), (next_first, next_third) = (np.quantile(part, (0.25, 0.75)) for part in (lower, upper))
    return bool(upper.min() - third <= third - first and next_first - lower.max() <= next_third - next_first)


def _could_be_a_scale(counts: Ints) -> bool:
    """A good scale is pure at its two ends. Codes for kinds of event are pure anywhere."""
    mixed = np.flatnonzero(counts.all(axis=1))
    inside = counts[mixed[0] : mixed[-1] + 1] if len(mixed) else counts
    ends = (counts[: mixed[0]], counts[mixed[-1] + 1 :]) if len(mixed) else ()
    in_turn = all(np.count_nonzero(end.sum(axis=0)) <= 1 for end in ends) and inside.all()
    return len(counts) > _MOST_NUMBERED_KINDS or bool(in_turn)


class _Search:
    def __init__(self, truth: Ints, known: Mask, hurdle: float) -> None:
        self.truth, self.known, self.hurdle = truth, known, hurdle
        self.sizes = np.bincount(truth)

    def examine(self, column: Column) -> Giveaway | None:
        profile = column.profile
        if profile.missing and (giveaway := self.missing_tells(column)):
            return giveaway
        if profile.distinct > MOST_CODES and column.kind is not Kind.CATEGORY:
            return None
        counts = self.counts(column.as_classes()[0][self.known])
        many = self.sizes.min() >= FEWEST_TO_RULE_OUT_A_TEST
        if self.determines(counts):
            certain = column.has_levels or profile.distinct == len(self.sizes) or many
            return Giveaway(column.name, "its value tells the class in all or nearly all rows", certain)
        if len(self.sizes) > 2 or len(counts) <= 2:
            return None
        rarer = int(self.sizes.argmin())
        if not self.marks(counts, rarer):
            return None
        graded = column.ordered or not column.has_levels
        if self.marks(counts, 1 - rarer) and not (graded and _could_be_a_scale(counts)):
            return Giveaway(column.name, "most rows have a value that occurs in one class only", many)
        return None if graded else Giveaway(column.name, "some values occur in the rarer class only", False)

    def made_from(self, column: Column, sources: Sequence[Column]) -> Giveaway | None:
        """A column that only sums up one which gives the outcome away, and so settles a class as well."""
        if column.profile.distinct > MOST_CODES:
            return None
        codes = column.as_classes()[0]
        counts = self.counts(codes[self.known])
        if not any(self.marks(counts, main) for main in range(len(self.sizes))):
            return None
        present = codes >= 0
        summary = _Search(codes[present], present, self.hurdle)
        for source in sources:
            if source.profile.distinct > MOST_CODES:
                continue
            if summary.determines(summary.counts(source.as_classes()[0][present])):
                how = f"it follows from {quoted(source.name)}, and one of its values settles the class"
                return Giveaway(column.name, how, True)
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

    def missing_tells(self, column: Column) -> Giveaway | None:
        """Also when most of one class, and no other, has a value or lacks one: a cause of death."""
        counts = self.counts(column.missing[self.known].astype(np.int32))
        for lacking, side in enumerate(counts):
            rows, main = int(side.sum()), int(side.argmax())
            others, strays = len(self.truth) - self.sizes[main], rows - side[main]
            if 2 * side[main] < self.sizes[main] or strays > 0.01 * min(rows, others):
                continue
            if self.beyond_chance(main, int(side[main]), strays * math.log(len(self.truth))):
                # A gap in one small class among several leaves a sound predictor of the others.
                minor = lacking and len(self.sizes) > 2 and rows < _SMALL_CLASS * len(self.truth)
                return Giveaway(column.name, "whether it is filled in tells the class", not minor)
        return None

    def separating(self, columns: Sequence[Column]) -> dict[str, Giveaway]:
        """Numbers whose ranges in the classes lie apart, but for slips. Many columns are sorted at once.

        A measurement may truly do that. It is certain only where a class has one value throughout, as when
        the days in hospital are 0 for all who were not admitted, or where the classes were cut from it.
        """
        rows = np.flatnonzero(self.known)
        by_class = [rows[self.truth == each] for each in range(len(self.sizes))]
        samples = [own[:: math.ceil(len(own) / _SAMPLED_PER_CLASS)] for own in by_class]
        sampled = np.concatenate(samples)
        ends = np.cumsum([len(sample) for sample in samples])[:-1]
        found, step = {}, _CELLS_AT_A_TIME // len(sampled)
        for batch in (columns[start : start + step] for start in range(0, len(columns), step)):
            values = np.array([column.values[sampled] for column in batch])
            lows, highs, sizes = np.stack([_usual_range(part) for part in np.hsplit(values, ends)], axis=2)
            order = lows.argsort(axis=1)
            lows, highs = (np.take_along_axis(bound, order, axis=1) for bound in (lows, highs))
            for at in np.flatnonzero((highs[:, :-1] < lows[:, 1:]).all(axis=1)).tolist():
                if _information(sizes[at]) - math.lgamma(len(samples) + 1) > self.hurdle:
                    flat = (lows[at] == highs[at]) & (sizes[at][order[at]] >= FEWEST_TO_RULE_OUT_A_TEST)
                    name, parts = batch[at].name, np.split(values[at], ends)
                    found[name] = (
                        Giveaway(name, "the classes are its values, cut at a threshold", True)
                        if all(_were_cut(parts[low], parts[high]) for low, high in pairwise(order[at]))
                        else Giveaway(name, "its values alone separate the classes", bool(flat.any()))
                    )
        return found

    def marks(self, counts: Ints, main: int) -> bool:
        """Whether most of a class has values that occur in no other."""
        marked = int(counts[counts[:, main] == counts.sum(axis=1), main].sum())
        return 2 * marked >= self.sizes[main] and self.beyond_chance(main, marked, len(counts) * math.log(2))

    def beyond_chance(self, main: int, rows: int, log_rules: float) -> bool:
        """Whether so many rows, picked at random, would hardly all fall in one class."""
        size, total = int(self.sizes[main]), len(self.truth)
        log_chance = math.lgamma(size + 1) - math.lgamma(size - rows + 1)
        log_chance -= math.lgamma(total + 1) - math.lgamma(total - rows + 1)
        return -log_chance - log_rules > self.hurdle
